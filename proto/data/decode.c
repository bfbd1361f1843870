#include "data/decode.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "data/small_values.h"

enum { ZONE_CHUNK_BYTES = 2048 };

/* What follows a value's first byte. */
typedef struct format {
    uint8_t length_bytes; /* How wide its length is, if it has one. */
    uint8_t fixed_bytes;
    uint8_t values_per_item; /* 0 if the length counts bytes. */
    bool is_allowed;
} format;

/* For the first bytes from 0xc0 to 0xdf. Ext types are left out. */
static const format formats[32] = {
    [0x00] = {0, 0, 0, true}, [0x02] = {0, 0, 0, true}, [0x03] = {0, 0, 0, true},
    [0x04] = {1, 0, 0, true}, [0x05] = {2, 0, 0, true}, [0x06] = {4, 0, 0, true},
    [0x0a] = {0, 4, 0, true}, [0x0b] = {0, 8, 0, true}, [0x0c] = {0, 1, 0, true},
    [0x0d] = {0, 2, 0, true}, [0x0e] = {0, 4, 0, true}, [0x0f] = {0, 8, 0, true},
    [0x10] = {0, 1, 0, true}, [0x11] = {0, 2, 0, true}, [0x12] = {0, 4, 0, true},
    [0x13] = {0, 8, 0, true}, [0x19] = {1, 0, 0, true}, [0x1a] = {2, 0, 0, true},
    [0x1b] = {4, 0, 0, true}, [0x1c] = {2, 0, 1, true}, [0x1d] = {4, 0, 1, true},
    [0x1e] = {2, 0, 2, true}, [0x1f] = {4, 0, 2, true},
};

/* msgpack-c reserves memory for whatever count a header claims. So this first walks the headers,
 * to prove that the bytes hold one whole value. */
static bool measure(fs_bytes in, size_t *size, fs_error *error)
{
    uint64_t at = 0;
    uint64_t owed = 1;
    for (size_t seen = 0; owed > 0 && at + owed <= in.size; seen++, owed--) {
        if (seen == FS_DECODE_VALUES_MAX)
            return fs_fail(error, "it holds more than %d values", FS_DECODE_VALUES_MAX);
        uint8_t first = in.data[at++];
        if (first < 0x80 || first >= 0xe0)
            continue;
        if (first < 0xa0) {
            owed += (uint64_t)(first & 0x0f) * (first < 0x90 ? 2 : 1);
        } else if (first < 0xc0) {
            at += first & 0x1f;
        } else {
            format next = formats[first - 0xc0];
            if (!next.is_allowed)
                return fs_fail(error, "the msgpack type 0x%02x is not allowed", first);
            if (at + next.length_bytes > in.size)
                break;
            uint64_t length = fs_get_big_endian(in.data + at, next.length_bytes);
            at += next.length_bytes + next.fixed_bytes + (next.values_per_item ? 0 : length);
            owed += length * next.values_per_item;
        }
    }
    if (owed > 0 || at > in.size)
        return fs_fail(error, "the msgpack value is cut short");
    *size = (size_t)at;
    return true;
}

void fs_decoder_free(fs_decoder *decoder)
{
    if (decoder->zone)
        msgpack_zone_free(decoder->zone);
    decoder->zone = NULL;
}

static bool take_any_value(fs_decoder *decoder, fs_bytes *in, msgpack_object *value,
                           fs_error *error)
{
    size_t size;
    if (!measure(*in, &size, error))
        return false;
    decoder->was_too_deep = msgpack_unpack((const char *)in->data, size, NULL, decoder->zone,
                                           value) != MSGPACK_UNPACK_SUCCESS;
    if (decoder->was_too_deep)
        return fs_fail(error, "the msgpack value is nested more than 32 deep");
    fs_bytes_skip(in, size);
    return true;
}

bool fs_decode_next(fs_decoder *decoder, fs_bytes *in, msgpack_object *value, fs_error *error)
{
    decoder->was_too_deep = false;
    if (decoder->zone)
        msgpack_zone_clear(decoder->zone);
    else
        decoder->zone = msgpack_zone_new(ZONE_CHUNK_BYTES);
    if (!decoder->zone)
        abort();
    return fs_small_value_take(decoder->zone, in, value) ||
           take_any_value(decoder, in, value, error);
}

bool fs_decode(fs_decoder *decoder, fs_bytes in, msgpack_object *value, fs_error *error)
{
    if (!fs_decode_next(decoder, &in, value, error))
        return false;
    return in.size == 0 || fs_fail(error, "%zu bytes follow the msgpack value", in.size);
}

static int32_t deeper_of(int32_t depth, const msgpack_object *object)
{
    bool is_flat = object->type != MSGPACK_OBJECT_ARRAY && object->type != MSGPACK_OBJECT_MAP;
    int32_t own = is_flat ? 0 : fs_object_depth(object);
    return own > depth ? own : depth;
}

int32_t fs_object_depth(const msgpack_object *object)
{
    int32_t inner = 0;
    if (object->type == MSGPACK_OBJECT_ARRAY) {
        for (size_t i = 0; i < object->via.array.size; i++)
            inner = deeper_of(inner, &object->via.array.ptr[i]);
    } else if (object->type == MSGPACK_OBJECT_MAP) {
        for (size_t i = 0; i < object->via.map.size; i++)
            inner = deeper_of(deeper_of(inner, &object->via.map.ptr[i].key),
                              &object->via.map.ptr[i].val);
    } else {
        return 0;
    }
    return 1 + inner;
}

static bool is_float(const msgpack_object *object)
{
    return object->type == MSGPACK_OBJECT_FLOAT32 || object->type == MSGPACK_OBJECT_FLOAT64;
}

bool fs_object_number(const msgpack_object *object, int64_t *number)
{
    if (is_float(object)) {
        /* Written so that NaN fails too. */
        if (!(object->via.f64 >= -0x1p53 && object->via.f64 <= 0x1p53))
            return false;
        *number = (int64_t)object->via.f64;
        return (double)*number == object->via.f64;
    }
    if (object->type == MSGPACK_OBJECT_POSITIVE_INTEGER
            ? object->via.u64 > INT64_MAX
            : object->type != MSGPACK_OBJECT_NEGATIVE_INTEGER)
        return false;
    *number = object->via.i64;
    return true;
}

bool fs_object_text(const msgpack_object *object, fs_text *text)
{
    if (object->type == MSGPACK_OBJECT_STR)
        *text = (fs_text){object->via.str.ptr, object->via.str.size};
    else if (object->type == MSGPACK_OBJECT_BIN)
        *text = (fs_text){object->via.bin.ptr, object->via.bin.size};
    else
        return false;
    if (text->size == 0)
        text->bytes = "";
    return true;
}

const msgpack_object *fs_object_get(const msgpack_object *map, const char *key)
{
    for (uint32_t i = 0; map->type == MSGPACK_OBJECT_MAP && i < map->via.map.size; i++) {
        fs_text text;
        if (fs_object_text(&map->via.map.ptr[i].key, &text) && fs_text_is(text, key))
            return &map->via.map.ptr[i].val;
    }
    return NULL;
}

static bool refuse(const fs_field *field, const msgpack_object *object, fs_error *error)
{
    char number[32];
    const char *found = "text";
    if (is_float(object) || object->type == MSGPACK_OBJECT_POSITIVE_INTEGER) {
        snprintf(number, sizeof number, "%.15g",
                 is_float(object) ? object->via.f64 : (double)object->via.u64);
        found = number;
    } else if (object->type == MSGPACK_OBJECT_NEGATIVE_INTEGER) {
        found = "a number";
    } else if (object->type == MSGPACK_OBJECT_BOOLEAN) {
        found = object->via.boolean ? "true" : "false";
    } else if (object->type == MSGPACK_OBJECT_ARRAY || object->type == MSGPACK_OBJECT_MAP) {
        found = object->type == MSGPACK_OBJECT_MAP ? "a map" : "an array";
    }
    return fs_field_refuse(field, found, error);
}

static bool read_value(const fs_field *field, const msgpack_object *object, void *owner,
                       fs_error *error)
{
    int64_t number;
    fs_text text;
    if (field->type == FS_FIELD_BOOL && object->type == MSGPACK_OBJECT_BOOLEAN)
        return fs_field_set_number(field, owner, object->via.boolean, error);
    if (field->type == FS_FIELD_INT || field->type == FS_FIELD_BOOL)
        return fs_object_number(object, &number) ? fs_field_set_number(field, owner, number, error)
                                                 : refuse(field, object, error);
    return fs_object_text(object, &text) ? fs_field_set_text(field, owner, text, error)
                                         : refuse(field, object, error);
}

bool fs_decode_field(const fs_field *field, const msgpack_object *object, void *owner,
                     fs_error *error)
{
    /* By far the commonest. */
    if (field->type == FS_FIELD_INT && object->type == MSGPACK_OBJECT_POSITIVE_INTEGER &&
        object->via.u64 <= INT32_MAX && object->via.i64 >= field->min &&
        object->via.i64 <= field->max) {
        *(int32_t *)fs_field_at(field, owner) = (int32_t)object->via.i64;
        return true;
    }
    return object->type == MSGPACK_OBJECT_NIL || read_value(field, object, owner, error) ||
           fs_fail_in(error, "%s: ", field->name);
}

bool fs_decode_fields(const fs_layout *layout, const msgpack_object *map, void *owner,
                      fs_error *error)
{
    if (map->type != MSGPACK_OBJECT_MAP)
        return fs_fail(error, "expected a map");
    assert(layout->field_count <= 64);
    uint64_t seen = 0;
    fs_layout_mark_absent(layout, owner);
    for (uint32_t i = 0; i < map->via.map.size; i++) {
        const msgpack_object_kv *pair = &map->via.map.ptr[i];
        fs_text key;
        const fs_field *field =
            fs_object_text(&pair->key, &key) ? fs_layout_find(layout, key) : NULL;
        if (!field)
            continue;
        uint64_t bit = UINT64_C(1) << (field - layout->fields);
        if (seen & bit)
            return fs_fail(error, "%s: given twice", field->name);
        seen |= bit;
        if (!fs_decode_field(field, &pair->val, owner, error))
            return false;
    }
    return fs_layout_check_given(layout, owner, error);
}

static size_t child_count_of(const msgpack_object *object)
{
    return object->type == MSGPACK_OBJECT_ARRAY ? object->via.array.size
           : object->type == MSGPACK_OBJECT_MAP ? object->via.map.size
                                                : 0;
}

static const msgpack_object *child_of(const msgpack_object *object, size_t index)
{
    return object->type == MSGPACK_OBJECT_MAP ? &object->via.map.ptr[index].val
                                              : &object->via.array.ptr[index];
}

static size_t count_values(const msgpack_object *object)
{
    size_t count = 1;
    for (size_t i = 0; i < child_count_of(object); i++)
        count += count_values(child_of(object, i));
    return count;
}

static bool fill_node(const msgpack_object *object, fs_arena *arena, fs_node *node);

static bool fill_children(const msgpack_object *object, fs_arena *arena, fs_node *node)
{
    node->count = child_count_of(object);
    if (node->count > 0)
        node->children = fs_arena_alloc(arena, node->count * sizeof *node->children);
    for (size_t i = 0; i < node->count; i++) {
        fs_node *child = &node->children[i];
        if (node->kind == FS_NODE_MAP && !fs_object_text(&object->via.map.ptr[i].key, &child->key))
            return false;
        if (!fill_node(child_of(object, i), arena, child))
            return false;
    }
    return true;
}

static bool fill_node(const msgpack_object *object, fs_arena *arena, fs_node *node)
{
    if (object->type == MSGPACK_OBJECT_ARRAY || object->type == MSGPACK_OBJECT_MAP) {
        node->kind = object->type == MSGPACK_OBJECT_MAP ? FS_NODE_MAP : FS_NODE_LIST;
        return fill_children(object, arena, node);
    }
    if (object->type == MSGPACK_OBJECT_BOOLEAN) {
        node->kind = FS_NODE_BOOL;
        node->number = object->via.boolean;
        return true;
    }
    node->kind = fs_object_text(object, &node->text) ? FS_NODE_TEXT : FS_NODE_NUMBER;
    return node->kind == FS_NODE_TEXT || fs_object_number(object, &node->number);
}

static bool fill_document(const msgpack_object *value, fs_arena *arena, fs_node *document,
                          fs_error *error)
{
    if (count_values(value) > FS_DOCUMENT_VALUES_MAX)
        return fs_fail(error, "it holds more than %d values", FS_DOCUMENT_VALUES_MAX);
    return fill_node(value, arena, document) ||
           fs_fail(error, "expected only maps with text keys, lists, text and whole numbers");
}

bool fs_decode_document(fs_bytes in, fs_arena *arena, fs_node *document, fs_error *error)
{
    fs_decoder decoder = {0};
    msgpack_object value;
    *document = (fs_node){0};
    bool ok =
        fs_decode(&decoder, in, &value, error) && fill_document(&value, arena, document, error);
    fs_decoder_free(&decoder);
    return ok;
}
