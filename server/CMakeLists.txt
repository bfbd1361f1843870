add_subdirectory(core)
add_subdirectory(io)
add_subdirectory(admin)
add_subdirectory(agones)
