/* Files for one test, in a temporary folder that is removed when its process exits. */
#ifndef FS_SUPPORT_SCRATCH_H
#define FS_SUPPORT_SCRATCH_H

#include <stddef.h>

/* Where `name` would be; nothing is made there. Paths last as long as the process. */
const char *scratch_path(const char *name);

/* Writes the file, making its parent folders, and gives its path. */
const char *scratch_write(const char *name, const char *text);
const char *scratch_write_bytes(const char *name, const void *bytes, size_t size);

#endif
