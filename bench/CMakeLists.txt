include(${PROJECT_SOURCE_DIR}/third_party/bench.cmake)

add_executable(ballpit_bench avalanche.cpp box2d.cpp chipmunk.cpp cliffs.cpp cluster.cpp crowd.cpp drum.cpp edits.cpp grain.cpp lammps.cpp main.cpp python.cpp ropes.cpp solid.cpp workloads.cpp)
ballpit_configure(ballpit_bench)
target_link_libraries(ballpit_bench PRIVATE ballpit_headless ballpit_process ballpit_peers hwy::hwy)
add_dependencies(ballpit_bench ballpit)
