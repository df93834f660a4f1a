# The package ballpit. It is laid out whole in the build folder too, for scripts/python.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pybind11_add_module(ballpit_python NO_EXTRAS ${sources})
ballpit_configure(ballpit_python LEVEL -O2)
target_compile_definitions(ballpit_python PRIVATE BALLPIT_VERSION="${PROJECT_VERSION}")
target_link_libraries(ballpit_python PRIVATE ballpit::io fmt::fmt)
set_target_properties(ballpit_python PROPERTIES OUTPUT_NAME _core
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/ballpit)
foreach(name __init__.py _records.py)
  configure_file(ballpit/${name} ballpit/${name} COPYONLY)
endforeach()
if(SKBUILD)
  install(TARGETS ballpit_python LIBRARY DESTINATION ballpit COMPONENT python)
endif()
