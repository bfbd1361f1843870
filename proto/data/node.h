/* A document of maps, lists and scalars that remembers where each part was written. Packs, SQL
 * rows and recorded rules all become one, so they share one set of checks. */
#ifndef FS_DATA_NODE_H
#define FS_DATA_NODE_H

#include "base/error.h"

typedef enum fs_node_kind {
    FS_NODE_NULL,
    FS_NODE_BOOL,
    FS_NODE_NUMBER,
    FS_NODE_TEXT,
    FS_NODE_LIST,
    FS_NODE_MAP,
} fs_node_kind;

/* All of a document lives in one arena. */
typedef struct fs_node {
    fs_node_kind kind;
    uint32_t line;    /* From 1, or 0 if the source has no lines. */
    const char *file; /* NULL if unknown. */
    fs_text key;      /* Its name in the map that holds it. */
    int64_t number;
    bool is_fraction;  /* Its number counts FS_FRACTION_PARTS, and people see it as a decimal. */
    fs_text text;      /* Absent for a value left blank. */
    const char *fault; /* Why the value could not be read, for binding to report. */
    struct fs_node *children;
    size_t count;
} fs_node;

/* Adds a child that takes its parent's place in the source. Earlier children may move. */
fs_node *fs_node_add(fs_arena *arena, fs_node *parent, fs_node_kind kind, fs_text key);
fs_node *fs_node_find(const fs_node *map, fs_text key);
/* Follows a path such as "attack.damage", adding maps for whatever is not there. */
fs_node *fs_node_reach(fs_arena *arena, fs_node *map, fs_text path);
void fs_node_remove(fs_node *parent, fs_node *child);

/* Sorts one map by key, and equal keys by line. */
void fs_node_sort_children(fs_node *node);
/* Says that the key of `first` is given again. */
void fs_node_refuse_repeat(const fs_node *first, fs_error *error);
/* Sorts every map in the document by key, and fails on a repeated one. */
bool fs_node_sort(fs_node *node, fs_error *error);

/* Puts "file:line: " before the error's message, and is false. */
bool fs_node_blame(const fs_node *node, fs_error *error);

#endif
