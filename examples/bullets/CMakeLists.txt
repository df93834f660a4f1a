cmake_minimum_required(VERSION 3.22)
project(bullets LANGUAGES CXX)

find_package(ballpit 2.0 REQUIRED)
add_executable(bullets bullets.cpp)
target_link_libraries(bullets PRIVATE ballpit::physics)
