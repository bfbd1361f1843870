/* The formshift simulation, inside your own program: no server, socket or clock. The same rules,
 * seed and commands give the same events and checksum as the server does, on any machine.
 *
 * Use each fs_sim from one thread at a time. Any threads may share an fs_sim_rules. Lengths are
 * millimetres, and angles hundredths of a degree. Text is UTF-8 with no control characters. What
 * you pass in is copied. Running out of memory aborts the program.
 */
#ifndef FORMSHIFT_SIM_H
#define FORMSHIFT_SIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A call that takes one fills it when it fails, by returning NULL, false or 0. It may be NULL. */
typedef struct fs_sim_error {
    char message[1024];
} fs_sim_error;

/* Rules */

typedef struct fs_sim_rules fs_sim_rules;

/* `pack` is a built-in name, a file or a folder. `settings`, such as "forms.wolf.attack.damage=30",
 * end with NULL, or are NULL. */
fs_sim_rules *fs_sim_rules_load(const char *pack, const char *const *settings, fs_sim_error *error);
/* Worlds that use them carry on. NULL is allowed. */
void fs_sim_rules_destroy(fs_sim_rules *rules);

/* A world */

typedef struct fs_sim fs_sim;

/* Start from fs_sim_def_default. */
typedef struct fs_sim_def {
    size_t size;               /* Tells a later library which fields this program knows. */
    const fs_sim_rules *rules; /* Required. */
    const char *map;           /* NULL for the pack's default. */
    uint64_t seed;             /* 1 */
    int32_t tick_hz;           /* 60 */
    int32_t rules_version; /* 0 for the newest. Name one to keep its results in later releases. */
} fs_sim_def;

static inline fs_sim_def fs_sim_def_default(void)
{
    fs_sim_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.seed = 1;
    def.tick_hz = 60;
    return def;
}

fs_sim *fs_sim_create(const fs_sim_def *def, fs_sim_error *error);
/* NULL is allowed. */
void fs_sim_destroy(fs_sim *sim);

/* Runs one tick with the commands that are queued. False, and nothing runs, once the match has
 * ended. */
bool fs_sim_step(fs_sim *sim);
/* How many ticks have run, which is also the number of the next. */
int32_t fs_sim_ticks(const fs_sim *sim);
/* Of the gameplay in all of those ticks. */
uint64_t fs_sim_checksum(const fs_sim *sim);

/* Commands. They have a director's rights, and apply in order in the next step. One that is well
 * formed but that the rules refuse is queued all the same, and an event tells of the refusal. */

/* Set `text` for text or a choice, and otherwise `number`: 1 or 0 for a boolean. A list of them
 * ends with a NULL name, or is NULL. Programs make arrays of these, so this struct will never
 * grow. */
typedef struct fs_sim_argument {
    const char *name;
    const char *text;
    int64_t number;
} fs_sim_argument;

/* Queues a `spawn`, and returns the id that the entity will have. */
int32_t fs_sim_spawn(fs_sim *sim, const fs_sim_argument *arguments, fs_sim_error *error);
/* Any other command of the reference but `reload`, for an entity, or with 0 for the room. */
bool fs_sim_queue(fs_sim *sim, const char *command, int32_t entity,
                  const fs_sim_argument *arguments, fs_sim_error *error);

/* Events and entities. What is given by pointer lasts until the next step. A field that does not
 * exist, or is of the other kind, reads as 0 or as empty text. A boolean is the number 1 or 0. */

typedef struct fs_sim_event fs_sim_event;

/* Those of the last step, in order. Count `index` up from 0 until it gives NULL. */
const fs_sim_event *fs_sim_event_at(const fs_sim *sim, size_t index);
const char *fs_sim_event_type(const fs_sim_event *event);
int32_t fs_sim_event_tick(const fs_sim_event *event);
int32_t fs_sim_event_entity(const fs_sim_event *event);
int64_t fs_sim_event_number(const fs_sim_event *event, const char *field);
const char *fs_sim_event_text(const fs_sim_event *event, const char *field);

/* Their ids, in rising order. Count `index` up from 0 until it gives 0. */
int32_t fs_sim_entity_at(const fs_sim *sim, size_t index);
/* The fields are those of an `entity` row in the reference, such as "x", "hp" and "form". */
int64_t fs_sim_entity_number(const fs_sim *sim, int32_t entity, const char *field);
const char *fs_sim_entity_text(const fs_sim *sim, int32_t entity, const char *field);

/* Saving */

/* The world and its rules, but not its queued commands or last events. Release it with free(). */
void *fs_sim_save(const fs_sim *sim, size_t *size, fs_sim_error *error);
/* A new world from what this release or an earlier one saved, on any machine. */
fs_sim *fs_sim_restore(const void *saved, size_t size, fs_sim_error *error);

#ifdef __cplusplus
}
#endif

#endif
