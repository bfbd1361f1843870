cmake_minimum_required(VERSION 3.18)
project(formshift VERSION 0.1.0 DESCRIPTION "A deterministic combat server" LANGUAGES C)

set(FORMSHIFT_IS_TOP_LEVEL OFF)
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(FORMSHIFT_IS_TOP_LEVEL ON)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
endif()

option(FORMSHIFT_TESTS "Build the tests, if check is installed" ${FORMSHIFT_IS_TOP_LEVEL})
option(FORMSHIFT_WERROR "Treat warnings as errors" OFF)
option(FORMSHIFT_SANITIZE "Build with ASan and UBSan" OFF)
option(FORMSHIFT_FUZZ "Build for libFuzzer, with clang" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Assertions guard our own mistakes, so they stay on in every kind of build.
add_compile_options(-UNDEBUG -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wno-format-nonliteral -Wvla)
if(FORMSHIFT_WERROR)
  add_compile_options(-Werror)
endif()
if(FORMSHIFT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(FORMSHIFT_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

include(GNUInstallDirs)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(CRYPTO REQUIRED IMPORTED_TARGET libcrypto)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(UV REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
pkg_search_module(MSGPACK REQUIRED IMPORTED_TARGET msgpack-c msgpack)
# Debian 13's msgpack-c.pc names the relative folder "include", which CMake refuses.
list(FILTER MSGPACK_INCLUDE_DIRS INCLUDE REGEX "^/")
set_target_properties(PkgConfig::MSGPACK PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "${MSGPACK_INCLUDE_DIRS}")

# Debian ships these two without pkg-config files.
function(formshift_find_library name header package)
  find_path(${name}_INCLUDE_DIR ${header})
  find_library(${name}_LIBRARY ${name})
  if(NOT ${name}_INCLUDE_DIR OR NOT ${name}_LIBRARY)
    message(FATAL_ERROR "${name} is missing. On Debian and Ubuntu it is ${package}.")
  endif()
  add_library(formshift::${name} UNKNOWN IMPORTED GLOBAL)
  set_target_properties(formshift::${name} PROPERTIES
    IMPORTED_LOCATION ${${name}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
endfunction()
formshift_find_library(http_parser http_parser.h libhttp-parser-dev)
formshift_find_library(wslay wslay/wslay.h libwslay-dev)

# One library from the calling folder. It sees only the headers of what it links, so an include
# that points the wrong way does not compile.
function(formshift_library name)
  file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.c)
  list(FILTER sources EXCLUDE REGEX "^examples/|^bench/|/main\\.c$")
  add_library(${name} STATIC ${sources})
  # Position-independent code may otherwise not inline a function into its own file.
  target_compile_options(${name} PRIVATE -fno-semantic-interposition)
endfunction()

add_subdirectory(sim)
add_subdirectory(proto)
add_subdirectory(db)
add_subdirectory(server)
add_subdirectory(tools)

if(FORMSHIFT_TESTS)
  pkg_check_modules(CHECK IMPORTED_TARGET check)
  if(CHECK_FOUND)
    enable_testing()
    add_subdirectory(tests)
  else()
    message(STATUS "check is not installed, so no tests will be built")
  endif()
endif()
