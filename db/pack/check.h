/* Everything that is wrong or doubtful in a pack. */
#ifndef FS_PACK_CHECK_H
#define FS_PACK_CHECK_H

#include "data/problems.h"

typedef struct fs_check {
    const char *source;
    const char *const *settings;
    size_t setting_count;
    int32_t tick_hz;
} fs_check;

/* False if the source cannot be read at all; the one error then says why. */
bool fs_pack_check(const fs_check *check, fs_problems *errors, fs_problems *warnings);

#endif
