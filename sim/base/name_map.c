#include "base/name_map.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Leaves in `index` where the name is, or where it belongs. */
static bool locate(const fs_name_map *map, fs_text name, size_t *index)
{
    size_t low = 0;
    size_t high = map->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int order = fs_text_compare(map->entries[middle].name, name);
        if (order == 0) {
            *index = middle;
            return true;
        }
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *index = low;
    return false;
}

void *fs_name_map_find(const fs_name_map *map, fs_text name)
{
    size_t index;
    return locate(map, name, &index) ? map->entries[index].value : NULL;
}

void fs_name_map_add(fs_name_map *map, fs_text name, void *value)
{
    size_t index;
    bool found = locate(map, name, &index);
    assert(!found);
    map->entries = fs_grow(map->entries, &map->capacity, map->count + 1, sizeof *map->entries);
    fs_name_entry *entry = map->entries + index;
    memmove(entry + 1, entry, (map->count++ - index) * sizeof *entry);
    *entry = (fs_name_entry){name, value};
}

void fs_name_map_remove(fs_name_map *map, fs_text name)
{
    size_t index;
    bool found = locate(map, name, &index);
    assert(found);
    fs_name_entry *entry = map->entries + index;
    memmove(entry, entry + 1, (--map->count - index) * sizeof *entry);
}

void fs_name_map_free(fs_name_map *map)
{
    free(map->entries);
    *map = (fs_name_map){0};
}
