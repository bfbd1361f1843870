/* What the records of a match hold. */
#ifndef FS_RECORD_PAYLOADS_H
#define FS_RECORD_PAYLOADS_H

#include "data/decode.h"
#include "record/evidence.h"
#include "world/world.h"

enum { FS_MATCH_ID_CHARS = 36, FS_CHECKSUM_CHARS = 16 };

/* Commands and evidence. Whoever records a match must keep each tick within it. */
enum { FS_TICK_ITEMS_MAX = 262144 };

/* A start record: a map. 64-bit numbers are text. */
#define FS_MATCH_START_FIELDS(FIELD)                                                               \
    FIELD(TEXT, id, .required = true)                                                              \
    FIELD(TEXT, room, .required = true)                                                            \
    FIELD(TEXT, started_at, .required = true)                                                      \
    FIELD(NAME, pack, .required = true)                                                            \
    FIELD(NAME, map, .required = true)                                                             \
    FIELD(TEXT, revision, .required = true)                                                        \
    FIELD(TEXT, seed, .required = true)                                                            \
    FIELD(INT, rules_version, .required = true, .min = 1, .max = INT32_MAX)                        \
    FIELD(INT, tick_hz, .required = true, .min = 1, .max = FS_TICK_HZ_MAX)                         \
    FIELD(INT, entities_max, .required = true, .max = FS_ENTITIES_MAX)                             \
    FIELD(INT, attacks_max, .required = true, .max = FS_ATTACKS_MAX)                               \
    FIELD(INT, rows_max, .required = true, .max = FS_ROWS_MAX)                                     \
    FIELD(INT, recorder_version, .min = 1, .max = INT32_MAX, .doc = "The newest rules it knew.")   \
    FIELD(BOOL, live, .doc = "Its room reloads when the pack changes.")                            \
    FIELD(INT, room_size, .min = 1, .max = INT32_MAX, .doc = "Its room's own limit of players.")

/* An end record: a map. */
#define FS_MATCH_END_FIELDS(FIELD)                                                                 \
    FIELD(INT, ticks, .required = true, .max = FS_TICK_MAX)                                        \
    FIELD(TEXT, checksum, .required = true)                                                        \
    FIELD(TEXT, result, FS_PATH)

typedef struct fs_match_start {
    FS_MATCH_START_FIELDS(FS_DECLARE)
} fs_match_start;

typedef struct fs_match_end {
    FS_MATCH_END_FIELDS(FS_DECLARE)
} fs_match_end;

const fs_layout *fs_match_start_layout(void);
const fs_layout *fs_match_end_layout(void);

typedef struct fs_checksum_text {
    char text[FS_CHECKSUM_CHARS + 1];
} fs_checksum_text;

fs_checksum_text fs_checksum_text_of(uint64_t checksum);

/* A recorded command: [2 * kind + by_player, entity, seq, arguments...], with nil for one that is
 * absent, and none of those at the end. */
void fs_command_encode(fs_buffer *out, const fs_command *command);
bool fs_command_decode(const msgpack_object *array, fs_command *command, fs_error *error);

/* In a record, a player's `seq` counts from its entity's last one as the tick begins. That makes
 * nearly all of them 1, which saves an eighth of a match's size. */
int32_t fs_command_recorded_seq(const fs_command *command, const fs_world *world);
/* Appends the output of fs_command_encode, with another `seq`. */
void fs_command_copy_with_seq(fs_buffer *out, fs_bytes encoded, int32_t seq);
void fs_command_restore_seq(fs_command *command, const fs_world *world);

/* Recorded evidence: [-1 - kind, entity, values...]. */
void fs_evidence_encode(fs_buffer *out, const fs_evidence *evidence);

/* What a recorded tick holds. Zero-initialise it. */
typedef struct fs_tick_payload {
    uint32_t checksum;
    fs_command *commands;
    size_t command_count;
    size_t command_capacity;
    fs_evidence *evidence;
    size_t evidence_count;
    size_t evidence_capacity;
} fs_tick_payload;

void fs_tick_payload_free(fs_tick_payload *tick);
/* From [checksum, commands and evidence...]. Its text points into the array's bytes. Evidence that
 * is newer than this program is skipped. */
bool fs_tick_payload_decode(const msgpack_object *array, fs_tick_payload *tick, fs_error *error);

#endif
