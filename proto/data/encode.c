#include "data/encode.h"

static int append(void *buffer, const char *data, size_t size)
{
    fs_buffer_append(buffer, data, size);
    return 0;
}

#define PACKER(out) (&(msgpack_packer){out, append})

void fs_encode_nil(fs_buffer *out)
{
    msgpack_pack_nil(PACKER(out));
}

void fs_encode_bool(fs_buffer *out, bool value)
{
    if (value)
        msgpack_pack_true(PACKER(out));
    else
        msgpack_pack_false(PACKER(out));
}

void fs_encode_int(fs_buffer *out, int64_t value)
{
    msgpack_pack_int64(PACKER(out), value);
}

void fs_encode_text(fs_buffer *out, fs_text text)
{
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
