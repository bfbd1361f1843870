/* Finds the rows that --set adds to a pack, which a misspelt name does as readily as a new one. */
#ifndef FS_PACK_NEW_ROWS_H
#define FS_PACK_NEW_ROWS_H

#include "data/problems.h"

/* The `file` of whatever a setting wrote. */
#define FS_SETTINGS_FILE "--set"

/* Warns of each row that settings added to `before` and no rule names, or that they remove though
 * it is not there. True if one of those is spelt nearly as a row of `before` is. */
bool fs_new_rows_report(const fs_node *before, const fs_node *after, fs_problems *warnings);

#endif
