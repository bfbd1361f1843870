/* Tests that read like the rules: a scenario, then the events that it must give.
 *
 *     given("0 ann spawn\n10 ann switch form=wolf");
 *     expect("phase", "10 ann phase phase=windup\n25 ann phase phase=switching\n...");
 *
 * Each test has its own process, so the story is kept in globals.
 */
#ifndef FS_SUPPORT_STORY_H
#define FS_SUPPORT_STORY_H

#include "record/match.h"
#include "support/test.h"

/* What the next `given` runs under. Without these it is the arena, at 60 Hz, with seed 1. */
void with_pack(const char *source);
/* Merged over the pack, as a pack that extends it would be. */
void with_rules(const char *yaml);
/* For a story of clips that is not about the lower channel. */
void without_combat_idle(void);
void with_tick_hz(int32_t tick_hz);
void with_seed(uint64_t seed);

/* The rules as set so far. They last until they are next changed. */
const fs_revision *story_revision(void);

/* Runs the scenario until 10 s after its last command, or for ticks 0 to `ticks` - 1. */
void given(const char *scenario);
void given_for(int32_t ticks, const char *scenario);

/* The events whose types are among the words of `types` must be exactly these lines, in order.
 * A line is `tick entity type field=value...`, and need list only the fields that matter. Entities
 * go by their names. */
#define expect(types, lines) story_expect(__FILE__, __LINE__, types, lines)
void story_expect(const char *file, int line, const char *types, const char *lines);

/* The world as the story left it. */
const fs_world *story_world(void);
const fs_entity *story_entity(const char *name);
/* Ends the match, and gives its file. It lasts until the next `given`. */
fs_bytes story_match_file(void);

#endif
