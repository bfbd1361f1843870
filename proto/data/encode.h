/* Writes msgpack into a buffer, always in its shortest form. */
#ifndef FS_DATA_ENCODE_H
#define FS_DATA_ENCODE_H

#include <msgpack.h>

#include "base/buffer.h"
#include "data/node.h"
#include "schema/field.h"

void fs_encode_nil(fs_buffer *out);
void fs_encode_bool(fs_buffer *out, bool value);
void fs_encode_int(fs_buffer *out, int64_t value);
void fs_encode_text(fs_buffer *out, fs_text text);
void fs_encode_string(fs_buffer *out, const char *string);
void fs_encode_binary(fs_buffer *out, fs_bytes bytes);
void fs_encode_array(fs_buffer *out, size_t count);
void fs_encode_map(fs_buffer *out, size_t count);

void fs_encode_object(fs_buffer *out, const msgpack_object *object);
void fs_encode_node(fs_buffer *out, const fs_node *node);
/* A field that is not nested. Enumerations and rows go by name. */
void fs_encode_field(fs_buffer *out, const fs_field *field, const void *owner);
/* A map of the fields that are given, which `extra_count` more pairs will follow. */
void fs_encode_fields(fs_buffer *out, const fs_layout *layout, const void *owner,
                      size_t extra_count);

#endif
