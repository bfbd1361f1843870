/* The manual's reference page, made from the same tables that the program runs on. */
#ifndef FS_OUTPUT_REFERENCE_H
#define FS_OUTPUT_REFERENCE_H

#include <stdio.h>

/* As Markdown. */
void fs_reference_print(FILE *out);

#endif
