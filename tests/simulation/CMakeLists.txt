file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(simulation ${sources})
target_link_libraries(simulation PRIVATE test_support)

# allocations.c counts the first four, and run.c fixes the last.
foreach(function malloc calloc realloc free RAND_bytes)
  target_link_options(simulation PRIVATE LINKER:--wrap=${function})
endforeach()

add_test(NAME simulation COMMAND simulation --seed 1 --runs 32 --reach-all)
# The longest, so it starts first.
set_tests_properties(simulation PROPERTIES COST 100)
