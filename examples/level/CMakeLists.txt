cmake_minimum_required(VERSION 3.22)
project(level LANGUAGES CXX)

find_package(ballpit 2.0 REQUIRED COMPONENTS io)
add_executable(level level.cpp)
target_link_libraries(level PRIVATE ballpit::io)
