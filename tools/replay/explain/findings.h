/* An explanation is a list of findings. Each is a JSON object with a `tick`, a `type`, an `entity`,
 * its numbers, and the same in words: a `text` and perhaps `notes`. */
#ifndef FS_EXPLAIN_FINDINGS_H
#define FS_EXPLAIN_FINDINGS_H

#include "output/json.h"
#include "world/decisions.h"

enum { FS_FINDINGS_MAX = 2000 };

/* Adds a finding to the list, which owns it. Past the limit this gives NULL, which the rest of
 * these functions ignore. */
json_t *fs_finding_add(json_t *list, int32_t tick, const char *type, int32_t entity);
/* Sets the fields of an object that is written as for json_pack. */
void fs_finding_set(json_t *finding, const char *format, ...);
/* Replaces its text. */
void fs_finding_say(json_t *finding, const char *format, ...) FS_PRINTF(2);
void fs_finding_note(json_t *finding, const char *format, ...) FS_PRINTF(2);

/* 0, or "", if it has no such field. */
int32_t fs_finding_number(const json_t *finding, const char *field);
const char *fs_finding_text(const json_t *finding, const char *field);
bool fs_finding_is(const json_t *finding, const char *type);

void fs_findings_print(const json_t *list, bool is_json, FILE *out);

#endif
