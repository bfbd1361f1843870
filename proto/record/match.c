#include "record/match.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "data/encode.h"
#include "data/hex.h"
#include "record/shelf.h"
#include "world/snapshot.h"

enum { SNAPSHOT_EVERY_S = 30, FLUSH_AT_BYTES = 256 * 1024, EVIDENCE_BYTES_MAX = 128 * 1024 };

struct fs_match {
    fs_world *world;
    fs_shelf shelf;
    char id[FS_MATCH_ID_CHARS + 1];
    fs_record_sink *store;
    void *context;
    fs_record_chain chain;
    int32_t last_claimed_id;

    fs_buffer queued;
    size_t queued_count;
    fs_buffer evidence;
    size_t evidence_count;
    fs_buffer applied; /* The last step's commands, whose text its events may point at. */
    fs_buffer unflushed_ticks;
    fs_match_scratch *scratch;
    fs_match_scratch own_scratch;
};

void fs_match_scratch_free(fs_match_scratch *scratch)
{
    fs_decoder_free(&scratch->decoder);
    free(scratch->commands);
    fs_record_coder_free(&scratch->coder);
    fs_buffer_free(&scratch->record);
    *scratch = (fs_match_scratch){0};
}

void fs_match_share_scratch(fs_match *match, fs_match_scratch *scratch)
{
    fs_match_scratch_free(&match->own_scratch);
    match->scratch = scratch;
}

void fs_match_record_append(void *buffer, const fs_match_record *record)
{
    if (record->cited)
        fs_record_write(buffer, NULL, FS_RECORD_RULES, fs_buffer_bytes(&record->cited->encoding));
    fs_buffer_append(buffer, record->bytes.data, record->bytes.size);
}

static void store(fs_match *match, fs_record_kind kind, fs_buffer *payload,
                  const fs_revision *cited)
{
    fs_match_record record = {.match_id = match->id,
                              .sequence = match->chain.sequence,
                              .ticks = match->world->counters.tick,
                              .is_last = kind == FS_RECORD_END,
                              .cited = cited};
    fs_buffer *bytes = &match->scratch->record;
    match->chain.ticks = record.ticks;
    fs_record_write_with(&match->scratch->coder, bytes, &match->chain, kind,
                         fs_buffer_bytes(payload));
    record.bytes = fs_buffer_bytes(bytes);
    match->store(match->context, &record);
    fs_buffer_clear(bytes);
    fs_buffer_clear(payload);
}

/* As a version 4 UUID. */
static void format_id(const uint8_t random[FS_MATCH_ID_BYTES], char id[FS_MATCH_ID_CHARS + 1])
{
    uint8_t bytes[FS_MATCH_ID_BYTES];
    memcpy(bytes, random, sizeof bytes);
    bytes[6] = (uint8_t)((bytes[6] & 0x0f) | 0x40);
    bytes[8] = (uint8_t)((bytes[8] & 0x3f) | 0x80);
    char hex[2 * FS_MATCH_ID_BYTES + 1];
    fs_hex(bytes, sizeof bytes, hex);
    snprintf(id, FS_MATCH_ID_CHARS + 1, "%.8s-%.4s-%.4s-%.4s-%.12s", hex, hex + 8, hex + 12,
             hex + 16, hex + 20);
}

static void store_start(fs_match *match, const fs_match_def *def)
{
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, def->world.seed);
    char started_at[32];
    time_t seconds = (time_t)(def->unix_ms / 1000);
    struct tm utc;
    strftime(started_at, sizeof started_at, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&seconds, &utc));

    fs_match_start start = {
        .id = fs_text_of(match->id),
        .room = def->room,
        .started_at = fs_text_of(started_at),
        .pack = def->pack,
        .map = def->world.map->row.name,
        .revision = fs_text_of(def->revision->hash),
        .seed = fs_text_of(seed),
        .rules_version = def->world.rules_version,
        .recorder_version = FS_RULES_VERSION,
        .tick_hz = def->world.tick_hz,
        .entities_max = def->world.entities_max,
        .attacks_max = def->world.attacks_max,
        .rows_max = def->world.rows_max,
        .live = def->is_live,
        .room_size = def->room_size > 0 ? def->room_size : FS_ABSENT,
    };
    fs_buffer payload = {0};
    fs_encode_fields(&payload, fs_match_start_layout(), &start, 0);
    store(match, FS_RECORD_START, &payload, def->revision);
    fs_buffer_free(&payload);
}

fs_match *fs_match_begin(const fs_match_def *def)
{
    assert(def->world.rules == &def->revision->rules);
    fs_match *match = fs_alloc(sizeof *match);
    fs_world_def world = def->world;
    fs_shelf_open(&match->shelf, def->revision, &world);
    match->world = fs_world_create(&world);
    match->scratch = &match->own_scratch;
    match->store = def->store;
    match->context = def->context;
    format_id(def->random_id, match->id);
    store_start(match, def);
    return match;
}

fs_match *fs_match_take_up(fs_replay *replay, fs_record_sink *sink, void *context)
{
    fs_match *match = fs_alloc(sizeof *match);
    const char *id = fs_replay_report_of(replay)->id.text;
    if (strlen(id) != FS_MATCH_ID_CHARS ||
        !fs_replay_hand_over(replay, &match->world, &match->shelf, &match->chain)) {
        free(match);
        return NULL;
    }
    memcpy(match->id, id, sizeof match->id);
    match->scratch = &match->own_scratch;
    match->store = sink;
    match->context = context;
    return match;
}

static void store_snapshot(fs_match *match)
{
    fs_match_flush(match);
    fs_buffer snapshot = {0};
    fs_snapshot_save(match->world, &snapshot);
    store(match, FS_RECORD_SNAPSHOT, &snapshot, NULL);
    fs_buffer_free(&snapshot);
}

static bool is_snapshot_tick(const fs_world *world)
{
    return world->counters.tick % (SNAPSHOT_EVERY_S * world->def.tick_hz) == 0;
}

void fs_match_finish(fs_match *match)
{
    /* So that wherever a replay diverges, there is a state to compare with. */
    if (!is_snapshot_tick(match->world))
        store_snapshot(match);
    fs_checksum_text checksum = fs_checksum_text_of(match->world->counters.checksum);
    const fs_counters *counters = &match->world->counters;
    fs_match_end end = {counters->tick, fs_text_of(checksum.text),
                        fs_text_of(counters->has_ended ? counters->result.text : NULL)};
    fs_buffer payload = {0};
    fs_encode_fields(&payload, fs_match_end_layout(), &end, 0);
    store(match, FS_RECORD_END, &payload, NULL);
    fs_buffer_free(&payload);

    fs_world_destroy(match->world);
    fs_shelf_free(&match->shelf);
    fs_buffer_free(&match->queued);
    fs_buffer_free(&match->evidence);
    fs_buffer_free(&match->applied);
    fs_buffer_free(&match->unflushed_ticks);
    fs_match_scratch_free(&match->own_scratch);
    free(match);
}

const char *fs_match_id(const fs_match *match)
{
    return match->id;
}

const fs_world *fs_match_world(const fs_match *match)
{
    return match->world;
}

void fs_match_queue(fs_match *match, const fs_command *command)
{
    fs_command_encode(&match->queued, command);
    match->queued_count++;
}

void fs_match_queue_encoded(fs_match *match, fs_bytes command)
{
    fs_buffer_append(&match->queued, command.data, command.size);
    match->queued_count++;
}

size_t fs_match_queued_count(const fs_match *match)
{
    return match->queued_count;
}

void fs_match_reload(fs_match *match, const fs_revision *revision)
{
    /* The ticks so far go first, so that a replay changes its shelf at the same point. */
    fs_match_flush(match);
    fs_shelf_clear_unused(&match->shelf, match->world);
    fs_shelf_add(&match->shelf, revision);
    fs_buffer hash = {0};
    fs_buffer_append(&hash, revision->hash, FS_REVISION_HASH_CHARS);
    store(match, FS_RECORD_CITATION, &hash, revision);
    fs_buffer_free(&hash);
    fs_command reload = fs_command_of(FS_COMMAND_RELOAD, 0);
    reload.as.reload.revision = fs_text_of(revision->hash);
    fs_match_queue(match, &reload);
}

void fs_match_note(fs_match *match, const fs_evidence *evidence)
{
    if (match->evidence.size >= EVIDENCE_BYTES_MAX)
        return;
    fs_evidence_encode(&match->evidence, evidence);
    match->evidence_count++;
}

int32_t fs_match_claim_entity_id(fs_match *match)
{
    if (match->last_claimed_id < match->world->counters.last_entity_id)
        match->last_claimed_id = match->world->counters.last_entity_id;
    /* The world refuses an id past its limit. */
    if (match->last_claimed_id <= FS_ID_MAX)
        match->last_claimed_id++;
    return match->last_claimed_id;
}

/* The step runs what a replay will read, not what was meant, so the two cannot disagree. */
static void read_back_and_record(fs_match *match, size_t count)
{
    fs_match_scratch *scratch = match->scratch;
    scratch->commands =
        fs_grow(scratch->commands, &scratch->command_capacity, count, sizeof(fs_command));
    fs_bytes in = fs_buffer_bytes(&match->applied);
    for (fs_command *command = scratch->commands; command < scratch->commands + count; command++) {
        fs_bytes encoded = in;
        msgpack_object array;
        fs_error error;
        bool is_sound = fs_decode_next(&scratch->decoder, &in, &array, &error) &&
                        fs_command_decode(&array, command, &error);
        assert(is_sound);
        encoded.size -= in.size;
        fs_command_copy_with_seq(&match->unflushed_ticks, encoded,
                                 fs_command_recorded_seq(command, match->world));
    }
}

/* Returns where its checksum goes, once that is known. */
static size_t record_commands(fs_match *match, size_t command_count)
{
    fs_buffer *ticks = &match->unflushed_ticks;
    assert(command_count + match->evidence_count <= FS_TICK_ITEMS_MAX);
    fs_encode_array(ticks, 1 + command_count + match->evidence_count);
    fs_encode_int(ticks, UINT32_MAX);
    size_t checksum_at = ticks->size - sizeof(uint32_t);
    read_back_and_record(match, command_count);
    fs_buffer_append(ticks, match->evidence.data, match->evidence.size);
    fs_buffer_clear(&match->evidence);
    match->evidence_count = 0;
    return checksum_at;
}

static void finish_tick(fs_match *match, size_t checksum_at)
{
    fs_buffer *ticks = &match->unflushed_ticks;
    fs_put_big_endian(ticks->data + checksum_at, sizeof(uint32_t), match->world->counters.checksum);
    if (is_snapshot_tick(match->world))
        store_snapshot(match);
    else if (ticks->size >= FLUSH_AT_BYTES)
        fs_match_flush(match);
}

fs_events fs_match_step(fs_match *match)
{
    size_t count = match->queued_count;
    fs_buffer spare = match->applied;
    match->applied = match->queued;
    match->queued = spare;
    match->queued_count = 0;
    fs_buffer_clear(&match->queued);

    size_t checksum_at = record_commands(match, count);
    fs_events events = fs_world_step(match->world, match->scratch->commands, count);
    finish_tick(match, checksum_at);
    return events;
}

void fs_match_flush(fs_match *match)
{
    if (match->unflushed_ticks.size > 0)
        store(match, FS_RECORD_TICKS, &match->unflushed_ticks, NULL);
}
