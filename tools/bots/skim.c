#include "bots/skim.h"

#include <string.h>

#include "data/encode.h"
#include "schema/event.h"
#include "wire/array_frames.h"

/* The first bytes of msgpack values. */
enum {
    SHORT_ARRAY = 0x90,
    SHORT_ARRAY_MASK = 0xf0,
    ARRAY_16 = 0xdc,
    UINT_8 = 0xcc,
    UINT_32 = 0xce
};

void fs_skim_free(fs_skim *skim)
{
    fs_buffer_free(&skim->sought);
    fs_buffer_free(&skim->emptied);
}

/* The bytes of an array frame's kind and tick. Empty for any other frame. */
static fs_bytes kind_and_tick_of(fs_bytes frame)
{
    size_t start = frame.size > 0 && frame.data[0] == ARRAY_16 ? 3 : 1;
    if (frame.size < start + 2 || (start == 1 && (frame.data[0] & SHORT_ARRAY_MASK) != SHORT_ARRAY))
        return (fs_bytes){0};
    uint8_t tick = frame.data[start + 1];
    size_t size = tick >= UINT_8 && tick <= UINT_32 ? 2 + ((size_t)1 << (tick - UINT_8)) : 2;
    return start + size <= frame.size ? (fs_bytes){frame.data + start, size} : (fs_bytes){0};
}

/* A server writes each number in its shortest form. A chance match costs only a decoding. */
static bool may_change_form(fs_skim *skim, int32_t entity, fs_bytes frame)
{
    fs_buffer *sought = &skim->sought;
    if (sought->size == 0) {
        fs_encode_int(sought, FS_EVENT_FORM_CHANGED);
        fs_encode_int(sought, entity);
    }
    const uint8_t *end = frame.data + frame.size;
    for (const uint8_t *at = frame.data; (at = memchr(at, sought->data[0], (size_t)(end - at)));
         at++)
        if ((size_t)(end - at) >= sought->size && memcmp(at, sought->data, sought->size) == 0)
            return true;
    return false;
}

fs_bytes fs_skim_frame(fs_skim *skim, const fs_session *session, fs_bytes frame)
{
    fs_bytes head = kind_and_tick_of(frame);
    if (session->state != FS_CLIENT_JOINED || head.size == 0)
        return frame;
    uint8_t kind = head.data[0];
    /* After the join, rows are of what comes into view in a zone. */
    if (kind == FS_ARRAY_SNAPSHOT)
        return (fs_bytes){0};
    if ((kind != FS_ARRAY_EVENTS && kind != FS_ARRAY_EVENTS_LAST) ||
        may_change_form(skim, session->entity, frame))
        return frame;
    bool is_awaited = session->private_items.size > 0 || session->early_events.size > 0;
    if (kind == FS_ARRAY_EVENTS || !is_awaited)
        return (fs_bytes){0};
    fs_buffer_clear(&skim->emptied);
    fs_encode_array(&skim->emptied, 2);
    fs_buffer_append(&skim->emptied, head.data, head.size);
    return fs_buffer_bytes(&skim->emptied);
}
