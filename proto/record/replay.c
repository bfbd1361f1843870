#include "record/replay.h"

#include <inttypes.h>
#include <stdlib.h>

#include "record/record.h"
#include "record/shelf.h"
#include "world/checksum.h"
#include "world/snapshot.h"

const char *const fs_verdict_names[] = {"match", "diverged", "incomplete", "corrupt",
                                        "unsupported"};

struct fs_replay {
    fs_replay_listener *listener;
    void *context;
    fs_replay_report report; /* Its verdict is `match` until something goes wrong. */
    bool has_ended;

    fs_buffer unread;
    fs_record_chain chain;
    fs_decoder decoder;
    /* Kept unread until a record cites them. By then the start record has shown that this program
     * knows their version. */
    fs_buffer rules;
    fs_shelf shelf;
    fs_world *world;
    fs_command *commands;
    size_t command_capacity;
};

/* Each reader below gives the verdict on its record, and the reason for any but `match`. */
#define JUDGE(replay, verdict, ...) (fs_error_set(&(replay)->report.reason, __VA_ARGS__), verdict)

static fs_verdict corrupt_in(fs_replay *replay, const char *part)
{
    fs_error_prepend(&replay->report.reason, "%s: ", part);
    return FS_VERDICT_CORRUPT;
}

/* NULL, with the reason, unless the rules that came last are sound and have that hash. */
static fs_revision *take_rules(fs_replay *replay, fs_text hash)
{
    fs_error *reason = &replay->report.reason;
    if (replay->rules.size == 0) {
        fs_error_set(reason, "its rules are missing");
        return NULL;
    }
    fs_revision *revision = fs_revision_from_encoding(fs_buffer_bytes(&replay->rules), reason);
    fs_buffer_free(&replay->rules);
    if (!revision) {
        fs_error_prepend(reason, "its rules: ");
    } else if (!fs_text_is(hash, revision->hash)) {
        fs_error_set(reason, "its rules are not the revision that it cites");
        fs_revision_destroy(revision);
        return NULL;
    }
    return revision;
}

static fs_verdict read_citation(fs_replay *replay, fs_bytes hash)
{
    fs_revision *revision = take_rules(replay, (fs_text){(const char *)hash.data, hash.size});
    if (!revision)
        return FS_VERDICT_CORRUPT;
    fs_shelf_add(&replay->shelf, revision, replay->world);
    fs_revision_destroy(revision);
    return FS_VERDICT_MATCH;
}

static fs_verdict create_world(fs_replay *replay, const fs_match_start *start)
{
    fs_revision *revision = take_rules(replay, start->revision);
    if (!revision)
        return FS_VERDICT_CORRUPT;
    fs_world_def def = {
        .map = fs_rules_map(&revision->rules, start->map),
        .rules_version = start->rules_version,
        .tick_hz = start->tick_hz,
        .entities_max = start->entities_max,
        .attacks_max = start->attacks_max,
        .rows_max = start->rows_max,
    };
    fs_shelf_open(&replay->shelf, revision, &def);
    fs_revision_destroy(revision);
    if (!def.map)
        return JUDGE(replay, FS_VERDICT_CORRUPT, "its map is not in its rules");
    if (!fs_text_to_bits(start->seed, &def.seed))
        return JUDGE(replay, FS_VERDICT_CORRUPT, "its seed is not a number");
    replay->world = fs_world_create(&def);
    return FS_VERDICT_MATCH;
}

static fs_verdict read_start(fs_replay *replay, fs_bytes payload)
{
    fs_error *reason = &replay->report.reason;
    msgpack_object map;
    if (!fs_decode(&replay->decoder, payload, &map, reason))
        return corrupt_in(replay, "its start record");
    /* First, because a later version may have other fields. */
    const msgpack_object *version_value = fs_object_get(&map, "rules_version");
    int64_t version;
    if (version_value && fs_object_number(version_value, &version) && version > FS_RULES_VERSION)
        return JUDGE(replay, FS_VERDICT_UNSUPPORTED,
                     "its rules version is %" PRId64 "; this program knows up to %d", version,
                     FS_RULES_VERSION);
    fs_match_start start;
    if (!fs_decode_fields(fs_match_start_layout(), &map, &start, reason))
        return corrupt_in(replay, "its start record");
    replay->report.id = fs_label_of(start.id);
    replay->report.room = fs_label_of(start.room);
    return create_world(replay, &start);
}

static fs_verdict run_tick(fs_replay *replay, const msgpack_object *tick)
{
    fs_world *world = replay->world;
    if (tick->type != MSGPACK_OBJECT_ARRAY || tick->via.array.size == 0 ||
        tick->via.array.ptr[0].type != MSGPACK_OBJECT_POSITIVE_INTEGER)
        return JUDGE(replay, FS_VERDICT_CORRUPT, "expected a tick's checksum and commands");
    if (world->counters.has_ended)
        return JUDGE(replay, FS_VERDICT_CORRUPT, "a tick follows its `end_match`");
    if (world->counters.tick == FS_TICK_MAX)
        return JUDGE(replay, FS_VERDICT_CORRUPT, "no match is longer than %d ticks", FS_TICK_MAX);
    uint64_t recorded = tick->via.array.ptr[0].via.u64;
    size_t count = tick->via.array.size - 1;
    replay->commands =
        fs_grow(replay->commands, &replay->command_capacity, count, sizeof(fs_command));
    for (size_t i = 0; i < count; i++)
        if (!fs_command_decode(&tick->via.array.ptr[1 + i], &replay->commands[i],
                               &replay->report.reason))
            return corrupt_in(replay, "a command");

    fs_events events = fs_world_step(world, replay->commands, count);
    if (recorded != (uint32_t)world->counters.checksum)
        return JUDGE(replay, FS_VERDICT_DIVERGED,
                     "its commands give the checksum %08" PRIx32 ", but it records %08" PRIx64,
                     (uint32_t)world->counters.checksum, recorded);
    replay->report.ticks = world->counters.tick;
    replay->report.checksum = world->counters.checksum;
    if (replay->listener)
        replay->listener(replay->context, events);
    return FS_VERDICT_MATCH;
}

static fs_verdict read_ticks(fs_replay *replay, fs_bytes payload)
{
    fs_verdict verdict = FS_VERDICT_MATCH;
    while (verdict == FS_VERDICT_MATCH && payload.size > 0) {
        msgpack_object tick;
        if (!fs_decode_next(&replay->decoder, &payload, &tick, &replay->report.reason))
            return corrupt_in(replay, "a tick");
        verdict = run_tick(replay, &tick);
    }
    return verdict;
}

static fs_verdict read_snapshot(fs_replay *replay, fs_bytes payload)
{
    const fs_world *world = replay->world;
    fs_world *saved = fs_snapshot_load(&world->def, payload, &replay->report.reason);
    if (!saved)
        return corrupt_in(replay, "a snapshot");
    bool is_same = fs_checksum_of_state(saved) == fs_checksum_of_state(world) &&
                   saved->counters.checksum == world->counters.checksum;
    fs_world_destroy(saved);
    if (!is_same)
        return JUDGE(replay, FS_VERDICT_DIVERGED,
                     "a snapshot is not the state that its commands give");
    return FS_VERDICT_MATCH;
}

static fs_verdict read_end(fs_replay *replay, fs_bytes payload)
{
    fs_error *reason = &replay->report.reason;
    msgpack_object map;
    fs_match_end end;
    if (!fs_decode(&replay->decoder, payload, &map, reason) ||
        !fs_decode_fields(fs_match_end_layout(), &map, &end, reason))
        return corrupt_in(replay, "its end record");
    if (end.ticks != replay->report.ticks)
        return JUDGE(replay, FS_VERDICT_CORRUPT, "its end record counts %" PRId32 " ticks",
                     end.ticks);
    if (!fs_text_is(end.checksum, fs_checksum_text_of(replay->report.checksum).text))
        return JUDGE(replay, FS_VERDICT_DIVERGED, "its end record has the checksum %.*s",
                     FS_TEXT_ARGS(end.checksum));
    const fs_counters *counters = &replay->world->counters;
    if (counters->has_ended != (end.result.bytes != NULL) ||
        !fs_text_is(end.result, counters->result.text))
        return JUDGE(replay, FS_VERDICT_DIVERGED,
                     "its end record has a result that its commands do not give");
    replay->report.has_result = counters->has_ended;
    replay->report.result = counters->result;
    replay->has_ended = true;
    return FS_VERDICT_MATCH;
}

static fs_verdict read_record(fs_replay *replay, const fs_record *record)
{
    if (record->kind == FS_RECORD_RULES && replay->rules.size == 0) {
        if (!fs_record_follows(record, NULL))
            return JUDGE(replay, FS_VERDICT_CORRUPT, "its rules fail their checksum");
        fs_buffer_append(&replay->rules, record->payload.data, record->payload.size);
        return FS_VERDICT_MATCH;
    }
    uint32_t expected = replay->chain.sequence;
    if (record->sequence > expected)
        return JUDGE(replay, FS_VERDICT_INCOMPLETE, "record %" PRIu32 " is missing", expected);
    if (record->sequence < expected || !fs_record_follows(record, &replay->chain))
        return JUDGE(replay, FS_VERDICT_CORRUPT, "record %" PRIu32 " fails its checksum", expected);

    if (replay->rules.size > 0 && replay->world && record->kind != FS_RECORD_CITATION)
        return JUDGE(replay, FS_VERDICT_CORRUPT, "it holds rules that nothing cites");
    if (record->kind == FS_RECORD_START && !replay->world)
        return read_start(replay, record->payload);
    if (record->kind == FS_RECORD_TICKS && replay->world)
        return read_ticks(replay, record->payload);
    if (record->kind == FS_RECORD_SNAPSHOT && replay->world)
        return read_snapshot(replay, record->payload);
    if (record->kind == FS_RECORD_CITATION && replay->world)
        return read_citation(replay, record->payload);
    if (record->kind == FS_RECORD_END && replay->world)
        return read_end(replay, record->payload);
    return JUDGE(replay, FS_VERDICT_CORRUPT, "record %" PRIu32 " cannot be of kind %" PRIu32,
                 expected, record->kind);
}

static fs_verdict read_records(fs_replay *replay, fs_bytes *in)
{
    fs_verdict verdict = FS_VERDICT_MATCH;
    while (verdict == FS_VERDICT_MATCH && in->size > 0) {
        if (replay->has_ended)
            return JUDGE(replay, FS_VERDICT_CORRUPT, "bytes follow its end record");
        fs_record record;
        fs_record_status status = fs_record_take(in, &record, &replay->report.reason);
        if (status == FS_RECORD_PARTIAL)
            break;
        if (status != FS_RECORD_WHOLE)
            return status == FS_RECORD_TOO_NEW ? FS_VERDICT_UNSUPPORTED : FS_VERDICT_CORRUPT;
        verdict = read_record(replay, &record);
    }
    return verdict;
}

fs_replay *fs_replay_begin(fs_replay_listener *listener, void *context)
{
    fs_replay *replay = fs_alloc(sizeof *replay);
    replay->listener = listener;
    replay->context = context;
    return replay;
}

bool fs_replay_feed(fs_replay *replay, fs_bytes bytes)
{
    if (replay->report.verdict != FS_VERDICT_MATCH)
        return false;
    fs_buffer_append(&replay->unread, bytes.data, bytes.size);
    fs_bytes in = fs_buffer_bytes(&replay->unread);
    replay->report.verdict = read_records(replay, &in);
    fs_buffer_drop_front(&replay->unread, replay->unread.size - in.size);
    return replay->report.verdict == FS_VERDICT_MATCH;
}

fs_replay_report fs_replay_finish(fs_replay *replay)
{
    if (replay->report.verdict == FS_VERDICT_MATCH && !replay->has_ended)
        replay->report.verdict = JUDGE(replay, FS_VERDICT_INCOMPLETE, "%s",
                                       replay->unread.size > 0 ? "it is cut short inside a record"
                                                               : "it has no end record");
    fs_replay_report report = replay->report;
    fs_world_destroy(replay->world);
    fs_shelf_free(&replay->shelf);
    fs_buffer_free(&replay->unread);
    fs_buffer_free(&replay->rules);
    fs_decoder_free(&replay->decoder);
    free(replay->commands);
    free(replay);
    return report;
}
