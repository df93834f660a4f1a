# Drawing needs neither SDL nor ImGui, so a build with no window can still make pictures.
add_library(ballpit_draw STATIC draw/canvas.cpp draw/picture.cpp draw/still.cpp)
ballpit_configure(ballpit_draw)
target_link_libraries(ballpit_draw PUBLIC ballpit::physics PRIVATE OpenMP::OpenMP_CXX)
