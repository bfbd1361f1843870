formshift_library(formshift_tools EXCEPT bench embed examples)
target_include_directories(formshift_tools PUBLIC .)
target_link_libraries(formshift_tools
  PUBLIC formshift_admin formshift_agones formshift_io formshift_needs::jansson m)
set_source_files_properties(cli/version.c PROPERTIES
  COMPILE_DEFINITIONS FORMSHIFT_VERSION="${PROJECT_VERSION}")
include(page/page.cmake)

add_executable(formshift cli/main.c)
target_link_libraries(formshift PRIVATE formshift_tools)
set_target_properties(formshift PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(NOT FORMSHIFT_IS_TOP_LEVEL)
  return()
endif()
add_subdirectory(bench/micro)

# Built here so that the warnings, the linter and the tests cover them.
file(GLOB examples CONFIGURE_DEPENDS examples/*.c)
foreach(source IN LISTS examples)
  get_filename_component(example ${source} NAME_WE)
  add_executable(formshift_example_${example} ${source})
  target_link_libraries(formshift_example_${example} PRIVATE formshift::client formshift::sim)
  set_target_properties(formshift_example_${example} PROPERTIES OUTPUT_NAME ${example})
endforeach()
