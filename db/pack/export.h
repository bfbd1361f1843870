/* Writes rules as a pack's folder, which loads as the same revision. */
#ifndef FS_PACK_EXPORT_H
#define FS_PACK_EXPORT_H

#include "rules/rules.h"

/* Writes pack.yaml, and a YAML or CSV file for each table that has rows. The folder must be new,
 * empty or an earlier export, which is replaced. */
bool fs_pack_export(const fs_rules *rules, const char *folder, bool is_csv, fs_error *error);

#endif
