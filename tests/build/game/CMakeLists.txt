# A user's project. Given REPOSITORY it fetches formshift, and otherwise finds an installed one.
cmake_minimum_required(VERSION 3.18)
project(game C)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(formshift GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(formshift)
else()
  find_package(formshift 0.1 REQUIRED)
endif()

add_executable(embed embed.c)
target_link_libraries(embed PRIVATE formshift::sim)

add_executable(client EXCLUDE_FROM_ALL client.c)
target_link_libraries(client PRIVATE formshift::client)
