/* Turns .fsr files into one tape, and prints its totals. Having written it, it exits with 1 if the
 * matches leave a feature unused. */
#include <stdio.h>
#include <stdlib.h>

#include "census.h"
#include "disk/file.h"
#include "tape.h"
#include "world/snapshot.h"

/* A match stores a snapshot only every 30 s, which would catch few things in progress. */
enum { EXTRA_SNAPSHOT_EVERY_TICKS = 37 };

typedef struct writer {
    fs_buffer tape;
    tape_totals totals;
    census used;
    fs_error error;
} writer;

static void put_rules(writer *out, const fs_rules *rules)
{
    tape_put_number(&out->tape, TAPE_RULES);
    tape_put_text(&out->tape, rules->row.name);
    tape_put_bytes(&out->tape, fs_buffer_bytes(&fs_revision_of(rules)->encoding));
}

static void put_match(writer *out, const char *path, const fs_world *world)
{
    const char *slash = strrchr(path, '/');
    put_rules(out, world->def.rules);
    tape_put_number(&out->tape, TAPE_MATCH);
    tape_put_text(&out->tape, fs_text_of(slash ? slash + 1 : path));
    tape_put_def(&out->tape, &world->def);
    out->totals.matches++;
}

static void put_snapshot(writer *out, const fs_world *world, fs_bytes snapshot)
{
    tape_put_number(&out->tape, TAPE_SNAPSHOT);
    tape_put_bytes(&out->tape, snapshot);
    out->totals.snapshots++;
    census_add_snapshot(&out->used, world);
}

static void put_extra_snapshot(writer *out, const fs_world *world)
{
    fs_buffer snapshot = {0};
    fs_snapshot_save(world, &snapshot);
    put_snapshot(out, world, fs_buffer_bytes(&snapshot));
    fs_buffer_free(&snapshot);
}

static void put_reloaded_rules(writer *out, const fs_world *world, const fs_replay_tick *tick)
{
    for (size_t i = 0; i < tick->command_count; i++) {
        const fs_command *command = &tick->commands[i];
        const fs_rules *rules = command->kind == FS_COMMAND_RELOAD
                                    ? fs_world_rules_named(world, command->as.reload.revision)
                                    : NULL;
        if (rules)
            put_rules(out, rules);
    }
}

/* The replay gives a tick only if its checksum is the recorded one. */
static void put_ticks(writer *out, fs_replay *replay, int32_t until_tick)
{
    fs_replay_tick tick;
    while (fs_replay_report_of(replay)->ticks < until_tick && fs_replay_step(replay, &tick)) {
        const fs_world *world = fs_replay_world(replay);
        put_reloaded_rules(out, world, &tick);
        tape_put_number(&out->tape, TAPE_TICK);
        tape_put_number(&out->tape, tick.command_count);
        for (size_t i = 0; i < tick.command_count; i++)
            tape_put_command(&out->tape, &tick.commands[i]);
        tape_put_number(&out->tape, world->counters.checksum);
        tape_put_number(&out->tape, tick.events.count);
        for (size_t i = 0; i < tick.events.count; i++)
            tape_put_number(&out->tape, tape_hash_of_event(&tick.events.items[i]));
        tape_totals_add_tick(&out->totals, tick.events);
        census_add_tick(&out->used, &tick);
        if (world->counters.tick % EXTRA_SNAPSHOT_EVERY_TICKS == 0)
            put_extra_snapshot(out, world);
    }
}

/* A replay does not give out the stored snapshots, so a second reader keeps pace with it. */
static void put_records(writer *out, fs_replay *replay, fs_bytes file)
{
    fs_record_reader reader = {.source = fs_match_source_of(&file)};
    fs_buffer space = {0};
    fs_record record;
    fs_bytes snapshot;
    while (fs_reader_next(&reader, &record)) {
        put_ticks(out, replay, record.ticks);
        if (record.kind == FS_RECORD_SNAPSHOT &&
            fs_record_open(&record, &space, &snapshot, &out->error))
            put_snapshot(out, fs_replay_world(replay), snapshot);
    }
    put_ticks(out, replay, INT32_MAX); /* There are none left, but this brings the verdict. */
    fs_buffer_free(&space);
    fs_reader_free(&reader);
}

static bool put_file(writer *out, const char *path)
{
    fs_buffer file = {0};
    if (!fs_file_read(path, &file, &out->error))
        return false;
    fs_bytes unread = fs_buffer_bytes(&file);
    fs_replay *replay = fs_replay_open(&(fs_replay_def){.source = fs_match_source_of(&unread)});
    if (fs_replay_world(replay)) {
        put_match(out, path, fs_replay_world(replay));
        put_records(out, replay, fs_buffer_bytes(&file));
    }
    const fs_replay_report *report = fs_replay_report_of(replay);
    bool is_sound = report->verdict == FS_VERDICT_MATCH ||
                    fs_fail(&out->error, "%s: %s: %s", path, fs_verdict_names[report->verdict],
                            report->reason.message);
    fs_replay_close(replay);
    fs_buffer_free(&file);
    return is_sound;
}

static bool save(writer *out, const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return fs_fail(&out->error, "cannot create %s", path);
    bool is_whole = fwrite(out->tape.data, 1, out->tape.size, file) == out->tape.size;
    return (fclose(file) == 0 && is_whole) || fs_fail(&out->error, "cannot write %s", path);
}

int main(int argc, char **argv)
{
    writer out = {0};
    bool is_sound = argc > 2 || fs_fail(&out.error, "Usage: write_tape TAPE MATCH...");
    for (int i = 2; is_sound && i < argc; i++)
        is_sound = put_file(&out, argv[i]);
    is_sound = is_sound && save(&out, argv[1]);
    fs_buffer_free(&out.tape);
    if (!is_sound) {
        fprintf(stderr, "%s\n", out.error.message);
        return 2;
    }
    tape_totals_print(&out.totals);
    return census_is_complete(&out.used) ? EXIT_SUCCESS : EXIT_FAILURE;
}
