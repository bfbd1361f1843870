/* What each kind of record means to a replay. */
#include <inttypes.h>

#include "record/replay_state.h"
#include "world/checksum.h"
#include "world/snapshot.h"

static fs_verdict corrupt_in(fs_replay *replay, const char *part)
{
    fs_error_prepend(&replay->report.reason, "%s: ", part);
    return FS_VERDICT_CORRUPT;
}

static const fs_revision *revision_at_hand(const fs_replay *replay, fs_text hash)
{
    const fs_replay_def *def = &replay->def;
    const fs_buffer *likely = def->likely_revision ? &def->likely_revision->encoding : NULL;
    if (likely && likely->size == replay->rules.size &&
        memcmp(likely->data, replay->rules.data, likely->size) == 0)
        return def->likely_revision;
    return def->find_revision ? def->find_revision(def->context, hash) : NULL;
}

/* NULL, with the reason, unless the rules that came last are sound and have that hash. */
static fs_revision *take_rules(fs_replay *replay, fs_text hash)
{
    fs_error *reason = &replay->report.reason;
    if (replay->rules.size == 0) {
        fs_error_set(reason, "its rules are missing");
        return NULL;
    }
    const fs_revision *known = revision_at_hand(replay, hash);
    fs_revision *revision =
        known ? fs_revision_share(known)
              : fs_revision_from_encoding(fs_buffer_bytes(&replay->rules), reason);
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
    fs_shelf_add(&replay->shelf, revision);
    replay->report.reloads += replay->report.reloads < INT32_MAX;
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
        .observer = replay->def.observer,
    };
    fs_shelf_open(&replay->shelf, revision, &def);
    fs_revision_destroy(revision);
    if (!def.map)
        return FS_JUDGE(replay, CORRUPT, "its map is not in its rules");
    if (!fs_text_to_bits(start->seed, &def.seed))
        return FS_JUDGE(replay, CORRUPT, "its seed is not a number");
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
        return FS_JUDGE(replay, UNSUPPORTED,
                        "its rules version is %" PRId64 "; this program knows up to %d", version,
                        FS_RULES_VERSION);
    fs_match_start start;
    if (!fs_decode_fields(fs_match_start_layout(), &map, &start, reason))
        return corrupt_in(replay, "its start record");
    replay->recorder_version = fs_given_or(start.recorder_version, 0);
    replay->report.id = fs_label_of(start.id);
    replay->report.room = fs_label_of(start.room);
    replay->report.pack = fs_label_of(start.pack);
    replay->report.revision = fs_label_of(start.revision);
    replay->report.is_live = fs_given_or(start.live, false);
    replay->report.room_size = fs_given_or(start.room_size, 0);
    return create_world(replay, &start);
}

static fs_verdict read_snapshot(fs_replay *replay, fs_bytes payload)
{
    const fs_world *world = replay->world;
    fs_world *saved = fs_snapshot_load(&world->def, payload, &replay->report.reason);
    if (!saved)
        return corrupt_in(replay, "a snapshot");
    bool is_same = fs_checksum_of_state(saved) == fs_checksum_of_state(world) &&
                   saved->counters.checksum == world->counters.checksum;
    fs_replay_report *report = &replay->report;
    if (!is_same || report->verdict == FS_VERDICT_DIVERGED) {
        report->has_compared = true;
        report->compared_tick = world->counters.tick - 1;
        report->difference_count = fs_differences_find(
            saved, world, FS_GAMEPLAY_FIELDS, report->differences, FS_REPORTED_DIFFERENCES_MAX);
    }
    fs_world_destroy(saved);
    if (!is_same)
        return FS_JUDGE(replay, DIVERGED, "a snapshot is not the state that its commands give");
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
        return FS_JUDGE(replay, CORRUPT, "its end record counts %" PRId32 " ticks", end.ticks);
    if (!fs_text_is(end.checksum, fs_checksum_text_of(replay->report.checksum).text))
        return FS_JUDGE(replay, DIVERGED, "its end record has the checksum %.*s",
                        FS_TEXT_ARGS(end.checksum));
    const fs_counters *counters = &replay->world->counters;
    if (counters->has_ended != (end.result.bytes != NULL) ||
        !fs_text_is(end.result, counters->result.text))
        return FS_JUDGE(replay, DIVERGED,
                        "its end record has a result that its commands do not give");
    replay->report.has_result = counters->has_ended;
    replay->report.result = counters->result;
    return FS_VERDICT_MATCH;
}

static fs_verdict keep_rules(fs_replay *replay, fs_bytes payload)
{
    if (replay->rules.size > 0)
        return FS_JUDGE(replay, CORRUPT, "it holds rules that nothing cites");
    fs_buffer_append(&replay->rules, payload.data, payload.size);
    return FS_VERDICT_MATCH;
}

static bool open_record(fs_replay *replay, const fs_record *record, fs_bytes *payload)
{
    return fs_record_open_with(&replay->coder, record, &replay->decompressed, payload,
                               &replay->report.reason);
}

static fs_verdict read_payload(fs_replay *replay, const fs_record *record, fs_bytes payload)
{
    if (record->kind == FS_RECORD_START && !replay->world)
        return read_start(replay, payload);
    if (record->kind == FS_RECORD_TICKS && replay->world && payload.size > 0) {
        replay->ticks_left = payload;
        replay->record_ticks = record->ticks;
        return FS_VERDICT_MATCH;
    }
    if (record->kind == FS_RECORD_SNAPSHOT && replay->world)
        return read_snapshot(replay, payload);
    if (record->kind == FS_RECORD_CITATION && replay->world) {
        fs_shelf_clear_unused(&replay->shelf, replay->world);
        return read_citation(replay, payload);
    }
    if (record->kind == FS_RECORD_END && replay->world)
        return read_end(replay, payload);
    return FS_JUDGE(replay, CORRUPT, "record %" PRIu32 " cannot be of kind %" PRIu32,
                    record->sequence, record->kind);
}

fs_verdict fs_replay_read(fs_replay *replay, const fs_record *record)
{
    fs_bytes payload;
    if (!open_record(replay, record, &payload))
        return FS_VERDICT_CORRUPT;
    if (record->kind == FS_RECORD_RULES)
        return keep_rules(replay, payload);
    if (replay->rules.size > 0 && replay->world && record->kind != FS_RECORD_CITATION)
        return FS_JUDGE(replay, CORRUPT, "it holds rules that nothing cites");
    int32_t ticks = replay->world ? replay->world->counters.tick : 0;
    fs_verdict verdict = read_payload(replay, record, payload);
    if (verdict == FS_VERDICT_MATCH && record->kind != FS_RECORD_TICKS && record->ticks != ticks)
        return FS_JUDGE(replay, CORRUPT, "record %" PRIu32 " counts %" PRId32 " ticks",
                        record->sequence, record->ticks);
    return verdict;
}

fs_verdict fs_replay_pass(fs_replay *replay, const fs_record *record)
{
    fs_bytes payload;
    if (record->kind != FS_RECORD_RULES && record->kind != FS_RECORD_CITATION)
        return FS_VERDICT_MATCH;
    if (!open_record(replay, record, &payload))
        return FS_VERDICT_CORRUPT;
    return (record->kind == FS_RECORD_RULES ? keep_rules : read_citation)(replay, payload);
}

fs_verdict fs_replay_jump(fs_replay *replay, const fs_record *snapshot)
{
    fs_bytes payload;
    fs_world *saved = open_record(replay, snapshot, &payload)
                          ? fs_snapshot_load(&replay->world->def, payload, &replay->report.reason)
                          : NULL;
    if (!saved)
        return corrupt_in(replay, "a snapshot");
    if (saved->counters.tick != snapshot->ticks || snapshot->ticks < replay->report.ticks) {
        fs_world_destroy(saved);
        return FS_JUDGE(replay, CORRUPT, "a snapshot is not of the tick that its record gives");
    }
    fs_world_destroy(replay->world);
    replay->world = saved;
    fs_shelf_clear_unused(&replay->shelf, saved);
    replay->report.ticks = saved->counters.tick;
    replay->report.checksum = saved->counters.checksum;
    return FS_VERDICT_MATCH;
}
