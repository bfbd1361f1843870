# Each file of packs/ becomes an entry of fs_built_in_packs.
file(GLOB packs CONFIGURE_DEPENDS packs/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${packs})
set(arrays "")
set(entries "")
foreach(pack IN LISTS packs)
  get_filename_component(name ${pack} NAME_WE)
  file(READ ${pack} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND arrays "static const uint8_t ${name}[] = {${bytes}};\n")
  string(APPEND entries "{\"${name}\", {${name}, sizeof ${name}}}, ")
endforeach()
file(CONFIGURE OUTPUT built_in.c CONTENT [[
#include "pack/built_in.h"
@arrays@
const fs_built_in_pack fs_built_in_packs[] = {@entries@{0}};
]] @ONLY)

# libcsv has no pkg-config file.
find_path(CSV_INCLUDE_DIR csv.h)
find_library(CSV_LIBRARY csv)
if(NOT CSV_INCLUDE_DIR OR NOT CSV_LIBRARY)
  message(FATAL_ERROR "libcsv is missing. On Debian and Ubuntu it is libcsv-dev.")
endif()

formshift_library(formshift_db)
target_sources(formshift_db PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in.c)
target_include_directories(formshift_db PUBLIC . PRIVATE ${CSV_INCLUDE_DIR})
target_link_libraries(formshift_db
  PUBLIC formshift_proto
  PRIVATE PkgConfig::SQLITE PkgConfig::YAML ${CSV_LIBRARY} PkgConfig::JANSSON Threads::Threads m)
