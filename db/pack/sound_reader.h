/* A pack's sound.txt, whose lines of `id<TAB>path` are rows of `sounds`. */
#ifndef FS_PACK_SOUND_READER_H
#define FS_PACK_SOUND_READER_H

#include "data/node.h"

/* By the last part of the path, in any case. */
bool fs_is_sound_file(const char *path);

/* Gives an unsorted document that holds only `sounds`. `path` must last as long as it does. */
bool fs_sound_read_file(const char *path, fs_arena *arena, fs_node *document, fs_error *error);

#endif
