#include "data/repeats.h"

/* `problems` is NULL within joined maps, whose repeats follow from the one already reported. */
static void drop_repeats(fs_node *map, const fs_path *path, fs_arena *arena, fs_problems *problems)
{
    fs_node_sort_children(map);
    size_t kept = 0;
    for (size_t next = 0; next < map->count;) {
        fs_node first = map->children[next++];
        size_t own_count = first.count;
        for (; next < map->count && fs_text_compare(map->children[next].key, first.key) == 0;
             next++) {
            const fs_node *repeat = &map->children[next];
            if (problems) {
                fs_error what;
                fs_node_refuse_repeat(&first, &what);
                fs_problems_add_once(problems, repeat->key.bytes, repeat,
                                     &(fs_path){.parent = path, .key = repeat->key}, &what);
            }
            bool are_maps = first.kind == FS_NODE_MAP && repeat->kind == FS_NODE_MAP;
            for (size_t i = 0; are_maps && i < repeat->count; i++)
                *fs_node_add(arena, &first, FS_NODE_NULL, (fs_text){0}) = repeat->children[i];
        }
        if (first.count > own_count)
            drop_repeats(&first, NULL, arena, NULL);
        map->children[kept++] = first;
    }
    map->count = kept;
}

static void settle(fs_node *node, const fs_path *path, fs_arena *arena, fs_problems *problems)
{
    for (size_t i = 0; i < node->count; i++)
        settle(&node->children[i], &(fs_path){path, node->children[i].key, i}, arena, problems);
    if (node->kind == FS_NODE_MAP)
        drop_repeats(node, path, arena, problems);
}

void fs_repeats_settle(fs_node *document, fs_arena *arena, fs_problems *problems)
{
    settle(document, NULL, arena, problems);
}
