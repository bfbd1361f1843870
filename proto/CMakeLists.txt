formshift_library(formshift_proto)
include(client/event_header.cmake)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/include)
formshift_write_event_header(${PROJECT_SOURCE_DIR}/sim/schema/events.def
                             ${generated}/formshift/events.h)
target_include_directories(formshift_proto PUBLIC . include ${generated})
target_compile_definitions(formshift_proto PUBLIC _POSIX_C_SOURCE=200809L _DEFAULT_SOURCE)
target_compile_options(formshift_proto PRIVATE -fno-semantic-interposition) # As in sim/.
target_link_libraries(formshift_proto
  PUBLIC formshift_sim PkgConfig::MSGPACK
  PRIVATE PkgConfig::CRYPTO PkgConfig::XXHASH PkgConfig::ZSTD formshift::http_parser formshift::wslay)

add_subdirectory(predictor)

# What a game links: it sees the public headers and nothing else.
add_library(formshift_client INTERFACE)
add_library(formshift::client ALIAS formshift_client)
target_include_directories(formshift_client INTERFACE include ${generated})
target_link_libraries(formshift_client INTERFACE $<LINK_ONLY:formshift_proto>)

install(TARGETS formshift_proto formshift_sim)
install(DIRECTORY include/formshift ${generated}/formshift TYPE INCLUDE)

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
