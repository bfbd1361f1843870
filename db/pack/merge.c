#include "pack/merge.h"

#include <inttypes.h>

/* `conflict` is NULL if `other` may replace things. */
static bool merge(fs_arena *arena, fs_node *base, const fs_node *other, fs_error *conflict)
{
    if (base->kind != FS_NODE_MAP || other->kind != FS_NODE_MAP) {
        if (conflict) {
            fs_error_set(conflict, "\"%.*s\" is given at %s:%" PRIu32 " too",
                         FS_QUOTE_ARGS(other->key), base->file, base->line);
            return fs_node_blame(other, conflict);
        }
        *base = *other;
        return true;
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
        if (order == 0 && !merge(arena, &next, &other->children[o++], conflict))
            return false;
        if (order != 0 || next.kind != FS_NODE_NULL)
            *fs_node_add(arena, &merged, next.kind, next.key) = next;
    }
    *base = merged;
    return true;
}

void fs_merge_over(fs_arena *arena, fs_node *base, const fs_node *overlay)
{
    merge(arena, base, overlay, NULL);
}

bool fs_merge_beside(fs_arena *arena, fs_node *base, const fs_node *sibling, fs_error *error)
{
    return merge(arena, base, sibling, error);
}
