#include "data/node.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

fs_node *fs_node_add(fs_arena *arena, fs_node *parent, fs_node_kind kind, fs_text key)
{
    /* The room for children doubles, so it can only be full at a power of two. */
    if ((parent->count & (parent->count - 1)) == 0) {
        size_t capacity = parent->count ? parent->count * 2 : 1;
        fs_node *children = fs_arena_alloc(arena, capacity * sizeof *children);
        if (parent->count > 0)
            memcpy(children, parent->children, parent->count * sizeof *children);
        parent->children = children;
    }
    fs_node *child = &parent->children[parent->count++];
    *child = (fs_node){.kind = kind, .file = parent->file, .line = parent->line, .key = key};
    return child;
}

fs_node *fs_node_find(const fs_node *map, fs_text key)
{
    for (size_t i = 0; i < map->count; i++)
        if (fs_text_compare(map->children[i].key, key) == 0)
            return &map->children[i];
    return NULL;
}

fs_node *fs_node_reach(fs_arena *arena, fs_node *map, fs_text path)
{
    const char *dot = memchr(path.bytes, '.', path.size);
    fs_text key = {path.bytes, dot ? (size_t)(dot - path.bytes) : path.size};
    fs_node *child = fs_node_find(map, key);
    if (!child)
        child = fs_node_add(arena, map, FS_NODE_MAP, key);
    return dot ? fs_node_reach(arena, child, (fs_text){dot + 1, path.size - key.size - 1}) : child;
}

void fs_node_remove(fs_node *parent, fs_node *child)
{
    size_t later = --parent->count - (size_t)(child - parent->children);
    memmove(child, child + 1, later * sizeof *child);
}

static int compare_keys_then_lines(const void *left, const void *right)
{
    const fs_node *a = left;
    const fs_node *b = right;
    int order = fs_text_compare(a->key, b->key);
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

void fs_node_sort_children(fs_node *node)
{
    if (node->kind == FS_NODE_MAP && node->count > 1)
        qsort(node->children, node->count, sizeof *node->children, compare_keys_then_lines);
}

void fs_node_refuse_repeat(const fs_node *first, fs_error *error)
{
    fs_error_set(error, "\"%.*s\" is given twice", FS_QUOTE_ARGS(first->key));
    if (first->line > 0)
        fs_error_append(error, "; the first is on line %" PRIu32, first->line);
}

bool fs_node_sort(fs_node *node, fs_error *error)
{
    fs_node_sort_children(node);
    for (size_t i = 0; i < node->count; i++) {
        fs_node *child = &node->children[i];
        if (node->kind == FS_NODE_MAP && i > 0 && fs_text_compare(child[-1].key, child->key) == 0) {
            fs_node_refuse_repeat(&child[-1], error);
            return fs_node_blame(child, error);
        }
        if (!fs_node_sort(child, error))
            return false;
    }
    return true;
}

bool fs_node_blame(const fs_node *node, fs_error *error)
{
    if (node->file && node->line > 0)
        fs_error_prepend(error, "%s:%" PRIu32 ": ", node->file, node->line);
    else if (node->file)
        fs_error_prepend(error, "%s: ", node->file);
    return false;
}
