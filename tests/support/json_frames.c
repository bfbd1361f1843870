#include "support/json_frames.h"

#include "data/decode.h"
#include "data/encode.h"
#include "wire/frame.h"

static void encode(fs_buffer *out, json_t *value)
{
    if (json_is_object(value)) {
        fs_encode_map(out, json_object_size(value));
        for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
            fs_encode_string(out, json_object_iter_key(at));
            encode(out, json_object_iter_value(at));
        }
    } else if (json_is_array(value)) {
        fs_encode_array(out, json_array_size(value));
        for (size_t i = 0; i < json_array_size(value); i++)
            encode(out, json_array_get(value, i));
    } else if (json_is_string(value)) {
        fs_encode_string(out, json_string_value(value));
    } else if (json_is_integer(value)) {
        fs_encode_int(out, json_integer_value(value));
    } else if (json_is_boolean(value)) {
        fs_encode_bool(out, json_is_true(value));
    } else {
        ck_assert_msg(json_is_null(value), "write a fraction as bytes");
        fs_encode_nil(out);
    }
}

void json_frames_append_payload(fs_buffer *out, fs_bytes payload)
{
    fs_put_big_endian(fs_buffer_extend(out, FS_FRAME_PREFIX_BYTES), FS_FRAME_PREFIX_BYTES,
                      payload.size);
    fs_buffer_append(out, payload.data, payload.size);
}

void json_frames_append(fs_buffer *out, const char *pattern)
{
    fs_buffer payload = {0};
    encode(&payload, object_parse(pattern));
    json_frames_append_payload(out, fs_buffer_bytes(&payload));
    fs_buffer_free(&payload);
}

static json_t *json_of(const msgpack_object *object)
{
    int64_t number;
    if (fs_object_number(object, &number))
        return json_integer(number);
    if (object->type == MSGPACK_OBJECT_BOOLEAN)
        return json_boolean(object->via.boolean);
    if (object->type == MSGPACK_OBJECT_STR)
        return json_stringn(object->via.str.size ? object->via.str.ptr : "", object->via.str.size);
    if (object->type == MSGPACK_OBJECT_ARRAY) {
        json_t *list = json_array();
        for (uint32_t i = 0; i < object->via.array.size; i++)
            json_array_append_new(list, json_of(&object->via.array.ptr[i]));
        return list;
    }
    if (object->type != MSGPACK_OBJECT_MAP)
        return json_null();
    json_t *map = json_object();
    for (uint32_t i = 0; i < object->via.map.size; i++) {
        const msgpack_object_kv *pair = &object->via.map.ptr[i];
        ck_assert_int_eq(pair->key.type, MSGPACK_OBJECT_STR);
        json_object_setn_new(map, pair->key.via.str.ptr, pair->key.via.str.size,
                             json_of(&pair->val));
    }
    return map;
}

json_t *json_frames_read_payload(fs_bytes payload)
{
    fs_decoder decoder = {0};
    msgpack_object object;
    fs_error error;
    ck_assert_msg(fs_decode(&decoder, payload, &object, &error), "%s", error.message);
    json_t *value = object_keep(json_of(&object));
    fs_decoder_free(&decoder);
    return value;
}

json_t *json_frames_read(fs_bytes frames)
{
    json_t *list = object_keep(json_array());
    while (frames.size > 0) {
        fs_bytes payload;
        fs_error error;
        ck_assert_int_eq(fs_frame_take(&frames, &payload, &error), FS_FRAME_WHOLE);
        json_array_append(list, json_frames_read_payload(payload));
    }
    return list;
}
