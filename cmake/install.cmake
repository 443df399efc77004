# Installing and packaging. What is installed finds its parts by relative paths, so it can be moved.

# The prefix may be chosen as late as `cmake --install`, so the layout does not depend on it.
set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Where libraries go, below the prefix")
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# ---- Tools, libraries and headers ----

install(TARGETS dunlin dunlin-shared dunlin-headers ${tools} EXPORT DunlinTargets)
install(DIRECTORY include/dunlin TYPE INCLUDE)
target_include_directories(dunlin-headers INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/dunlin)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/dunlin)

function(install_pkg_config library description include_folder)
  file(RELATIVE_PATH prefix_from_pkgconfig /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
  string(REGEX REPLACE "/$" "" prefix_from_pkgconfig ${prefix_from_pkgconfig})
  set(private_libraries "-pthread -lm")
  if(CMAKE_DL_LIBS)
    string(APPEND private_libraries " -l${CMAKE_DL_LIBS}")
  endif()
  if(DUNLIN_FFI AND DUNLIN_FFI_INCLUDE AND DUNLIN_FFI_LIBRARY)
    string(APPEND private_libraries " -lffi")
  endif()
  configure_file(cmake/library.pc.in ${library}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${library}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
install_pkg_config(dunlin "MLIR in C" ${CMAKE_INSTALL_INCLUDEDIR})

# Its headers have upstream's names, so they go where they cannot hide upstream's.
if(TARGET dunlin-mlir-c)
  install(TARGETS dunlin-mlir-c dunlin-mlir-c-static EXPORT DunlinTargets)
  install(DIRECTORY include/mlir-c DESTINATION include/dunlin-mlir-c)
  install_pkg_config(dunlin-mlir-c "The mlir-c API of LLVM 22, over Dunlin" include/dunlin-mlir-c)
endif()

# ---- The CMake package ----

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Dunlin)
write_basic_package_version_file(DunlinConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT DunlinTargets NAMESPACE Dunlin:: DESTINATION ${package_folder})
install(FILES cmake/DunlinConfig.cmake cmake/DunlinGenerateC.cmake
              ${PROJECT_BINARY_DIR}/DunlinConfigVersion.cmake DESTINATION ${package_folder})

# ---- Man pages and completion, which each tool writes from its own flags ----

set(descriptions "")
macro(install_description tool format name destination)
  set(file ${PROJECT_BINARY_DIR}/share/${name})
  add_custom_command(OUTPUT ${file} COMMAND ${tool} --describe=${format} > ${file} DEPENDS ${tool}
                     COMMENT "")
  install(FILES ${file} DESTINATION ${destination})
  list(APPEND descriptions ${file})
endmacro()

if(NOT CMAKE_CROSSCOMPILING)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
  foreach(tool ${tools})
    install_description(${tool} man ${tool}.1 ${CMAKE_INSTALL_MANDIR}/man1)
    install_description(${tool} bash ${tool} ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    install_description(${tool} zsh _${tool} ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  endforeach()
  add_custom_target(dunlin-descriptions ALL DEPENDS ${descriptions})
endif()

# ---- A tarball, and a .deb where dpkg is ----

if(top_level)
  set(CPACK_PACKAGE_NAME dunlin)
  set(CPACK_PACKAGE_VENDOR "The Dunlin project")
  set(CPACK_PACKAGE_CONTACT "The Dunlin project")
  set(CPACK_PACKAGE_DESCRIPTION "Tools and libraries that read, optimise, run and compile MLIR.")
  string(TOLOWER dunlin-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
                 CPACK_PACKAGE_FILE_NAME)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_GENERATOR TGZ)
  find_program(DUNLIN_SHLIBDEPS dpkg-shlibdeps)
  if(DUNLIN_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION devel)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  endif()
  include(CPack)
endif()
