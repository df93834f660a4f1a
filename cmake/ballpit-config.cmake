# Found by find_package(ballpit). The library is static, so its users link to what it needs.
include(CMakeFindDependencyMacro)
find_dependency(hwy 1.0 CONFIG)
find_dependency(TBB CONFIG)
include(${CMAKE_CURRENT_LIST_DIR}/ballpit-targets.cmake)
