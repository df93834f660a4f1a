# Run these with scripts/fuzz, which sets the compiler's flags.
add_custom_target(fuzzers)
foreach(reader scene table)
  add_executable(fuzz_${reader} EXCLUDE_FROM_ALL fuzz_reader.cpp)
  ballpit_configure(fuzz_${reader})
  target_compile_definitions(fuzz_${reader} PRIVATE BALLPIT_READER=parse_${reader}$<$<STREQUAL:${reader},scene>:_file>)
  target_link_libraries(fuzz_${reader} PRIVATE ballpit_headless -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${reader})
endforeach()
