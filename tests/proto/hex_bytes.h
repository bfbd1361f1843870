/* Bytes written as the msgpack specification writes them. */
#ifndef FS_PROTO_HEX_BYTES_H
#define FS_PROTO_HEX_BYTES_H

#include "base/buffer.h"

/* Reads pairs of hex digits and 'quoted text', such as "81 a3'dir' 05". The bytes last until the
 * next call. */
fs_bytes hex_bytes(const char *format, ...) FS_PRINTF(1);

#endif
