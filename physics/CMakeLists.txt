file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/physics/io/[^/]*$")
if(TARGET TBB::tbb)
  list(FILTER sources EXCLUDE REGEX "support/one_thread.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "support/threads.cpp$")
endif()
file(GLOB forces CONFIGURE_DEPENDS solver/forces/*.cpp)
foreach(path IN LISTS forces)
  get_filename_component(name ${path} NAME_WE)
  string(APPEND declarations "std::unique_ptr<ForceLaw> ${name}_law();\n")
  string(APPEND additions "  laws.push_back(${name}_law());\n")
endforeach()
configure_file(solver/forces/all_force_laws.cpp.in all_force_laws.cpp @ONLY)
add_library(ballpit_physics STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/all_force_laws.cpp)
add_library(ballpit::physics ALIAS ballpit_physics)
ballpit_configure(ballpit_physics)
set_target_properties(ballpit_physics PROPERTIES EXPORT_NAME physics POSITION_INDEPENDENT_CODE ON)
target_include_directories(ballpit_physics PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(ballpit_physics PRIVATE hwy::hwy $<TARGET_NAME_IF_EXISTS:TBB::tbb>)
target_compile_options(ballpit_physics PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno
  -fno-semantic-interposition)  # last, so that an embedding game's -ffast-math is undone
# These include themselves once for each instruction set.
set(vector_sources solver/contacts/contacts.cpp solver/motion/free_flight.cpp solver/search/pair_search.cpp
  solver/far/pair_sums.cpp solver/solid/pressing.cpp solver/solid/sway.cpp)
set_source_files_properties(${vector_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Targets are allowed by name, so that a newer Highway cannot add one that has never been run.
# AVX-512 is left out: its Compress made the gas three times slower than AVX2.
set(simd_targets "HWY_AVX2|HWY_SSE4|HWY_NEON|HWY_EMU128|HWY_SCALAR")
set(dispatch HWY_COMPILE_ALL_ATTAINABLE)
if(EMSCRIPTEN)
  # Highway has doubles in WebAssembly only from version 1.1.
  string(APPEND simd_targets "|(HWY_MAJOR*100+HWY_MINOR>100?HWY_WASM:0)")
  set(dispatch HWY_COMPILE_ONLY_STATIC)
  set_source_files_properties(${vector_sources} PROPERTIES COMPILE_OPTIONS -O3)  # the rest stays small
endif()
target_compile_definitions(ballpit_physics PRIVATE ${dispatch}
  "HWY_DISABLED_TARGETS=(~(${simd_targets}))")

if(TARGET ballpit_utf8)
  add_subdirectory(io)
endif()
