# These need neither SDL nor ImGui, so a build with no window can still make pictures.
add_library(ballpit_draw STATIC draw/canvas.cpp draw/picture.cpp draw/speeds.cpp draw/still.cpp)
ballpit_configure(ballpit_draw)
target_link_libraries(ballpit_draw PUBLIC ballpit::physics)

if(BALLPIT_GUI)
  add_library(ballpit_ui STATIC
    dialogs.cpp file_browser.cpp lab.cpp plot.cpp shortcuts.cpp stage.cpp theme.cpp widgets.cpp
    panels/build.cpp panels/controls.cpp panels/footer.cpp panels/records.cpp panels/testing.cpp
    panels/timeline.cpp tools/picking.cpp tools/tools.cpp)
  ballpit_configure(ballpit_ui)
  target_link_libraries(ballpit_ui PUBLIC ballpit_draw ballpit_imgui fmt::fmt)
endif()
