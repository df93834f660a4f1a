# Unoptimised, the library is several times slower, and CMake's default of no build type means
# unoptimised. So an embedding project that made no choice gets Ballpit's own files optimised.
get_directory_property(inherited_options COMPILE_OPTIONS)
string(REPLACE ";" " " inherited_options "${inherited_options}")
string(REGEX MATCHALL " -O[^ ]*" chosen_levels " ${CMAKE_CXX_FLAGS} ${inherited_options}")
set(chosen_level "")
list(POP_BACK chosen_levels chosen_level)
string(STRIP "${chosen_level}" chosen_level)
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)

if(chosen_level MATCHES "^-O[0g]$" OR (NOT chosen_level AND build_type STREQUAL DEBUG))
  message(STATUS "Ballpit: unoptimised, as this project asks, and so several times slower")
elseif(NOT chosen_level AND NOT build_type AND NOT CMAKE_CONFIGURATION_TYPES)
  message(STATUS "Ballpit: no build type is set, so its own files get ${CMAKE_CXX_FLAGS_RELEASE}")
  string(APPEND CMAKE_CXX_FLAGS " ${CMAKE_CXX_FLAGS_RELEASE}")  # in this folder and below only
endif()
