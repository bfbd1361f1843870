# What `cmake --install` and CPack deliver. No installed file names the prefix, so a tree can move.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# One archive, so that how the source is divided is no promise. A linker takes only what is used.
add_library(formshift_archive STATIC)
set_target_properties(formshift_archive PROPERTIES OUTPUT_NAME formshift LINKER_LANGUAGE C)
foreach(part sim record proto pack embed)
  target_sources(formshift_archive PRIVATE $<TARGET_OBJECTS:formshift_${part}>)
  add_dependencies(formshift_archive formshift_${part})
endforeach()
install(TARGETS formshift_archive)

file(RELATIVE_PATH from_pc_to_headers
     ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(package_targets "")

# Both pkg-config files name all that the archive needs. Asked for the two together, pkg-config
# keeps only the last -lformshift, and a linker drops the libraries before it.
set(needed_files "")
set(pc_requires "")
set(pc_libs "")
foreach(need msgpack crypto xxhash zstd http_parser wslay yaml csv jansson)
  list(APPEND needed_files ${formshift_${need}_file})
  if(formshift_${need}_module)
    string(APPEND pc_requires " ${formshift_${need}_module}")
  else()
    string(APPEND pc_libs " -l${need}")
  endif()
endforeach()

# The headers of formshift::NAME, its pkg-config file, and its line in the CMake package. The rest
# of the arguments are the libraries that it needs.
macro(formshift_install_target name description)
  get_target_property(folders formshift::${name} INTERFACE_INCLUDE_DIRECTORIES)
  list(TRANSFORM folders APPEND /formshift)
  install(DIRECTORY ${folders} TYPE INCLUDE)

  set(pc_name formshift-${name})
  set(pc_description "${description}")
  string(APPEND package_targets "_formshift_import(${name}")
  foreach(need ${ARGN})
    get_filename_component(library ${formshift_${need}_file} NAME_WLE)
    string(REGEX REPLACE "^lib" "" library ${library})
    string(APPEND package_targets " ${library}")
  endforeach()
  string(APPEND package_targets ")\n")
  configure_file(formshift.pc.in ${pc_name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${pc_name}.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endmacro()

formshift_install_target(client "The client of the formshift combat server"
                         msgpack crypto xxhash zstd http_parser wslay)
formshift_install_target(sim "The simulation of the formshift combat server"
                         msgpack crypto xxhash zstd csv jansson yaml)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/formshift)
configure_package_config_file(formshift-config.cmake.in formshift-config.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR
  NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(formshift-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/formshift-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/formshift-config-version.cmake
        DESTINATION ${package_folder})

if(NOT FORMSHIFT_PROGRAM)
  return()
endif()
install(TARGETS formshift)

if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(STATUS "The man page is left out: the program writes it, and cannot run here.")
else()
  add_custom_command(OUTPUT formshift.1
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/man_page formshift.1
            ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:formshift>
    DEPENDS formshift man_page help_to_man.awk
    COMMENT "Writing the man page" VERBATIM)
  add_custom_target(formshift_man_page ALL DEPENDS formshift.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/formshift.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(FORMSHIFT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_SOURCE_GENERATOR "")
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CPACK_PACKAGE_DESCRIPTION "The formshift program, and the C libraries with which a game
connects to it or embeds its simulation.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/deb.cmake)
  set(CPACK_FORMSHIFT_NEEDED_FILES ${needed_files})
  set(CPACK_FORMSHIFT_SOURCE_DIR ${PROJECT_SOURCE_DIR})
  if(FORMSHIFT_PAGE)
    get_directory_property(CPACK_FORMSHIFT_PAGE_OBSTACLE
      DIRECTORY ${PROJECT_SOURCE_DIR}/tools DEFINITION page_obstacle)
  endif()
  include(CPack)
endif()
