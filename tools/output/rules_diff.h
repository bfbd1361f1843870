/* What differs between two sets of rules, field by field. */
#ifndef FS_OUTPUT_RULES_DIFF_H
#define FS_OUTPUT_RULES_DIFF_H

#include "output/json.h"
#include "rules/rules.h"

/* One line a difference. A row or an item that only one side has is one difference. Returns how
 * many. */
size_t fs_rules_diff_print(const fs_rules *from, const fs_rules *to, bool is_json, FILE *out);
/* The same, as an array. */
json_t *fs_rules_diff_json(const fs_rules *from, const fs_rules *to);

#endif
