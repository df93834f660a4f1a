# What `cmake --install` and CPack's .deb hold: the program, and the library with its CMake package.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/ballpit)
install(TARGETS ballpit_physics EXPORT ballpit-targets)
install(DIRECTORY physics/include/ TYPE INCLUDE)
install(EXPORT ballpit-targets NAMESPACE ballpit:: DESTINATION ${package_dir})
write_basic_package_version_file(ballpit-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/ballpit-config.cmake ${PROJECT_BINARY_DIR}/ballpit-config-version.cmake
  DESTINATION ${package_dir})

if(BALLPIT_APP)
  install(TARGETS ballpit)
  install(FILES README.md CHANGELOG.md TYPE DOC)
  install(DIRECTORY docs TYPE DOC)
  configure_file(cmake/install-documents.cmake.in install-documents.cmake @ONLY)
  install(CODE "set(program \"$<TARGET_FILE:ballpit>\")")
  install(SCRIPT ${PROJECT_BINARY_DIR}/install-documents.cmake)
  if(BALLPIT_GUI)
    install(FILES packaging/ballpit.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES packaging/ballpit.svg
      DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter | fonts-dejavu-core")
  endif()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Ballpit project")
set(CPACK_PACKAGE_DESCRIPTION
  "Tune springs, bounce and gravity live, rewind any experiment, and save it as a test.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, libhwy-dev, libtbb-dev")
include(CPack)
