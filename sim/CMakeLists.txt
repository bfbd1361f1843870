formshift_library(formshift_sim)
target_include_directories(formshift_sim PUBLIC .)
# Position-independent code may otherwise not inline a function into its own file.
target_compile_options(formshift_sim PRIVATE -fno-semantic-interposition)
