#include "record/replay.h"

#include <inttypes.h>
#include <stdlib.h>

#include "record/replay_state.h"

/* A seek that has read this much without coming to a snapshot runs it, rather than hold more. */
enum { AHEAD_BYTES_MAX = 16 * 1024 * 1024, AHEAD_CITATIONS_MAX = 8 };

static fs_record record_ahead_at(const fs_replay *replay, size_t *offset)
{
    fs_record record;
    memcpy(&record, replay->ahead.data + *offset, sizeof record);
    record.payload.data = replay->ahead.data + *offset + sizeof record;
    *offset += sizeof record + record.payload.size;
    return record;
}

static bool has_records_ahead(const fs_replay *replay)
{
    return replay->ahead_taken < replay->ahead.size;
}

static fs_verdict read_next_record(fs_replay *replay)
{
    fs_record record;
    if (has_records_ahead(replay)) {
        record = record_ahead_at(replay, &replay->ahead_taken);
    } else if (!fs_reader_next(&replay->reader, &record)) {
        replay->is_over = true;
        replay->report.reason = replay->reader.reason;
        return replay->reader.verdict;
    }
    return fs_replay_read(replay, &record);
}

static fs_verdict run_tick(fs_replay *replay, fs_events *events)
{
    fs_world *world = replay->world;
    fs_error *reason = &replay->report.reason;
    msgpack_object array;
    if (!fs_decode_next(&replay->decoder, &replay->ticks_left, &array, reason) ||
        !fs_tick_payload_decode(&array, &replay->tick, reason)) {
        fs_error_prepend(reason, "a tick: ");
        return FS_VERDICT_CORRUPT;
    }
    if (world->counters.has_ended)
        return FS_JUDGE(replay, CORRUPT, "a tick follows its `end_match`");
    int32_t ticks_to_come = replay->record_ticks - world->counters.tick - 1;
    if (ticks_to_come < 0 || (ticks_to_come == 0) != (replay->ticks_left.size == 0) ||
        (size_t)ticks_to_come > replay->ticks_left.size)
        return FS_JUDGE(replay, CORRUPT,
                        "a record does not hold the %" PRId32 " ticks that it counts",
                        replay->record_ticks);

    for (size_t i = 0; i < replay->tick.command_count; i++)
        fs_command_restore_seq(&replay->tick.commands[i], world);
    *events = fs_world_step(world, replay->tick.commands, replay->tick.command_count);
    if (replay->tick.checksum != (uint32_t)world->counters.checksum)
        return FS_JUDGE(replay, DIVERGED,
                        "its commands give the checksum %08" PRIx32 ", but it records %08" PRIx32,
                        (uint32_t)world->counters.checksum, replay->tick.checksum);
    return FS_VERDICT_MATCH;
}

/* Roughly what a tick costs: each row is visited, and each entity may look at every other. */
static uint64_t work_of_a_tick(const fs_replay *replay)
{
    uint64_t entities = replay->world->pools[FS_ENTITIES].count;
    uint64_t work =
        1 + replay->tick.command_count * (1 + entities / 256) + entities * entities / 256;
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++)
        work += replay->world->pools[kind].count;
    return work;
}

/* A checksum cannot say what differs, but a snapshot can. Nothing confirms the ticks on the way,
 * and a few forged bytes can hold very many, or very heavy ones. So it may give up. */
static void run_on_to_a_snapshot(fs_replay *replay)
{
    enum { RUN_ON_S_MAX = 60, WORK_MAX = 8 * 1024 * 1024 };
    const fs_world *world = replay->world;
    const fs_error reason = replay->report.reason;
    fs_verdict verdict = FS_VERDICT_DIVERGED;
    uint64_t work = 0;
    while (!replay->report.has_compared && !replay->is_over && work < WORK_MAX &&
           world->counters.tick - replay->report.ticks <= RUN_ON_S_MAX * world->def.tick_hz &&
           (verdict == FS_VERDICT_MATCH || verdict == FS_VERDICT_DIVERGED)) {
        fs_events events;
        verdict =
            replay->ticks_left.size > 0 ? run_tick(replay, &events) : read_next_record(replay);
        work += work_of_a_tick(replay);
    }
    replay->report.reason = reason;
}

/* A later release may record under older rules, and still write a field or command of its own. */
static fs_verdict excuse_newer_recorder(fs_replay *replay, fs_verdict verdict)
{
    if (verdict != FS_VERDICT_CORRUPT || replay->recorder_version <= FS_RULES_VERSION ||
        replay->reader.verdict == FS_VERDICT_CORRUPT)
        return verdict;
    fs_error_prepend(&replay->report.reason,
                     "its recorder knew rules version %" PRId32 "; this program knows up to %d: ",
                     replay->recorder_version, FS_RULES_VERSION);
    return FS_VERDICT_UNSUPPORTED;
}

/* False if that is the end of it. */
static bool judge(fs_replay *replay, fs_verdict verdict)
{
    verdict = excuse_newer_recorder(replay, verdict);
    replay->report.verdict = verdict;
    if (verdict == FS_VERDICT_DIVERGED)
        run_on_to_a_snapshot(replay);
    if (verdict != FS_VERDICT_MATCH) {
        replay->is_over = true;
        replay->report.has_result = false;
        replay->report.result = (fs_phrase){0};
    }
    return !replay->is_over;
}

fs_replay *fs_replay_open(const fs_replay_def *def)
{
    fs_replay *replay = fs_alloc(sizeof *replay);
    replay->def = *def;
    if (def->likely_revision)
        fs_revision_share(def->likely_revision);
    replay->reader.source = def->source;
    while (!replay->world && judge(replay, read_next_record(replay)))
        continue;
    return replay;
}

void fs_replay_close(fs_replay *replay)
{
    fs_world_destroy(replay->world);
    fs_shelf_free(&replay->shelf);
    fs_revision_destroy((fs_revision *)replay->def.likely_revision);
    fs_reader_free(&replay->reader);
    fs_buffer_free(&replay->ahead);
    fs_record_coder_free(&replay->coder);
    fs_buffer_free(&replay->decompressed);
    fs_buffer_free(&replay->rules);
    fs_decoder_free(&replay->decoder);
    fs_tick_payload_free(&replay->tick);
    free(replay);
}

bool fs_replay_step(fs_replay *replay, fs_replay_tick *tick)
{
    while (!replay->is_over && replay->ticks_left.size == 0)
        judge(replay, read_next_record(replay));
    if (replay->is_over || !judge(replay, run_tick(replay, &tick->events)))
        return false;
    replay->report.ticks = replay->world->counters.tick;
    replay->report.checksum = replay->world->counters.checksum;
    tick->commands = replay->tick.commands;
    tick->command_count = replay->tick.command_count;
    tick->evidence = replay->tick.evidence;
    tick->evidence_count = replay->tick.evidence_count;
    return true;
}

static fs_verdict pass_records_ahead(fs_replay *replay)
{
    fs_verdict verdict = FS_VERDICT_MATCH;
    while (verdict == FS_VERDICT_MATCH && has_records_ahead(replay)) {
        fs_record record = record_ahead_at(replay, &replay->ahead_taken);
        verdict = fs_replay_pass(replay, &record);
    }
    replay->ahead.size = replay->ahead_taken = 0;
    return verdict;
}

/* Reads up to the tick, and keeps only what follows the last snapshot. It loads that one alone,
 * unless it needs a state to tell which rules it can let go of. */
static fs_verdict skim(fs_replay *replay, int32_t tick)
{
    fs_verdict verdict = FS_VERDICT_MATCH;
    bool starts_with_snapshot = false;
    size_t citations = 0;
    fs_record record;
    replay->ahead.size = replay->ahead_taken = 0;
    while (verdict == FS_VERDICT_MATCH && replay->reader.chain.ticks <= tick &&
           replay->ahead.size < AHEAD_BYTES_MAX && citations < AHEAD_CITATIONS_MAX &&
           fs_reader_next(&replay->reader, &record)) {
        if (record.kind == FS_RECORD_SNAPSHOT && record.ticks <= tick) {
            verdict = pass_records_ahead(replay);
            starts_with_snapshot = citations == 0;
            if (citations > 0 && verdict == FS_VERDICT_MATCH)
                return fs_replay_jump(replay, &record);
        }
        citations += record.kind == FS_RECORD_CITATION;
        fs_buffer_append(&replay->ahead, &record, sizeof record);
        fs_buffer_append(&replay->ahead, record.payload.data, record.payload.size);
    }
    if (verdict != FS_VERDICT_MATCH || !starts_with_snapshot)
        return verdict;
    record = record_ahead_at(replay, &replay->ahead_taken);
    return fs_replay_jump(replay, &record);
}

bool fs_replay_seek(fs_replay *replay, int32_t tick)
{
    while (!replay->is_over && replay->report.ticks < tick) {
        fs_replay_tick passed;
        if (replay->ticks_left.size == 0 && !has_records_ahead(replay) &&
            !replay->reader.has_stopped && replay->reader.chain.ticks <= tick)
            judge(replay, skim(replay, tick));
        else
            fs_replay_step(replay, &passed);
    }
    return replay->world && replay->report.verdict == FS_VERDICT_MATCH &&
           replay->report.ticks == tick;
}

const fs_world *fs_replay_world(const fs_replay *replay)
{
    return replay->world;
}

const fs_replay_report *fs_replay_report_of(const fs_replay *replay)
{
    return &replay->report;
}

fs_replay_report fs_replay_verify(fs_match_source source, fs_replay_listener *listener,
                                  void *context)
{
    fs_replay *replay = fs_replay_open(&(fs_replay_def){.source = source});
    fs_replay_tick tick;
    while (fs_replay_step(replay, &tick))
        if (listener)
            listener(context, tick.events);
    fs_replay_report report = replay->report;
    fs_replay_close(replay);
    return report;
}

bool fs_replay_hand_over(fs_replay *replay, fs_world **world, fs_shelf *shelf,
                         fs_record_chain *chain)
{
    if (!replay->world || replay->report.verdict != FS_VERDICT_INCOMPLETE ||
        !replay->reader.is_open_ended)
        return false;
    *world = replay->world;
    *shelf = replay->shelf;
    *chain = replay->reader.chain;
    (*world)->def.shelf = shelf;
    replay->world = NULL;
    replay->shelf = (fs_shelf){0};
    return true;
}
