/* The rule fields as a JSON Schema, for editors. */
#ifndef FS_OUTPUT_PACK_SCHEMA_H
#define FS_OUTPUT_PACK_SCHEMA_H

#include <jansson.h>

/* It describes one file of a pack. The caller frees it. */
json_t *fs_pack_schema(void);

#endif
