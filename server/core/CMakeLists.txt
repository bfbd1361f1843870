# It links neither libuv nor the database, so it cannot do I/O through them.
formshift_library(formshift_core)
target_include_directories(formshift_core PUBLIC ..)
target_link_libraries(formshift_core
  PUBLIC formshift_proto
  PRIVATE formshift_needs::crypto formshift_needs::jansson)
