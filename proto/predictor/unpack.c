#include "predictor/unpack.h"

enum { DEPTH_MAX = 32 };

/* What a value's first byte says: its kind, and either its number or length, or how wide that is.
 */
typedef struct marker {
    fs_node_kind kind;
    int64_t number;
    size_t width;
    bool is_signed;
} marker;

static bool read_marker(uint8_t byte, marker *read)
{
    if (byte < 0x80 || byte >= 0xe0)
        *read = (marker){.kind = FS_NODE_NUMBER, .number = byte < 0x80 ? byte : byte - 0x100};
    else if (byte < 0xa0)
        *read = (marker){.kind = byte < 0x90 ? FS_NODE_MAP : FS_NODE_LIST, .number = byte & 0x0f};
    else if (byte < 0xc0)
        *read = (marker){.kind = FS_NODE_TEXT, .number = byte & 0x1f};
    else if (byte == 0xc0)
        *read = (marker){.kind = FS_NODE_NULL};
    else if (byte == 0xc2 || byte == 0xc3)
        *read = (marker){.kind = FS_NODE_BOOL, .number = byte == 0xc3};
    else if (byte >= 0xcc && byte <= 0xd3)
        *read = (marker){.kind = FS_NODE_NUMBER,
                         .width = (size_t)1 << (byte - 0xcc) % 4,
                         .is_signed = byte >= 0xd0};
    else if (byte >= 0xd9 && byte <= 0xdb)
        *read = (marker){.kind = FS_NODE_TEXT, .width = (size_t)1 << (byte - 0xd9)};
    else if (byte >= 0xdc)
        *read =
            (marker){.kind = byte < 0xde ? FS_NODE_LIST : FS_NODE_MAP, .width = byte % 2 ? 4 : 2};
    else
        return false;
    return true;
}

static bool take_head(fs_bytes *in, marker *head)
{
    if (in->size == 0 || !read_marker(in->data[0], head) || in->size <= head->width)
        return false;
    fs_bytes_skip(in, 1);
    if (head->width == 0)
        return true;
    uint64_t bits = fs_get_big_endian(in->data, head->width);
    bool is_negative = head->is_signed && in->data[0] >= 0x80;
    fs_bytes_skip(in, head->width);
    if (is_negative)
        bits = ~bits & UINT64_MAX >> (64 - 8 * head->width);
    if (bits > INT64_MAX)
        return false;
    head->number = is_negative ? -(int64_t)bits - 1 : (int64_t)bits;
    return true;
}

static bool take_value(fs_bytes *in, int depth, fs_arena *arena, fs_node *node)
{
    marker head;
    if (depth > DEPTH_MAX || !take_head(in, &head))
        return false;
    node->kind = head.kind;
    if (head.kind != FS_NODE_TEXT && head.kind != FS_NODE_LIST && head.kind != FS_NODE_MAP) {
        node->number = head.number;
        return true;
    }
    if ((uint64_t)head.number > in->size)
        return false;
    if (head.kind == FS_NODE_TEXT) {
        node->text = (fs_text){(const char *)in->data, (size_t)head.number};
        fs_bytes_skip(in, node->text.size);
        return true;
    }
    for (int64_t i = 0; i < head.number; i++) {
        fs_node key = {0};
        if (head.kind == FS_NODE_MAP &&
            (!take_value(in, DEPTH_MAX, arena, &key) || key.kind != FS_NODE_TEXT))
            return false;
        if (!take_value(in, depth + 1, arena, fs_node_add(arena, node, FS_NODE_NULL, key.text)))
            return false;
    }
    return true;
}

bool fs_unpack(fs_bytes in, fs_arena *arena, fs_node *document)
{
    *document = (fs_node){0};
    return take_value(&in, 0, arena, document) && in.size == 0;
}
