/* Prints a tally's two sides beside each other, as "recorded" and "what if". */
#ifndef FS_REPLAY_TALLY_TABLE_H
#define FS_REPLAY_TALLY_TABLE_H

#include "output/json.h"
#include "replay/tally.h"

void fs_tally_print(const fs_match_tally *tally, FILE *out);
/* Each measure's total, and `sources`, which has the same for each row. */
json_t *fs_tally_json(const fs_match_tally *tally);

#endif
