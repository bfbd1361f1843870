/* The layouts and strings that a server has sent, and the events that they decode. Nothing is
 * assumed of either, so a client can show events that are newer than it is. */
#ifndef FS_CLIENT_DICTIONARY_H
#define FS_CLIENT_DICTIONARY_H

#include "client/event_view.h"
#include "data/decode.h"
#include "wire/frame.h"

typedef struct fs_wire_layouts {
    struct fs_wire_layout *items;
    size_t count;
} fs_wire_layouts;

/* Zero-initialise it. */
typedef struct fs_dictionary {
    fs_wire_layouts events;
    fs_wire_layouts rows;
    fs_text *strings;
    size_t string_count;
    size_t string_capacity;
    fs_arena arena;
} fs_dictionary;

/* A view, with room for the text that it was sent in full. */
typedef struct fs_decoded_event {
    fs_client_event view; /* Its type is NULL if the layouts have none such: skip it. */
    _Alignas(max_align_t) char typed[FS_TYPED_EVENT_BYTES_MAX];
    size_t text_size;
    char text[FS_FRAME_BYTES_MAX];
} fs_decoded_event;

void fs_dictionary_free(fs_dictionary *dictionary);

/* Each is false if the server sent something malformed. */
bool fs_dictionary_read_layouts(fs_dictionary *dictionary, const msgpack_object *message);
bool fs_dictionary_read_strings(fs_dictionary *dictionary, int32_t first,
                                msgpack_object_array strings);
/* `values` are [type, entity, fields...]. */
bool fs_dictionary_decode(const fs_dictionary *dictionary, const fs_wire_layouts *layouts,
                          int32_t tick, msgpack_object_array values, fs_decoded_event *event);

#endif
