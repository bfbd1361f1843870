/* Runs the tape on stdin, and stops at the first thing that this machine does differently. It needs
 * only sim/ and what binds rules, so any C compiler can build it. */
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/name_map.h"
#include "data/bind.h"
#include "predictor/unpack.h"
#include "tape.h"
#include "world/snapshot.h"

typedef struct driver {
    fs_bytes tape;
    fs_arena arena;
    fs_name_map rules_by_hash;
    fs_text match_name;
    fs_world_def def; /* As the match began, so that loading a snapshot has to follow reloads. */
    int32_t tick;
    fs_world *unbroken; /* It has run from the start. */
    fs_world *resumed;  /* It has run from the last snapshot, if there has been one. */
    fs_command *commands;
    size_t command_capacity;
    tape_totals totals;
    fs_error error;
} driver;

static void print_machine(void)
{
#ifdef __clang__
    const char *compiler = "clang";
#else
    const char *compiler = "gcc";
#endif
#ifdef __OPTIMIZE__
    const char *optimisation = "optimised";
#else
    const char *optimisation = "unoptimised";
#endif
    const uint16_t one = 1;
    printf("%zu-bit %s-endian %s-char %s %s\n", sizeof(long) * CHAR_BIT,
           *(const uint8_t *)&one ? "little" : "big", CHAR_MIN < 0 ? "signed" : "unsigned",
           compiler, optimisation);
}

static const fs_rules *find_rules(const void *rules_by_hash, fs_text hash)
{
    return fs_name_map_find(rules_by_hash, hash);
}

static bool take_rules(driver *self)
{
    fs_text hash = tape_take_text(&self->tape);
    fs_bytes encoding = tape_take_bytes(&self->tape);
    if (find_rules(&self->rules_by_hash, hash))
        return true;
    fs_rules *rules = fs_arena_alloc(&self->arena, sizeof *rules);
    fs_arena scratch = {0};
    fs_node document;
    fs_error_set(&self->error, "they are not msgpack");
    bool is_sound = fs_unpack(encoding, &scratch, &document) &&
                    fs_bind(fs_rules_layout(), &document, rules, &self->arena, &self->error);
    fs_arena_free(&scratch);
    rules->row = (fs_row){.name = hash, .rules = rules};
    fs_name_map_add(&self->rules_by_hash, hash, rules);
    return is_sound || fs_fail_in(&self->error, "the rules %.*s: ", FS_TEXT_ARGS(hash));
}

static void drop_worlds(driver *self)
{
    fs_world_destroy(self->unbroken);
    fs_world_destroy(self->resumed);
    self->unbroken = self->resumed = NULL;
}

static void take_match(driver *self)
{
    self->def = (fs_world_def){.find_rules = find_rules, .shelf = &self->rules_by_hash};
    self->match_name = tape_take_text(&self->tape);
    tape_take_def(&self->tape, &self->def);
    drop_worlds(self);
    self->unbroken = fs_world_create(&self->def);
    self->tick = 0;
    self->totals.matches++;
}

static bool take_outcome(fs_bytes *tape, const fs_world *world, fs_events events, fs_error *error)
{
    uint64_t checksum = tape_take_number(tape);
    if (world->counters.checksum != checksum)
        return fs_fail(error, "the checksum is %016" PRIx64 ", not %016" PRIx64,
                       world->counters.checksum, checksum);
    uint64_t count = tape_take_number(tape);
    for (size_t i = 0; i < events.count && i < count; i++)
        if (tape_hash_of_event(&events.items[i]) != tape_take_number(tape))
            return fs_fail(error, "an event differs: `%s` of entity %" PRId32,
                           fs_event_layout(events.items[i].type)->name, events.items[i].entity);
    return events.count == count ||
           fs_fail(error, "there are %zu events, not %" PRIu64, events.count, count);
}

static bool take_tick(driver *self)
{
    size_t count = (size_t)tape_take_number(&self->tape);
    self->commands = fs_grow(self->commands, &self->command_capacity, count, sizeof(fs_command));
    for (size_t i = 0; i < count; i++)
        self->commands[i] = tape_take_command(&self->tape);

    fs_bytes outcome = self->tape;
    fs_events events = fs_world_step(self->unbroken, self->commands, count);
    self->tick = events.tick;
    tape_totals_add_tick(&self->totals, events);
    if (!take_outcome(&self->tape, self->unbroken, events, &self->error))
        return false;
    if (!self->resumed)
        return true;
    events = fs_world_step(self->resumed, self->commands, count);
    return take_outcome(&outcome, self->resumed, events, &self->error) ||
           fs_fail_in(&self->error, "going on from a snapshot, ");
}

static bool saves_as(const fs_world *world, fs_bytes expected, fs_error *error)
{
    fs_buffer saved = {0};
    fs_snapshot_save(world, &saved);
    size_t same = 0;
    while (same < saved.size && same < expected.size && saved.data[same] == expected.data[same])
        same++;
    bool is_same = same == saved.size && same == expected.size;
    fs_buffer_free(&saved);
    return is_same || fs_fail(error, "the snapshot differs at byte %zu", same);
}

static bool take_snapshot(driver *self)
{
    fs_bytes snapshot = tape_take_bytes(&self->tape);
    self->totals.snapshots++;
    if (!saves_as(self->unbroken, snapshot, &self->error))
        return false;
    if (self->resumed && !saves_as(self->resumed, snapshot, &self->error))
        return fs_fail_in(&self->error, "going on from a snapshot, ");
    fs_world_destroy(self->resumed);
    self->resumed = fs_snapshot_load(&self->def, snapshot, &self->error);
    return (self->resumed && saves_as(self->resumed, snapshot, &self->error)) ||
           fs_fail_in(&self->error, "loading a snapshot, ");
}

static bool take_item(driver *self)
{
    uint64_t item = tape_take_number(&self->tape);
    if (item == TAPE_RULES)
        return take_rules(self);
    if (item == TAPE_MATCH) {
        take_match(self);
        return true;
    }
    if (!self->unbroken || (item != TAPE_TICK && item != TAPE_SNAPSHOT))
        return fs_fail(&self->error, "this is not a tape");
    return (item == TAPE_TICK ? take_tick(self) : take_snapshot(self)) ||
           fs_fail_in(&self->error, "%.*s, tick %" PRId32 ": ", FS_TEXT_ARGS(self->match_name),
                      self->tick);
}

int main(void)
{
    print_machine();
    fs_buffer input = {0};
    uint8_t piece[16 * 1024];
    while (!feof(stdin) && !ferror(stdin))
        fs_buffer_append(&input, piece, fread(piece, 1, sizeof piece, stdin));

    driver self = {.tape = fs_buffer_bytes(&input)};
    bool agrees = true;
    while (agrees && self.tape.size > 0)
        agrees = take_item(&self);
    if (agrees)
        tape_totals_print(&self.totals);
    else
        puts(self.error.message);

    drop_worlds(&self);
    free(self.commands);
    fs_name_map_free(&self.rules_by_hash);
    fs_arena_free(&self.arena);
    fs_buffer_free(&input);
    return agrees ? EXIT_SUCCESS : EXIT_FAILURE;
}
