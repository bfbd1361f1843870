formshift_library(formshift_sim)
target_include_directories(formshift_sim PUBLIC .)
