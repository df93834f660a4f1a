include(${PROJECT_SOURCE_DIR}/third_party/tests.cmake)

add_library(ballpit_test_main STATIC support/main.cpp)
ballpit_configure(ballpit_test_main)
target_link_libraries(ballpit_test_main PUBLIC doctest::doctest)
target_compile_definitions(ballpit_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# The time goes on the code under test, so optimising the tests would only slow the build.
target_compile_options(ballpit_test_main PUBLIC $<IF:$<CXX_COMPILER_ID:GNU>,-Og,-O0>)

# Every .cpp file in a folder goes into one program, and each of its cases is a CTest test.
function(ballpit_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  ballpit_configure(${folder}_tests)
  target_link_libraries(${folder}_tests PRIVATE ballpit_test_main ${ARGN})
  doctest_discover_tests(${folder}_tests TEST_PREFIX ${folder}: PROPERTIES TIMEOUT 600)
endfunction()

ballpit_tests(physics ballpit::physics hwy::hwy)
if(NOT BALLPIT_APP)
  return()
endif()

ballpit_tests(ui ballpit_draw)
ballpit_tests(app ballpit_headless ballpit_process)
add_dependencies(app_tests ballpit)
foreach(example bullets merge)
  add_executable(${example}_example ${PROJECT_SOURCE_DIR}/examples/${example}/${example}.cpp)
  ballpit_configure(${example}_example)
  target_link_libraries(${example}_example PRIVATE ballpit::physics)
  string(TOUPPER ${example} name)
  target_compile_definitions(app_tests PRIVATE BALLPIT_${name}_EXAMPLE="$<TARGET_FILE:${example}_example>")
  add_dependencies(app_tests ${example}_example)
endforeach()
if(BALLPIT_GUI)
  ballpit_tests(window ballpit_window ballpit_process)
  add_dependencies(window_tests ballpit)
endif()

if(BALLPIT_PYTHON)
  foreach(name world install)
    add_test(NAME "python:${name}" WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      COMMAND ${Python_EXECUTABLE} -m pytest -q tests/python/${name}_test.py)
    set_tests_properties("python:${name}" PROPERTIES TIMEOUT 1200 COST 90
      ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;BALLPIT_PROGRAM=${PROJECT_BINARY_DIR}/ballpit")
  endforeach()
endif()

file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/*.toml ${PROJECT_SOURCE_DIR}/bench/scenes/*.toml
  cases/*.toml)
foreach(path IN LISTS scenes)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${path})
  add_test(NAME "check:${name}" COMMAND ballpit check ${path} --threads 1)
endforeach()

# A library built with sanitizers does not link into a plain program.
if(NOT CMAKE_CXX_FLAGS MATCHES sanitize)
  set(cases find_package fetch_content embedded_optimisation)
  if(BALLPIT_GUI AND EXISTS /etc/debian_version)
    list(APPEND cases deb)
  endif()
  foreach(case IN LISTS cases)
    add_test(NAME "packaging:${case}" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging/packaging_test.sh
      ${case} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    set_tests_properties("packaging:${case}" PROPERTIES RESOURCE_LOCK install
      COST 100)  # first, as one is long and would leave the other cores idle at the end
  endforeach()
endif()
