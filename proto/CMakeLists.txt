formshift_library(formshift_proto)
target_include_directories(formshift_proto PUBLIC . include)
target_compile_definitions(formshift_proto PUBLIC _POSIX_C_SOURCE=200809L _DEFAULT_SOURCE)
target_link_libraries(formshift_proto
  PUBLIC formshift_sim PkgConfig::MSGPACK
  PRIVATE PkgConfig::CRYPTO PkgConfig::XXHASH formshift::http_parser formshift::wslay)

add_subdirectory(predictor)

# What a game links: it sees the public header and nothing else.
add_library(formshift_client INTERFACE)
add_library(formshift::client ALIAS formshift_client)
target_include_directories(formshift_client INTERFACE include)
target_link_libraries(formshift_client INTERFACE $<LINK_ONLY:formshift_proto>)

install(TARGETS formshift_proto formshift_sim)
install(DIRECTORY include/formshift TYPE INCLUDE)

# Its paths start from the file itself, so `cmake --install --prefix` works. The libraries are
# static, so what they require is not private.
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(CONFIGURE OUTPUT formshift-client.pc CONTENT [[
libdir=${pcfiledir}/..
includedir=${pcfiledir}/@to_headers@

Name: formshift-client
Description: The client library of the formshift combat server
Version: @PROJECT_VERSION@
Requires: @MSGPACK_MODULE_NAME@ libcrypto libxxhash
Cflags: -I${includedir}
Libs: -L${libdir} -lformshift_proto -lformshift_sim -lhttp_parser -lwslay
]] @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/formshift-client.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
