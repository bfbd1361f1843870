# A file that is in two targets is compiled and linted twice, so what programs share goes here.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
foreach(part commands map match model pack)
  list(APPEND support_sources ${CMAKE_CURRENT_SOURCE_DIR}/sim/random_${part}.c)
endforeach()
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC
  FORMSHIFT_PROGRAM="$<TARGET_FILE:formshift>"
  FORMSHIFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC formshift_tools PkgConfig::CHECK formshift_needs::sqlite
  formshift_needs::xxhash formshift_needs::crypto formshift::sim)

# One program for each folder, and one CTest test for each of its *_test.c files.
foreach(folder sim proto db server tools)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  list(REMOVE_ITEM sources ${support_sources})
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_support)
  add_dependencies(${folder}_tests formshift)
  list(FILTER sources INCLUDE REGEX "_test\\.c$")
  # Most of their lines run once, so optimising them takes longer than it saves.
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O0)
  foreach(source IN LISTS sources)
    get_filename_component(suite ${source} NAME_WE)
    add_test(NAME ${folder}/${suite} COMMAND ${folder}_tests ${suite})
  endforeach()
endforeach()

# random_room_test.c counts these calls.
foreach(function malloc calloc realloc free qsort)
  target_link_options(sim_tests PRIVATE LINKER:--wrap=${function})
endforeach()

add_subdirectory(fuzz)
add_subdirectory(machines)
add_subdirectory(simulation)

find_program(PYTHON3 python3)
if(PYTHON3)
  add_test(NAME tools/bench_suite COMMAND ${PYTHON3} -B ${CMAKE_CURRENT_SOURCE_DIR}/tools/bench_suite_test.py)
endif()
