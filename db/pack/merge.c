#include "pack/merge.h"

#include <inttypes.h>

/* `conflicts` is NULL if `other` may replace things. */
static void merge(fs_arena *arena, fs_node *base, const fs_node *other, const fs_path *path,
                  fs_problems *conflicts)
{
    if (base->kind != FS_NODE_MAP || other->kind != FS_NODE_MAP) {
        if (!conflicts) {
            *base = *other;
            return;
        }
        fs_error what;
        fs_error_set(&what, "\"%.*s\" is given at %s:%" PRIu32 " too", FS_QUOTE_ARGS(other->key),
                     base->file, base->line);
        fs_problems_add(conflicts, other, path, &what);
        return;
    }
    /* A fault of the whole map is blamed on the last file that touched it. */
    fs_node merged = {
        .kind = FS_NODE_MAP, .key = base->key, .file = other->file, .line = other->line};
    size_t b = 0;
    size_t o = 0;
    while (b < base->count || o < other->count) {
        int order = b == base->count ? 1 : -1;
        if (b < base->count && o < other->count)
            order = fs_text_compare(base->children[b].key, other->children[o].key);
        fs_node next = order <= 0 ? base->children[b++] : other->children[o++];
        if (order == 0)
            merge(arena, &next, &other->children[o++], &(fs_path){.parent = path, .key = next.key},
                  conflicts);
        if (order != 0 || conflicts || next.kind != FS_NODE_NULL)
            *fs_node_add(arena, &merged, next.kind, next.key) = next;
    }
    *base = merged;
}

void fs_merge_over(fs_arena *arena, fs_node *base, const fs_node *overlay)
{
    merge(arena, base, overlay, NULL, NULL);
}

void fs_merge_beside(fs_arena *arena, fs_node *base, const fs_node *sibling, fs_problems *problems)
{
    merge(arena, base, sibling, NULL, problems);
}
