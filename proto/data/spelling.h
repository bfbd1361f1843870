/* Finds the name that a misspelt one was probably meant to be. */
#ifndef FS_DATA_SPELLING_H
#define FS_DATA_SPELLING_H

#include "base/error.h"

typedef struct fs_spelling {
    fs_text written;
    fs_text meant; /* Absent while no candidate is near enough. */
    int edits_max;
} fs_spelling;

fs_spelling fs_spelling_of(fs_text written);
/* Of equally near candidates, the first is kept. */
void fs_spelling_consider(fs_spelling *spelling, fs_text candidate);
/* Appends "; did you mean ...?" if there is a guess. */
void fs_spelling_append(const fs_spelling *spelling, fs_error *error);

#endif
