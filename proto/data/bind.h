/* Fills a described struct from a document, checking every field. */
#ifndef FS_DATA_BIND_H
#define FS_DATA_BIND_H

#include "data/node.h"
#include "schema/field.h"

/* Sorts `document`. `value` must be zeroed; its text and lists go in `arena`. An error names the
 * file, the line and the field, and what was expected. */
bool fs_bind(const fs_layout *layout, fs_node *document, void *value, fs_arena *arena,
             fs_error *error);

#endif
