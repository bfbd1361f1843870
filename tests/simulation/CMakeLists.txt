file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(simulation ${sources} ../sim/random_commands.c ../support/jwt.c)
target_include_directories(simulation PRIVATE ..)
target_link_libraries(simulation PRIVATE formshift_tools formshift_needs::crypto)

# allocations.c counts the first four, and run.c fixes the last.
foreach(function malloc calloc realloc free RAND_bytes)
  target_link_options(simulation PRIVATE LINKER:--wrap=${function})
endforeach()

add_test(NAME simulation COMMAND simulation --seed 1 --runs 32 --reach-all)
# The longest, so it starts first.
set_tests_properties(simulation PROPERTIES COST 100)
