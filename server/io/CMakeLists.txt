formshift_library(formshift_io)
target_link_libraries(formshift_io PUBLIC formshift_core formshift_db PkgConfig::UV)
