#include "data/encode.h"

static int append(void *buffer, const char *data, size_t size)
{
    fs_buffer_append(buffer, data, size);
    return 0;
}

#define PACKER(out) (&(msgpack_packer){out, append})

/* msgpack-c's packer makes a call for each value, so the common forms are written here. */
static inline void put(fs_buffer *out, uint8_t tag, size_t width, uint64_t value)
{
    uint8_t *at = fs_buffer_extend(out, 1 + width);
    at[0] = tag;
    fs_put_big_endian(at + 1, width, value);
}

void fs_encode_nil(fs_buffer *out)
{
    put(out, 0xc0, 0, 0);
}

void fs_encode_bool(fs_buffer *out, bool value)
{
    put(out, value ? 0xc3 : 0xc2, 0, 0);
}

void fs_encode_int(fs_buffer *out, int64_t value)
{
    if (value >= -32 && value <= INT8_MAX)
        put(out, (uint8_t)value, 0, 0);
    else if (value >= INT8_MIN && value <= UINT8_MAX)
        put(out, value < 0 ? 0xd0 : 0xcc, 1, (uint64_t)value);
    else if (value >= INT16_MIN && value <= UINT16_MAX)
        put(out, value < 0 ? 0xd1 : 0xcd, 2, (uint64_t)value);
    else if (value >= INT32_MIN && value <= UINT32_MAX)
        put(out, value < 0 ? 0xd2 : 0xce, 4, (uint64_t)value);
    else
        put(out, value < 0 ? 0xd3 : 0xcf, 8, (uint64_t)value);
}

void fs_encode_text(fs_buffer *out, fs_text text)
{
    if (text.size < 32)
        put(out, (uint8_t)(0xa0 | text.size), 0, 0);
    else
        msgpack_pack_str(PACKER(out), text.size);
    fs_buffer_append(out, text.bytes, text.size);
}

void fs_encode_string(fs_buffer *out, const char *string)
{
    fs_encode_text(out, fs_text_of(string));
}

void fs_encode_binary(fs_buffer *out, fs_bytes bytes)
{
    msgpack_pack_bin(PACKER(out), bytes.size);
    fs_buffer_append(out, bytes.data, bytes.size);
}

void fs_encode_array(fs_buffer *out, size_t count)
{
    if (count < 16)
        put(out, (uint8_t)(0x90 | count), 0, 0);
    else
        msgpack_pack_array(PACKER(out), count);
}

void fs_encode_map(fs_buffer *out, size_t count)
{
    msgpack_pack_map(PACKER(out), count);
}

void fs_encode_object(fs_buffer *out, const msgpack_object *object)
{
    msgpack_pack_object(PACKER(out), *object);
}

void fs_encode_node(fs_buffer *out, const fs_node *node)
{
    switch (node->kind) {
    case FS_NODE_NULL:
        fs_encode_nil(out);
        break;
    case FS_NODE_BOOL:
        fs_encode_bool(out, node->number != 0);
        break;
    case FS_NODE_NUMBER:
        fs_encode_int(out, node->number);
        break;
    case FS_NODE_TEXT:
        fs_encode_text(out, node->text);
        break;
    case FS_NODE_LIST:
        fs_encode_array(out, node->count);
        break;
    case FS_NODE_MAP:
        fs_encode_map(out, node->count);
        break;
    }
    for (size_t i = 0; i < node->count; i++) {
        if (node->kind == FS_NODE_MAP)
            fs_encode_text(out, node->children[i].key);
        fs_encode_node(out, &node->children[i]);
    }
}

void fs_encode_field(fs_buffer *out, const fs_field *field, const void *owner)
{
    if (field->type == FS_FIELD_INT)
        fs_encode_int(out, fs_field_number(field, owner));
    else if (field->type == FS_FIELD_BOOL)
        fs_encode_bool(out, fs_field_number(field, owner) != 0);
    else
        fs_encode_text(out, fs_field_text(field, owner));
}

void fs_encode_fields(fs_buffer *out, const fs_layout *layout, const void *owner,
                      size_t extra_count)
{
    size_t count = extra_count;
    for (size_t i = 0; i < layout->field_count; i++)
        count += fs_field_is_given(&layout->fields[i], owner);
    fs_encode_map(out, count);
    for (size_t i = 0; i < layout->field_count; i++) {
        if (fs_field_is_given(&layout->fields[i], owner)) {
            fs_encode_string(out, layout->fields[i].name);
            fs_encode_field(out, &layout->fields[i], owner);
        }
    }
}
