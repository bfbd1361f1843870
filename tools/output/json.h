/* JSON on a stream, through jansson. */
#ifndef FS_OUTPUT_JSON_H
#define FS_OUTPUT_JSON_H

#include <jansson.h>
#include <stdio.h>

#include "data/node.h"

/* Text that is not clean has its bad bytes replaced. */
json_t *fs_json_text(fs_text text);
json_t *fs_json_of_node(const fs_node *node);

/* Prints the value on one line, and frees it. */
void fs_json_print_line(json_t *value, FILE *out);

#endif
