/* The reference for programs, from which the SDKs' types are generated. */
#ifndef FS_OUTPUT_REFERENCE_JSON_H
#define FS_OUTPUT_REFERENCE_JSON_H

#include <jansson.h>

/* `commands`, `events`, `rows`, `messages` and `rules` are lists of layouts, and `stamp` is one.
 * `errors` has each `code` and its `doc`.
 *
 * A layout has `name`, `doc`, `audience` (all, owner or nobody), `director_only`,
 * `presentation` and `fields`.
 * A field has `name`, `doc`, `audience`, `required`, `kind`, and may have `choices`. In the rules,
 * a kind may also be group, list or table, with the name of a layout in `of`. */
json_t *fs_reference_json(void);

#endif
