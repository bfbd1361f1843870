/* The secret that signs join tickets. It is never a flag's value, which other users could read. */
#ifndef FS_CLI_SECRET_H
#define FS_CLI_SECRET_H

#include "base/buffer.h"
#include "cli/options.h"

fs_option fs_option_secret_file(const char **path);

/* From the file at `path`, else the one at FORMSHIFT_SECRET_FILE, else FORMSHIFT_SECRET. It is
 * left empty if there is none. It lasts until the program ends. */
bool fs_secret_load(const char *path, fs_bytes *secret, fs_error *error);

#endif
