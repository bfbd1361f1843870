/* Reads a pack's file as UTF-8, however an editor or a spreadsheet saved it. */
#ifndef FS_PACK_ENCODING_H
#define FS_PACK_ENCODING_H

#include "base/buffer.h"

/* Takes UTF-8 and UTF-16, with or without a byte order mark, and GBK. `text` must be empty. */
bool fs_file_read_text(const char *path, fs_buffer *text, fs_error *error);

#endif
