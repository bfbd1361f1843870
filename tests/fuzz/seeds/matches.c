#include "fuzz/seeds/seeds.h"
#include "pack/load.h"
#include "record/match.h"
#include "sim/random_match.h"
#include "sim/random_pack.h"
#include "world/snapshot.h"

enum { SEEDS = 14, TICK_HZ = 10, TICKS = 12, COMMANDS_PER_TICK = 6, TICKS_AFTER_SNAPSHOT = 6 };

static void append_part(fs_buffer *input, uint32_t kind, fs_bytes payload)
{
    fuzz_begin_part(input);
    *fs_buffer_extend(input, 1) = (uint8_t)kind;
    fs_buffer_append(input, payload.data, payload.size);
}

typedef struct recording {
    fs_buffer file;
    fs_buffer parts;
    int stock_index; /* Of the rules that come next, or -1. */
} recording;

static void store(void *context, const fs_match_record *stored)
{
    recording *self = context;
    size_t start = self->file.size;
    fs_match_record_append(&self->file, stored);
    fs_bytes rest = {self->file.data + start, self->file.size - start};
    fs_buffer space = {0};
    fs_record record;
    fs_error error;
    for (fs_bytes payload; fs_record_take(&rest, &record, &error) == FS_RECORD_WHOLE;) {
        ck_assert(fs_record_open(&record, &space, &payload, &error));
        uint8_t index = (uint8_t)self->stock_index;
        if (record.kind == FS_RECORD_RULES && self->stock_index >= 0)
            payload = (fs_bytes){&index, 1};
        append_part(&self->parts, record.kind, payload);
    }
    fs_buffer_free(&space);
}

static fs_revision *rules_for(recording *self, int stock_index)
{
    self->stock_index = stock_index;
    if (stock_index < 0)
        return random_pack((pack_recipe){.seed = 2, .looks_seed = 2, .tick_hz = TICK_HZ});
    fs_pack pack;
    fs_error error;
    ck_assert_msg(fs_pack_load(stock_index ? "wuxia" : "arena", &pack, &error), "%s",
                  error.message);
    return pack.revision;
}

static void play(fs_match *match, command_source *source, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        for (int i = 0; i < COMMANDS_PER_TICK; i++) {
            fs_command command = random_command(source, fs_match_world(match));
            fs_match_queue(match, &command);
        }
        fs_match_step(match);
    }
}

/* A match takes its own only every 30 s. */
static void add_snapshot(recording *self, fs_match *match)
{
    fs_buffer snapshot = {0};
    fs_match_flush(match);
    fs_snapshot_save(fs_match_world(match), &snapshot);
    append_part(&self->parts, FS_RECORD_SNAPSHOT, fs_buffer_bytes(&snapshot));
    fs_buffer_free(&snapshot);
}

TEST_EACH(random_matches, seed, SEEDS)
{
    recording self = {0};
    fs_revision *revision = rules_for(&self, seed == 0 ? -1 : seed % 4 != 0);
    fs_match_def def = {.world = fs_world_def_default(&revision->rules),
                        .revision = revision,
                        .room = fs_text_of("r1"),
                        .pack = fs_text_of("pack"),
                        .store = store,
                        .context = &self};
    def.world.tick_hz = TICK_HZ;
    fs_match *match = fs_match_begin(&def);
    fs_revision_destroy(revision);
    command_source source = command_source_of((uint64_t)seed);
    play(match, &source, seed < 2 ? 2 : TICKS);
    add_snapshot(&self, match);
    if (seed % 4 == 0) {
        revision = rules_for(&self, 1);
        fs_match_reload(match, revision);
        fs_revision_destroy(revision);
    }
    for (int kind = 0; kind < FS_EVIDENCE_COUNT; kind++)
        fs_match_note(match, &(fs_evidence){.kind = kind, .entity = 1});
    play(match, &source, TICKS_AFTER_SNAPSHOT);
    fs_match_finish(match);
    if (seed == 1)
        seed_save_bytes("matches", fs_buffer_bytes(&self.file));
    fs_buffer_free(&self.file);
    seed_save("matches", &self.parts);
}

TEST(vocabulary)
{
    const dictionary words = {.target = "matches", .is_msgpack = true};
    dictionary_add_layout(words, fs_match_start_layout());
    dictionary_add_layout(words, fs_match_end_layout());
    dictionary_add_rows(words);
}
