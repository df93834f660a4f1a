# The program for a browser, and the one page that holds it.
add_executable(ballpit ${PROJECT_SOURCE_DIR}/app/platform/browser_main.cpp)
ballpit_configure(ballpit)
target_sources(ballpit PRIVATE ../app/platform/browser_controls.cpp ../app/platform/browser_inspect.cpp
  ../app/platform/browser_loop.cpp ../app/platform/browser_window.cpp)
target_link_libraries(ballpit PRIVATE ballpit_window)
set(fonts /usr/share/fonts/opentype/inter/Inter-Regular.otf /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf)
list(TRANSFORM fonts REPLACE "(.+)" "--embed-file=\\1@\\1")  # where a desktop has them
# Above -O1, linking needs a newer Binaryen than comes with conda-forge's Emscripten.
target_link_options(ballpit PRIVATE -O1 --no-entry ${fonts} -sASSERTIONS=0 -sENVIRONMENT=web -sMODULARIZE
  -sEXPORT_NAME=createBallpit -sEXPORTED_RUNTIME_METHODS=ccall,FS -sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH
  -sINCOMING_MODULE_JS_API=wasmBinary,canvas)  # what program.js passes; newer versions ignore any other

include(notices.cmake)
file(GLOB scripts CONFIGURE_DEPENDS *.js)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/ballpit.html
  COMMAND ${CMAKE_COMMAND} -Dpage=${PROJECT_BINARY_DIR}/ballpit.html "-Dscript_files=${scripts}"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/assemble.cmake
  DEPENDS ballpit ${CMAKE_CURRENT_BINARY_DIR}/notices.html page.html assemble.cmake ${scripts} VERBATIM)
add_custom_target(page ALL DEPENDS ${PROJECT_BINARY_DIR}/ballpit.html)
