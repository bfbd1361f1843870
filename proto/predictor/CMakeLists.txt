# The predictor as a plug-in. This folder also builds alone, with nothing but a C compiler.
cmake_minimum_required(VERSION 3.18)

if(TARGET formshift_proto)
  # Nothing needs compiling twice: the rest comes from the libraries.
  add_library(formshift_predictor SHARED predictor.c)
  target_link_libraries(formshift_predictor PRIVATE formshift_proto)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_link_options(formshift_predictor PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)
  endif()
  return()
endif()

project(formshift_predictor LANGUAGES C)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
option(BUILD_SHARED_LIBS "Turn it off for iOS, which takes a static library" ON)

get_filename_component(root ../.. ABSOLUTE)
file(STRINGS sources.txt patterns)
list(TRANSFORM patterns PREPEND ${root}/)
file(GLOB sources CONFIGURE_DEPENDS ${patterns})
add_library(formshift_predictor ${sources})
target_include_directories(formshift_predictor PRIVATE ${root}/sim ${root}/proto)
set_target_properties(formshift_predictor PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden)
if(WIN32)
  set_target_properties(formshift_predictor PROPERTIES PREFIX "")
endif()
