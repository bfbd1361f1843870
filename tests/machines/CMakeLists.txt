# What tests/machines/run needs on this machine.
add_executable(record_random record_random.c ../sim/random_commands.c ../sim/random_map.c
  ../sim/random_match.c ../sim/random_model.c ../sim/random_pack.c)
target_link_libraries(record_random PRIVATE test_support)

add_executable(write_tape write_tape.c census.c tape.c)
target_link_libraries(write_tape PRIVATE formshift_db)

# The script builds its own. This one is for the linter, and for a debugger.
add_executable(driver EXCLUDE_FROM_ALL driver.c tape.c)
target_link_libraries(driver PRIVATE formshift_proto)
