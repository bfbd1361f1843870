/* Reads msgpack that nobody vouches for. A number counts by its value, and bin counts as text. */
#ifndef FS_DATA_DECODE_H
#define FS_DATA_DECODE_H

#include <msgpack.h>

#include "base/buffer.h"
#include "data/node.h"
#include "schema/field.h"

enum { FS_DECODE_VALUES_MAX = 8 * 1024 * 1024 };
/* A document's values cost four times the memory. Its keys do not count. */
enum { FS_DOCUMENT_VALUES_MAX = 4 * 1000 * 1000 };

/* Zero-initialise it. */
typedef struct fs_decoder {
    msgpack_zone *zone;
    bool was_too_deep; /* Why its last value was refused. */
} fs_decoder;

void fs_decoder_free(fs_decoder *decoder);

/* Takes one value off the front of `in`. It points into those bytes, and its arrays and maps last
 * until the decoder's next use. */
bool fs_decode_next(fs_decoder *decoder, fs_bytes *in, msgpack_object *value, fs_error *error);
/* The same, for bytes that must hold exactly one value. */
bool fs_decode(fs_decoder *decoder, fs_bytes in, msgpack_object *value, fs_error *error);

/* 0 for anything but a list or a map. */
int32_t fs_object_depth(const msgpack_object *object);
bool fs_object_number(const msgpack_object *object, int64_t *number);
bool fs_object_text(const msgpack_object *object, fs_text *text);
/* NULL if `map` is no map, or lacks the key. */
const msgpack_object *fs_object_get(const msgpack_object *map, const char *key);

/* nil leaves the field as it is. An error names the field. */
bool fs_decode_field(const fs_field *field, const msgpack_object *object, void *owner,
                     fs_error *error);
/* Reads a map into a message. Unknown keys are ignored, and fields left out are marked absent. */
bool fs_decode_fields(const fs_layout *layout, const msgpack_object *map, void *owner,
                      fs_error *error);
/* The document points into `in`, and has no room for fs_node_add. */
bool fs_decode_document(fs_bytes in, fs_arena *arena, fs_node *document, fs_error *error);

#endif
