/* Writes a document as YAML that reads back the same. */
#ifndef FS_PACK_YAML_WRITER_H
#define FS_PACK_YAML_WRITER_H

#include <stdio.h>

#include "data/node.h"

/* False if writing fails, or if some text is not UTF-8. */
bool fs_yaml_write(const fs_node *document, FILE *out);

#endif
