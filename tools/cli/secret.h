/* The secret that signs join tickets. It is never a flag's value, which other users could read. */
#ifndef FS_CLI_SECRET_H
#define FS_CLI_SECRET_H

#include "cli/options.h"
#include "core/core.h"

fs_option fs_option_secret_file(const char **path);

/* From the one or two lines of the file at `path`, else of the one at FORMSHIFT_SECRET_FILE, else
 * from FORMSHIFT_SECRET and FORMSHIFT_PREVIOUS_SECRET. Those that are not given are left empty.
 * They last until the program ends. */
bool fs_secret_pair_load(const char *path, fs_secret_pair *secrets, fs_error *error);
/* The one of them that signs. */
bool fs_secret_load(const char *path, fs_bytes *secret, fs_error *error);

#endif
