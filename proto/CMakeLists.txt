# Apart from the rest, so that a program that embeds the simulation builds nothing of the network.
set(record_folders data record)
formshift_library(formshift_record FOLDERS ${record_folders})
target_include_directories(formshift_record PUBLIC .)
target_compile_definitions(formshift_record PUBLIC _POSIX_C_SOURCE=200809L _DEFAULT_SOURCE)
target_link_libraries(formshift_record
  PUBLIC formshift_sim formshift_needs::msgpack
  PRIVATE formshift_needs::crypto formshift_needs::xxhash formshift_needs::zstd)

formshift_library(formshift_proto EXCEPT ${record_folders})
include(client/event_header.cmake)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/include)
formshift_write_event_header(${PROJECT_SOURCE_DIR}/sim/schema/events.def
                             ${generated}/formshift/events.h)
target_include_directories(formshift_proto PUBLIC include ${generated})
target_link_libraries(formshift_proto
  PUBLIC formshift_record
  PRIVATE formshift_needs::crypto formshift_needs::xxhash formshift_needs::http_parser
          formshift_needs::wslay)
formshift_public_target(client formshift_proto include ${generated})

add_subdirectory(predictor)
