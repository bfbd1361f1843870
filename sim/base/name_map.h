/* Finds things by name. It is a sorted array, so no choice of names can slow a look-up. */
#ifndef FS_BASE_NAME_MAP_H
#define FS_BASE_NAME_MAP_H

#include "base/text.h"

typedef struct fs_name_entry {
    fs_text name; /* Not copied: it must last as long as the entry. */
    void *value;
} fs_name_entry;

/* Zero-initialise it. */
typedef struct fs_name_map {
    fs_name_entry *entries;
    size_t count;
    size_t capacity;
} fs_name_map;

void *fs_name_map_find(const fs_name_map *map, fs_text name);
/* The name must be new. */
void fs_name_map_add(fs_name_map *map, fs_text name, void *value);
/* The name must be there. */
void fs_name_map_remove(fs_name_map *map, fs_text name);
void fs_name_map_free(fs_name_map *map);

#endif
