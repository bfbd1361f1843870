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
# Through a variable, because CMake 3.18 drops the line ends of the CONTENT itself.
set(source "#include \"pack/built_in.h\"
${arrays}const fs_built_in_pack fs_built_in_packs[] = {${entries}{0}};
")
file(CONFIGURE OUTPUT built_in.c CONTENT @source@ @ONLY)

formshift_library(formshift_pack EXCEPT store)
target_sources(formshift_pack PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in.c)
target_include_directories(formshift_pack PUBLIC .)
target_link_libraries(formshift_pack
  PUBLIC formshift_record
  PRIVATE formshift_needs::csv formshift_needs::jansson formshift_needs::yaml m)

if(FORMSHIFT_PROGRAM)
  formshift_library(formshift_db FOLDERS store)
  target_link_libraries(formshift_db
    PUBLIC formshift_pack formshift_proto
    PRIVATE formshift_needs::sqlite Threads::Threads)
endif()
