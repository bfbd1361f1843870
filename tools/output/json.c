#include "output/json.h"

#include "schema/limits.h"

json_t *fs_json_text(fs_text text)
{
    if (fs_text_is_clean(text))
        return json_stringn_nocheck(text.bytes ? text.bytes : "", text.size);
    fs_error cleaned;
    fs_error_set(&cleaned, "%.*s", FS_TEXT_ARGS(text));
    return json_string(cleaned.message);
}

json_t *fs_json_of_node(const fs_node *node)
{
    switch (node->kind) {
    case FS_NODE_NULL:
        return json_null();
    case FS_NODE_BOOL:
        return json_boolean(node->number);
    case FS_NODE_NUMBER:
        return node->is_fraction ? json_real((double)node->number / FS_FRACTION_PARTS)
                                 : json_integer(node->number);
    case FS_NODE_TEXT:
        return fs_json_text(node->text);
    case FS_NODE_LIST:
    case FS_NODE_MAP:
        break;
    }
    json_t *value = node->kind == FS_NODE_MAP ? json_object() : json_array();
    for (size_t i = 0; i < node->count; i++) {
        const fs_node *child = &node->children[i];
        if (node->kind == FS_NODE_MAP)
            json_object_setn_new(value, child->key.bytes, child->key.size, fs_json_of_node(child));
        else
            json_array_append_new(value, fs_json_of_node(child));
    }
    return value;
}

void fs_json_print_line(json_t *value, FILE *out)
{
    json_dumpf(value, out, JSON_COMPACT | JSON_REAL_PRECISION(10));
    fputc('\n', out);
    json_decref(value);
}
