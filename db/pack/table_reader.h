/* A CSV or TSV file, which holds the table or the settings that it is named after. */
#ifndef FS_PACK_TABLE_READER_H
#define FS_PACK_TABLE_READER_H

#include "data/problems.h"

bool fs_is_table_file(const char *path);

/* Gives an unsorted document. `path` must last as long as it does. A bad row is left out and added
 * to `problems`; the error is for a file that is bad as a whole. */
bool fs_table_read_file(const char *path, fs_arena *arena, fs_node *document, fs_problems *problems,
                        fs_error *error);

#endif
