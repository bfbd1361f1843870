/* Matches as one plain stream, which a driver can read with no library. A number is 8 bytes,
 * big-endian. Text is its size plus 1, or 0 if it is absent, and then its bytes. */
#ifndef FS_TESTS_MACHINES_TAPE_H
#define FS_TESTS_MACHINES_TAPE_H

#include "base/buffer.h"
#include "world/world.h"

/* Each item is its kind, and then what is said here. */
typedef enum tape_item {
    TAPE_RULES,    /* A revision's hash and encoding. */
    TAPE_MATCH,    /* A name, then a def. */
    TAPE_TICK,     /* A count and commands, the checksum after them, a count and events' hashes. */
    TAPE_SNAPSHOT, /* Its bytes, as text. */
} tape_item;

void tape_put_number(fs_buffer *tape, uint64_t number);
void tape_put_text(fs_buffer *tape, fs_text text);
void tape_put_bytes(fs_buffer *tape, fs_bytes bytes);
void tape_put_def(fs_buffer *tape, const fs_world_def *def);
void tape_put_command(fs_buffer *tape, const fs_command *command);

/* What these give points into the tape. They exit if it is cut short. */
uint64_t tape_take_number(fs_bytes *tape);
fs_text tape_take_text(fs_bytes *tape);
fs_bytes tape_take_bytes(fs_bytes *tape);
/* `def` must be able to find its rules. */
void tape_take_def(fs_bytes *tape, fs_world_def *def);
fs_command tape_take_command(fs_bytes *tape);

/* Of its type, its entity and every field. */
uint64_t tape_hash_of_event(const fs_event *event);

/* What a tape holds. Its writer and its reader must come to the same. */
typedef struct tape_totals {
    size_t matches;
    size_t ticks;
    size_t snapshots;
    size_t events;
    uint64_t events_hash;
} tape_totals;

void tape_totals_add_tick(tape_totals *totals, fs_events events);
void tape_totals_print(const tape_totals *totals);

#endif
