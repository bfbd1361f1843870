formshift_library(formshift_tools)
target_include_directories(formshift_tools PUBLIC .)
target_link_libraries(formshift_tools PUBLIC formshift_admin formshift_agones formshift_io PkgConfig::JANSSON m)
include(page/page.cmake)
add_subdirectory(bench/micro)

add_executable(formshift cli/main.c)
target_compile_definitions(formshift PRIVATE FORMSHIFT_VERSION="${PROJECT_VERSION}")
target_link_libraries(formshift PRIVATE formshift_tools)
set_target_properties(formshift PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS formshift)

# Built here so that the warnings, the linter and the tests cover them.
foreach(example client last_one_standing)
  add_executable(formshift_example_${example} examples/${example}.c)
  target_link_libraries(formshift_example_${example} PRIVATE formshift::client)
  set_target_properties(formshift_example_${example} PROPERTIES OUTPUT_NAME ${example})
endforeach()
