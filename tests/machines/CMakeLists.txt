# What tests/machines/run needs on this machine.
add_executable(record_random record_random.c)
target_link_libraries(record_random PRIVATE test_support)

add_library(tape OBJECT tape.c)
target_link_libraries(tape PUBLIC formshift_proto)

add_executable(write_tape write_tape.c census.c)
target_link_libraries(write_tape PRIVATE tape formshift_db)

# The script builds its own. This one is for the linter, and for a debugger.
add_executable(driver EXCLUDE_FROM_ALL driver.c)
target_link_libraries(driver PRIVATE tape)
