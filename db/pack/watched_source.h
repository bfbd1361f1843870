/* A pack's files, and whether they have been saved since they were read. It polls, because editors
 * save by renaming and containers mount folders in ways that change notifications miss. */
#ifndef FS_PACK_WATCHED_SOURCE_H
#define FS_PACK_WATCHED_SOURCE_H

#include "record/revision.h"

/* Set the name, and zero the rest. Free `paths` afterwards. */
typedef struct fs_watched_source {
    const char *name;
    fs_buffer paths;
    uint64_t stamp_when_read;
    uint64_t last_stamp;
} fs_watched_source;

/* Whether it is a file or a folder, and no built-in name. */
bool fs_pack_is_path(const char *source);

/* True if it was never read, or has changed and then stayed the same since the last call: a file
 * that is half written may well be a valid pack. */
bool fs_watched_source_is_due(fs_watched_source *source);
bool fs_watched_source_load(fs_watched_source *source, fs_pack *pack, fs_error *error);

#endif
