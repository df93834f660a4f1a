# The whole build for a browser, in place of the rest of CMakeLists.txt. scripts/web starts it.
enable_language(C)  # for SDL
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
add_compile_options(-msimd128 -fwasm-exceptions)
add_link_options(-msimd128 -fwasm-exceptions)

include(third_party/web.cmake)
add_subdirectory(physics)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(web)
