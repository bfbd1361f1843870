/* Counts damage, kills, interrupts and time by their source, for two sets of worlds. */
#ifndef FS_REPLAY_TALLY_H
#define FS_REPLAY_TALLY_H

#include "base/name_map.h"
#include "world/world.h"

typedef enum fs_measure { FS_DAMAGE, FS_KILLS, FS_INTERRUPTS, FS_TIME_MS, FS_MEASURES } fs_measure;

typedef enum fs_source_kind {
    FS_SOURCE_FORM,
    FS_SOURCE_SKILL,
    FS_SOURCE_NPC,
    FS_SOURCE_OTHER,
    FS_SOURCE_KINDS
} fs_source_kind;

typedef struct fs_tally_row {
    /* By side. A tick is no whole number of milliseconds; the rest are exact below 2^53. */
    double amounts[2][FS_MEASURES];
} fs_tally_row;

/* Zero-initialise it. */
typedef struct fs_match_tally {
    fs_name_map rows[FS_SOURCE_KINDS]; /* Of fs_tally_row. */
    fs_arena arena;
} fs_match_tally;

/* Follows one world into one side of a tally. Give it those two, and zeros for the rest. */
typedef struct fs_scorer {
    fs_match_tally *tally;
    size_t side;
    struct fs_open_attack *attacks; /* In the order of their ids. */
    size_t attack_count;
    size_t attack_capacity;
} fs_scorer;

void fs_scorer_add_tick(fs_scorer *scorer, const fs_world *world, fs_events events);
void fs_scorer_free(fs_scorer *scorer);
void fs_tally_free(fs_match_tally *tally);

#endif
