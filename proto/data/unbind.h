/* Turns a described struct back into a document. */
#ifndef FS_DATA_UNBIND_H
#define FS_DATA_UNBIND_H

#include "data/node.h"
#include "schema/field.h"

typedef enum fs_unbind_style {
    FS_EVERY_FIELD,
    /* Leaves out what equals its fallback, so a field added later changes no old document. */
    FS_WITHOUT_FALLBACKS,
} fs_unbind_style;

/* The document points at the value's text. */
fs_node fs_unbind(const fs_layout *layout, const void *value, fs_unbind_style style,
                  fs_arena *arena);

#endif
