cmake_minimum_required(VERSION 3.22)
project(merge LANGUAGES CXX)

find_package(ballpit 2.0 REQUIRED)
add_executable(merge merge.cpp)
target_link_libraries(merge PRIVATE ballpit::physics)
