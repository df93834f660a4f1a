# The gallery, in the order in which it is listed.
set(gallery
  classic collision projectile pendulum incline piston mixing
  towers drop cradle bridge billiards gas atmosphere brownian galton hopper sandpile drum marbles avalanche)
foreach(name IN LISTS gallery)
  set(path ${PROJECT_SOURCE_DIR}/scenes/${name}.toml)
  file(READ ${path} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  string(APPEND scene_entries "    BuiltinScene{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
configure_file(builtin_scenes.cpp.in builtin_scenes.cpp @ONLY)

add_library(ballpit_headless STATIC
  ${CMAKE_CURRENT_BINARY_DIR}/builtin_scenes.cpp interrupt.cpp loading.cpp probe_columns.cpp run.cpp
  commands/check.cpp commands/progress_line.cpp commands/run.cpp commands/scenes.cpp
  commands/sweep.cpp
  files/data_formats.cpp files/numbers.cpp files/output_file.cpp files/png.cpp
  files/scene_reader.cpp files/scene_writer.cpp files/table_reader.cpp files/text_file.cpp
  files/destination.cpp files/output_guard.cpp files/streams.cpp
  files/particle_dump.cpp files/table_header.cpp files/table_rows.cpp files/value_updater.cpp
  files/fitting_units.cpp files/scene_file.cpp files/toml_outline.cpp files/video.cpp)
ballpit_configure(ballpit_headless)
target_link_libraries(ballpit_headless PUBLIC ballpit_draw fmt::fmt
  PRIVATE tomlplusplus::tomlplusplus PkgConfig::stb Iconv::Iconv)

if(BALLPIT_GUI)
  set(host desktop)
  if(EMSCRIPTEN)
    set(host browser)
  endif()
  file(GLOB window_sources CONFIGURE_DEPENDS window/*.cpp)
  add_library(ballpit_window STATIC ${window_sources} platform/${host}.cpp)
  ballpit_configure(ballpit_window)
  target_link_libraries(ballpit_window PUBLIC ballpit_headless ballpit_ui)
endif()
if(EMSCRIPTEN)
  return()  # web/ has its program
endif()

add_executable(ballpit main.cpp)
ballpit_configure(ballpit)
set_target_properties(ballpit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(ballpit PRIVATE BALLPIT_VERSION="${PROJECT_VERSION}")
target_link_libraries(ballpit PRIVATE ballpit_headless CLI11::CLI11)
# Parsing a command line needs no optimising, and CLI11 takes long to compile with it.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)

if(BALLPIT_GUI)
  target_link_libraries(ballpit PRIVATE ballpit_window)
else()
  target_sources(ballpit PRIVATE commands/no_window.cpp)
endif()
