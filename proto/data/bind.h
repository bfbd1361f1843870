/* Fills a described struct from a document, checking every field. */
#ifndef FS_DATA_BIND_H
#define FS_DATA_BIND_H

#include "data/problems.h"
#include "schema/field.h"

/* Sorts `document`. `value` must be zeroed; its text and lists go in `arena`. The error is the
 * first problem: it names the file, the line and the field, and what was expected. */
bool fs_bind(const fs_layout *layout, fs_node *document, void *value, fs_arena *arena,
             fs_error *error);

/* The same for a document that is already sorted, adding every problem. If there are any, `value`
 * can be read but not played by: a bad field has its fallback, and a bad struct is zero. */
void fs_bind_reporting(const fs_layout *layout, const fs_node *document, void *value,
                       fs_arena *arena, fs_problems *problems);

#endif
