# These need neither SDL nor ImGui, so a build with no window can still make pictures.
file(GLOB drawing CONFIGURE_DEPENDS draw/*.cpp sound/*.cpp)
add_library(ballpit_draw STATIC ${drawing})
ballpit_configure(ballpit_draw)
target_link_libraries(ballpit_draw PUBLIC ballpit::physics)

if(BALLPIT_GUI)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(REMOVE_ITEM sources ${drawing})
  add_library(ballpit_ui STATIC ${sources})
  ballpit_configure(ballpit_ui LEVEL -O1)
  target_link_libraries(ballpit_ui PUBLIC ballpit_draw ballpit::io ballpit_imgui fmt::fmt)
endif()
