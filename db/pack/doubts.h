/* What the searches for warnings share. */
#ifndef FS_PACK_DOUBTS_H
#define FS_PACK_DOUBTS_H

#include "data/problems.h"
#include "rules/rules.h"

typedef struct fs_doubts {
    const fs_rules *rules;
    const fs_node *document; /* Sorted. The rules were bound from it. */
    int32_t tick_hz;
    const fs_problems *errors;
    fs_problems *warnings;
} fs_doubts;

/* A step down from `up`, by a field's name, a row or an index. It lasts as long as its block. */
#define FS_AT_FIELD(up, name) (&(fs_path){.parent = (up), .key = fs_text_of(name)})
#define FS_AT_ROW(table, item)                                                                     \
    (&(fs_path){.parent = FS_AT_FIELD(NULL, table), .key = (item)->row.name})
#define FS_AT_ITEM(up, list, i) (&(fs_path){.parent = FS_AT_FIELD(up, list), .index = (i)})

/* Warns at the line of the path, or of as much of it as was written. A row with an error gets no
 * warning, which might only follow from that. */
void fs_doubt(const fs_doubts *doubts, const fs_path *path, const fs_error *what);

/* Each is in the doubtful_*.c of its name. For the second, the rules must have no errors. */
void fs_doubt_numbers(const fs_doubts *doubts);
void fs_doubt_clips(const fs_doubts *doubts);
void fs_doubt_skills(const fs_doubts *doubts);
void fs_doubt_loops(const fs_doubts *doubts);

#endif
