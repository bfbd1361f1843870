# Writes <formshift/events.h>, a struct and an accessor for each event of events.def.
function(formshift_write_event_header table output)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
  file(READ ${table} text)
  # A semicolon would split CMake's lists.
  string(REPLACE ";" "<semicolon>" text "${text}")
  string(REGEX MATCHALL "\nEVENT\\([A-Z_0-9]+, [a-z_0-9]+|FIELD\\([A-Z]+, [a-z_0-9]+|\\.doc = \"[^\"]*\""
         tokens "${text}")

  set(type_of_INT "int32_t ")
  set(type_of_BOOL "bool ")
  foreach(kind ENUM NAME TEXT)
    set(type_of_${kind} "const char *")
  endforeach()

  set(events "")
  foreach(token IN LISTS tokens)
    if(token MATCHES "^\nEVENT.*, (.*)")
      set(event ${CMAKE_MATCH_1})
      list(APPEND events ${event})
      set(doc_goes_to ${event}_doc)
    elseif(token MATCHES "^FIELD\\((.*), (.*)")
      string(APPEND ${event}_fields "\n    ${type_of_${CMAKE_MATCH_1}}${CMAKE_MATCH_2}<semicolon> ")
      set(doc_goes_to ${event}_fields)
    elseif(token MATCHES "\"(.*)\"")
      string(APPEND ${doc_goes_to} "/* ${CMAKE_MATCH_1} */")
    endif()
  endforeach()

  set(declarations "")
  foreach(event IN LISTS events)
    string(APPEND declarations "
${${event}_doc}
typedef struct fs_client_${event}_event {
    int32_t tick;
    int32_t entity;${${event}_fields}
} fs_client_${event}_event;

static inline const fs_client_${event}_event *fs_client_as_${event}(const fs_client_event *event)
{
    return (const fs_client_${event}_event *)fs_client_event_as(event, \"${event}\");
}
")
  endforeach()
  string(REPLACE "<semicolon>" ";" declarations "${declarations}")
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/events.h.in ${output} @ONLY)
endfunction()
