# Found by find_package(ballpit). The library is static, so its users link to what it needs.
include(CMakeFindDependencyMacro)
find_dependency(hwy 1.0 CONFIG)
find_dependency(TBB CONFIG)
include(${CMAKE_CURRENT_LIST_DIR}/ballpit-targets.cmake)

# ballpit::io comes too wherever it can.
find_package(fmt CONFIG QUIET)
find_package(tomlplusplus CONFIG QUIET)
if(fmt_FOUND AND tomlplusplus_FOUND)
  include(${CMAKE_CURRENT_LIST_DIR}/ballpit-io-targets.cmake OPTIONAL)
endif()
if(ballpit_FIND_REQUIRED_io AND NOT TARGET ballpit::io)
  set(ballpit_FOUND FALSE)
  set(ballpit_NOT_FOUND_MESSAGE "ballpit::io needs fmt and toml++ (libfmt-dev, libtomlplusplus-dev)")
endif()
