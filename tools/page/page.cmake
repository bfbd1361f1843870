# Builds the page into formshift_tools, in place of left_out.c, or says why it is left out.
set(page_default OFF)
if(FORMSHIFT_IS_TOP_LEVEL)
  set(page_default AUTO)
endif()
set(FORMSHIFT_PAGE ${page_default} CACHE STRING
  "Build the browser page: ON, OFF, or AUTO to leave it out if Node.js is missing")
set_property(CACHE FORMSHIFT_PAGE PROPERTY STRINGS AUTO ON OFF)
string(TOUPPER "${FORMSHIFT_PAGE}" page_choice)

set(page_folder ${CMAKE_CURRENT_BINARY_DIR}/page)
set(page_script ${CMAKE_CURRENT_LIST_DIR}/build.mjs)
set(sdk ${PROJECT_SOURCE_DIR}/proto/js)

# Sets page_obstacle, unless the page can be built.
function(formshift_prepare_page)
  find_program(FORMSHIFT_NODE NAMES node nodejs DOC "Node.js, for the page")
  set(version "")
  if(FORMSHIFT_NODE)
    execute_process(COMMAND ${FORMSHIFT_NODE} --version OUTPUT_VARIABLE version ERROR_QUIET)
  endif()
  if(NOT version MATCHES "^v([0-9]+)" OR CMAKE_MATCH_1 LESS 18)
    set(page_obstacle "it needs Node.js 18 or later, and npm. Install them, and run CMake again."
      PARENT_SCOPE)
    return()
  endif()
  execute_process(COMMAND ${FORMSHIFT_NODE} ${page_script} install ${page_folder}
    RESULT_VARIABLE status ERROR_VARIABLE complaint ERROR_STRIP_TRAILING_WHITESPACE TIMEOUT 180)
  if(NOT status EQUAL 0)
    set(page_obstacle
      "npm could not install esbuild and msgpack. Run CMake again when it can.\n${complaint}"
      PARENT_SCOPE)
  endif()
endfunction()

if(page_choice)
  formshift_prepare_page()
else()
  set(page_obstacle "FORMSHIFT_PAGE is off. -DFORMSHIFT_PAGE=ON builds it.")
endif()
if(page_obstacle AND page_choice AND NOT page_choice STREQUAL "AUTO")
  message(FATAL_ERROR "FORMSHIFT_PAGE is on, but the page cannot be built: ${page_obstacle}")
elseif(page_obstacle)
  message(STATUS "The page is left out: ${page_obstacle}")
  return()
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sdk}/package-lock.json)
file(GLOB_RECURSE predictor_sources CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/sim/* ${PROJECT_SOURCE_DIR}/proto/data/*
  ${PROJECT_SOURCE_DIR}/proto/predictor/* ${sdk}/scripts/*)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/* ${sdk}/src/*)

# An empty predictor means that the toolchain was missing, and it may be there now.
set(predictor ${page_folder}/predictor.wasm)
if(EXISTS ${predictor})
  file(SIZE ${predictor} predictor_bytes)
  if(predictor_bytes EQUAL 0)
    file(REMOVE ${predictor})
  endif()
endif()

add_custom_command(OUTPUT ${predictor}
  COMMAND ${FORMSHIFT_NODE} ${page_script} predictor ${page_folder}
  DEPENDS ${predictor_sources}
  COMMENT "Building the page's predictor" VERBATIM)
add_custom_command(OUTPUT ${page_folder}/files.c
  COMMAND ${FORMSHIFT_NODE} ${page_script} bundle ${page_folder}
  DEPENDS ${page_sources} ${predictor} ${page_folder}/package-lock.json
  COMMENT "Bundling the page" VERBATIM)
target_sources(formshift_tools PRIVATE ${page_folder}/files.c)
set_source_files_properties(page/left_out.c PROPERTIES HEADER_FILE_ONLY ON)
