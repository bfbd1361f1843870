#include "pack/doubts.h"

#include <stdlib.h>

static int compare_key_to_node(const void *key, const void *node)
{
    return fs_text_compare(*(const fs_text *)key, ((const fs_node *)node)->key);
}

/* NULL if the path was not written. `nearest` is then left at the last part that was. */
static const fs_node *follow(const fs_path *path, const fs_node **nearest)
{
    if (!path)
        return *nearest;
    const fs_node *parent = follow(path->parent, nearest);
    const fs_node *node = NULL;
    if (parent && parent->kind == FS_NODE_LIST && path->index < parent->count)
        node = &parent->children[path->index];
    else if (parent && parent->kind == FS_NODE_MAP && parent->count > 0)
        node =
            bsearch(&path->key, parent->children, parent->count, sizeof *node, compare_key_to_node);
    if (node)
        *nearest = node;
    return node;
}

static bool row_has_error(const fs_problems *errors, const fs_path *path)
{
    while (path->parent && path->parent->parent)
        path = path->parent;
    fs_error row = {{0}};
    fs_path_append(path, &row);
    size_t size = strlen(row.message);
    for (size_t i = 0; i < errors->listed_count; i++) {
        const char *field = errors->listed[i].field;
        if (strncmp(field, row.message, size) == 0 && strchr(".[", field[size]))
            return true;
    }
    return false;
}

void fs_doubt(const fs_doubts *doubts, const fs_path *path, const fs_error *what)
{
    const fs_node *node = doubts->document;
    follow(path, &node);
    if (!row_has_error(doubts->errors, path))
        fs_problems_add_once(doubts->warnings, node->text.bytes, node, path, what);
}
