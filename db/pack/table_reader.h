/* A CSV or TSV file, which holds the table or the settings that it is named after. */
#ifndef FS_PACK_TABLE_READER_H
#define FS_PACK_TABLE_READER_H

#include "data/node.h"

bool fs_is_table_file(const char *path);

/* Gives a sorted document. `path` must last as long as it does. */
bool fs_table_read_file(const char *path, fs_arena *arena, fs_node *document, fs_error *error);

#endif
