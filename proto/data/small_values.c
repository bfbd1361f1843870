#include "data/small_values.h"

#include <stdlib.h>

enum { DEPTH_MAX = 3 };

/* Each take_ function is given the rest of the bytes, and returns where its value ends, or NULL. */
static const uint8_t *take_container(msgpack_zone *zone, const uint8_t *at, const uint8_t *end,
                                     int depth, msgpack_object *value);

static inline const uint8_t *take_number(const uint8_t *at, const uint8_t *end, size_t width,
                                         bool is_signed, msgpack_object *value)
{
    if ((size_t)(end - at) < width)
        return NULL;
    int64_t number = (int64_t)fs_get_big_endian(at, width);
    if (is_signed && at[0] >= 0x80)
        number -= INT64_C(1) << 8 * width;
    value->type = number < 0 ? MSGPACK_OBJECT_NEGATIVE_INTEGER : MSGPACK_OBJECT_POSITIVE_INTEGER;
    value->via.i64 = number;
    return at + width;
}

static inline const uint8_t *take_tagged(const uint8_t *at, const uint8_t *end,
                                         msgpack_object *value)
{
    switch (*at++) {
    case 0xc0:
        value->type = MSGPACK_OBJECT_NIL;
        return at;
    case 0xc2:
    case 0xc3:
        value->type = MSGPACK_OBJECT_BOOLEAN;
        value->via.boolean = at[-1] == 0xc3;
        return at;
    case 0xcc:
        return take_number(at, end, 1, false, value);
    case 0xcd:
        return take_number(at, end, 2, false, value);
    case 0xce:
        return take_number(at, end, 4, false, value);
    case 0xd0:
        return take_number(at, end, 1, true, value);
    case 0xd1:
        return take_number(at, end, 2, true, value);
    case 0xd2:
        return take_number(at, end, 4, true, value);
    default:
        return NULL;
    }
}

static inline const uint8_t *take_value(msgpack_zone *zone, const uint8_t *at, const uint8_t *end,
                                        int depth, msgpack_object *value)
{
    if (at == end)
        return NULL;
    if (*at < 0x80)
        return take_number(at, end, 1, false, value);
    if (*at < 0xa0)
        return take_container(zone, at, end, depth + 1, value);
    if (*at >= 0xe0)
        return take_number(at, end, 1, true, value);
    if (*at >= 0xc0)
        return take_tagged(at, end, value);
    uint32_t size = *at++ & 0x1f;
    value->type = MSGPACK_OBJECT_STR;
    value->via.str = (msgpack_object_str){size, (const char *)at};
    return (size_t)(end - at) < size ? NULL : at + size;
}

static const uint8_t *take_container(msgpack_zone *zone, const uint8_t *at, const uint8_t *end,
                                     int depth, msgpack_object *value)
{
    if (depth > DEPTH_MAX)
        return NULL;
    bool is_map = *at < 0x90;
    uint32_t count = *at++ & 0x0f;
    void *items = msgpack_zone_malloc(
        zone, count * (is_map ? sizeof(msgpack_object_kv) : sizeof(msgpack_object)));
    if (!items)
        abort();
    if (!is_map) {
        value->type = MSGPACK_OBJECT_ARRAY;
        value->via.array = (msgpack_object_array){count, items};
        for (msgpack_object *item = items; at && count > 0; count--, item++)
            at = take_value(zone, at, end, depth, item);
        return at;
    }
    value->type = MSGPACK_OBJECT_MAP;
    value->via.map = (msgpack_object_map){count, items};
    for (msgpack_object_kv *pair = items; at && count > 0; count--, pair++) {
        at = take_value(zone, at, end, depth, &pair->key);
        at = at ? take_value(zone, at, end, depth, &pair->val) : NULL;
    }
    return at;
}

bool fs_small_value_take(msgpack_zone *zone, fs_bytes *in, msgpack_object *value)
{
    const uint8_t *end =
        in->size > 0 ? take_value(zone, in->data, in->data + in->size, 0, value) : NULL;
    if (end)
        fs_bytes_skip(in, (size_t)(end - in->data));
    return end != NULL;
}
