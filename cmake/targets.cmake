# The compiler settings that every target of this project shares. LEVEL is for code on which little
# of the time goes: a release build of it takes half as long at -O1.
function(ballpit_configure target)
  cmake_parse_arguments(PARSE_ARGV 1 own "" LEVEL "")
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${own_LEVEL}>)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # Fusing a multiply and an add changes the last bit, and compilers choose differently where to.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic $<$<BOOL:${BALLPIT_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 sees an overlapping copy in every "text" + std::string.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()

# Says that code from a library ends up inside the program, so that its notice is installed.
# The header leads to the package that holds the notice.
function(ballpit_compiles_in library target header)
  get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
  find_file(header_path ${header} HINTS ${folders} NO_CACHE)
  set(notice_libraries ${notice_libraries} "${library}" PARENT_SCOPE)
  set(notice_headers ${notice_headers} "${header_path}" PARENT_SCOPE)
endfunction()
