# Read when cpack runs: what a .deb must learn from the machine that makes it.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

if(CPACK_FORMSHIFT_PAGE_OBSTACLE)
  message(FATAL_ERROR "This build lacks the page: ${CPACK_FORMSHIFT_PAGE_OBSTACLE}\n"
                      "To make a package without it, configure with -DFORMSHIFT_PAGE=OFF.")
endif()
# Without it, CPack would only warn, and leave out the program's dependencies.
find_program(shlibdeps dpkg-shlibdeps)
if(NOT shlibdeps)
  message(FATAL_ERROR "Making a .deb needs dpkg-shlibdeps, of the package dpkg-dev.")
endif()

# The archive is static, so whoever links it needs the -dev packages. Their names differ between
# releases, so ask which own the files that this build linked.
set(packages "")
foreach(file IN LISTS CPACK_FORMSHIFT_NEEDED_FILES)
  # dpkg knows /lib and /usr/lib apart, though one may link to the other.
  get_filename_component(folder "${file}" DIRECTORY)
  get_filename_component(folder "${folder}" REALPATH)
  get_filename_component(name "${file}" NAME)
  execute_process(COMMAND dpkg-query --search "${folder}/${name}" OUTPUT_VARIABLE owner ERROR_QUIET)
  if(NOT owner MATCHES "^([^: ]+):")
    message(FATAL_ERROR "${file} belongs to no package, so a .deb cannot depend on it.")
  endif()
  list(APPEND packages ${CMAKE_MATCH_1})
endforeach()
list(REMOVE_DUPLICATES packages)
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

# The maintainer is whoever makes the package.
if(NOT CPACK_PACKAGE_CONTACT)
  foreach(key name email)
    execute_process(COMMAND git -C "${CPACK_FORMSHIFT_SOURCE_DIR}" config user.${key}
      OUTPUT_VARIABLE user_${key} OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  endforeach()
  if(NOT user_name OR NOT user_email)
    execute_process(COMMAND id -un OUTPUT_VARIABLE user_name OUTPUT_STRIP_TRAILING_WHITESPACE)
    set(user_email ${user_name}@localhost)
  endif()
  set(CPACK_PACKAGE_CONTACT "${user_name} <${user_email}>")
endif()
