# The gallery, in the order in which it is listed.
set(Play classic cradle marbles drop bridge galton)
set(Lessons collision projectile pendulum incline newton atwood friction circle loop ballistic spring
  resonance terminal floating kepler rutherford cyclotron piston mixing gas atmosphere brownian)
set(Grain hopper sandpile drum avalanche)
set(Games pool towers billiards)
foreach(group Play Games Lessons Grain)
  foreach(name IN LISTS ${group})
    set(path ${PROJECT_SOURCE_DIR}/scenes/${name}.toml)
    file(READ ${path} text)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    string(APPEND scene_entries "    BuiltinScene{\"${name}\", R\"toml(${text})toml\", \"${group}\"},\n")
  endforeach()
endforeach()
configure_file(builtin_scenes.cpp.in builtin_scenes.cpp @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(ballpit_io STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/builtin_scenes.cpp)
add_library(ballpit::io ALIAS ballpit_io)
ballpit_configure(ballpit_io LEVEL -O2)
set_target_properties(ballpit_io PROPERTIES EXPORT_NAME io POSITION_INDEPENDENT_CODE ON)
target_link_libraries(ballpit_io PUBLIC ballpit::physics
  PRIVATE fmt::fmt tomlplusplus::tomlplusplus $<BUILD_INTERFACE:ballpit_utf8>)
if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(ballpit_io PROPERTIES EXCLUDE_FROM_ALL ON)  # unless the game links it
endif()
