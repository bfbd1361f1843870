# The targets. They take only what they need of server/io and tools, since a build for fuzzing is slow.
file(GLOB sources CONFIGURE_DEPENDS *.c targets/*.c)
add_library(fuzz_targets OBJECT ${sources})
target_include_directories(fuzz_targets PUBLIC .. ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(fuzz_targets PUBLIC formshift_core formshift_db formshift_needs::crypto
  formshift_needs::jansson formshift_needs::xxhash)

if(FORMSHIFT_FUZZ)
  set(sources server/io/adapter.c server/io/origins.c server/io/routes.c tools/output/fields.c
    tools/output/json.c tools/output/transcript.c tools/scenario/labels.c tools/scenario/line.c
    tools/scenario/runner.c tools/scenario/scenario.c)
  list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/)
  add_executable(fuzz ${sources})
  target_link_libraries(fuzz PRIVATE fuzz_targets)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
  foreach(function fs_arena_alloc fs_tick_payload_decode fs_world_step stat)
    target_link_options(fuzz PRIVATE LINKER:--wrap=${function})
  endforeach()
endif()

file(GLOB sources CONFIGURE_DEPENDS seeds/*.c)
add_executable(write_seeds ${sources})
target_link_libraries(write_seeds PRIVATE test_support)
