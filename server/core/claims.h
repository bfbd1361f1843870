/* Moves fields to and from JSON, allowing for the ways that backends' languages write it. */
#ifndef FS_CORE_CLAIMS_H
#define FS_CORE_CLAIMS_H

#include <jansson.h>

#include "schema/field.h"

/* NULL if it is left out or null. */
json_t *fs_claim_get(const json_t *object, const char *name);
/* Lua and PHP cannot tell an empty list from an empty map. */
bool fs_claim_is_empty(const json_t *value);
/* Absent unless it is a string. */
fs_text fs_claim_text(const json_t *value);
/* Such as "a list", for a message about what was found. */
const char *fs_claim_kind(const json_t *value);

/* Leaves an optional field as it is if `value` is NULL. An error starts with the field's name. NAME
 * and TEXT keep pointing into `value`. */
bool fs_claim_read(const fs_field *field, const json_t *value, void *owner, fs_error *error);
/* The field's value as JSON. */
json_t *fs_claim_of(const fs_field *field, const void *owner);

#endif
