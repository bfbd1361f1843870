formshift_library(formshift_proto)
target_include_directories(formshift_proto PUBLIC . include)
target_compile_definitions(formshift_proto PUBLIC _POSIX_C_SOURCE=200809L _DEFAULT_SOURCE)
target_link_libraries(formshift_proto
  PUBLIC formshift_sim PkgConfig::MSGPACK
  PRIVATE PkgConfig::CRYPTO PkgConfig::XXHASH)

# What a game links: it sees the public header and nothing else.
add_library(formshift_client INTERFACE)
add_library(formshift::client ALIAS formshift_client)
target_include_directories(formshift_client INTERFACE include)
target_link_libraries(formshift_client INTERFACE $<LINK_ONLY:formshift_proto>)
