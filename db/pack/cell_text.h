/* Text in a spreadsheet's cell. An apostrophe before it keeps it from meaning anything else. */
#ifndef FS_PACK_CELL_TEXT_H
#define FS_PACK_CELL_TEXT_H

#include "base/buffer.h"

fs_text fs_cell_trim(fs_text text);

/* Whether `text` is `word`, apart from case, spaces, '_' and '-'. */
bool fs_cell_says(fs_text text, const char *word);
/* `words` ends with NULL. */
bool fs_cell_says_any(fs_text text, const char *const *words);

/* Such as #REF!, which a failed formula leaves. */
bool fs_cell_is_error(fs_text cell);
/* What a row of sums is called. */
bool fs_cell_is_total(fs_text cell);

fs_text fs_cell_unguard(fs_text cell);
/* Appends `text` so that both a spreadsheet and the table reader take it as just that text. */
void fs_cell_guard(fs_text text, bool is_row_name, fs_buffer *cell);

#endif
