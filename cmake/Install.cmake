# What `cmake --install` and `cpack` put on a system.
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/whowins")
install(TARGETS whowins EXPORT whowinsTargets)
install(DIRECTORY include/whowins TYPE INCLUDE)
install(EXPORT whowinsTargets NAMESPACE whowins:: DESTINATION "${package_folder}")
# A program written against a release works with every later one.
write_basic_package_version_file(whowinsConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/whowinsConfig.cmake cmake/whowinsDependencies.cmake
  "${PROJECT_BINARY_DIR}/whowinsConfigVersion.cmake" DESTINATION "${package_folder}")
install(FILES README.md CONTRIBUTING.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

if(WHOWINS_PROGRAM)
  install(TARGETS whowins_cli)
  # Only on request, since the package would otherwise depend on MPI: cmake --install build --component mpi
  if(TARGET whowins_mpi)
    install(TARGETS whowins_mpi COMPONENT mpi EXCLUDE_FROM_ALL)
  endif()
  install(FILES "${PROJECT_BINARY_DIR}/whowins.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES "${PROJECT_BINARY_DIR}/whowins.bash" RENAME whowins
    DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
  # Debian's zsh looks in the first folder under /usr, and every zsh in the second under /usr/local.
  foreach(folder vendor-completions site-functions)
    install(FILES "${PROJECT_BINARY_DIR}/whowins.zsh" RENAME _whowins
      DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/${folder}")
  endforeach()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The whowins project")
set(CPACK_PACKAGE_DESCRIPTION "Says who wins a game, with what payoff, and how.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only programs that link the library need these.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pkg-config, libgmp-dev, libfmt-dev, libhwy-dev, libtbb-dev, coinor-libclp-dev, libutf8proc-dev, libzip-dev, libpugixml-dev, libzstd-dev")
include(CPack)
