/* A match's file, by a forger who gets every checksum right. An input that starts as a file does is
 * one, and is sealed again. Otherwise each part is a record: a byte for its kind, and its payload.
 * Rules of one byte stand for a built-in pack. */
#include <xxhash.h>

#include "fuzz/fuzz.h"
#include "fuzz/wrap.h"
#include "output/transcript.h"
#include "record/replay.h"

enum { TICKS_MAX = 200 };

typedef struct forger {
    fs_buffer file;
    fs_record_chain chain;
    fs_label rules_hash;
    int32_t snapshot_ticks; /* Of the first. */
} forger;

/* Running the match once more, to learn its ticks' checksums, would halve the rate. So the one that
 * the replay has just read is put right as it steps. A checksum of 0 is left wrong. */
static fs_tick_payload *tick_being_run;
static bool is_forging;

FUZZ_WRAP(bool, fs_tick_payload_decode,
          (const msgpack_object *array, fs_tick_payload *tick, fs_error *error))
{
    tick_being_run = tick;
    return FUZZ_REAL(fs_tick_payload_decode)(array, tick, error);
}

FUZZ_WRAP(fs_events, fs_world_step, (fs_world * world, const fs_command *commands, size_t count))
{
    fs_events events = FUZZ_REAL(fs_world_step)(world, commands, count);
    if (is_forging && tick_being_run->checksum != 0)
        tick_being_run->checksum = (uint32_t)world->counters.checksum;
    return events;
}

static void reseal(fs_buffer *file)
{
    enum { KIND_AT = 7, SIZE_AT = 8, CHECKSUM_AT = 16, SEAL_AT = 28 };
    uint64_t chain = 0;
    for (size_t at = 0, size; at + FS_RECORD_HEADER_BYTES <= file->size; at += size) {
        uint8_t *header = file->data + at;
        bool is_chained = header[KIND_AT] != FS_RECORD_RULES;
        size = (size_t)fs_get_big_endian(header + SIZE_AT, 4);
        at += FS_RECORD_HEADER_BYTES;
        if (size <= file->size - at) {
            uint64_t checksum = XXH3_64bits_withSeed(file->data + at, size, is_chained ? chain : 0);
            fs_put_big_endian(header + CHECKSUM_AT, 8, checksum);
            chain = is_chained ? checksum : chain;
        }
        fs_put_big_endian(header + SEAL_AT, 4, XXH3_64bits(header, SEAL_AT));
    }
}

static void forge_rules(forger *self, fs_bytes payload)
{
    fs_error error;
    fs_revision *revision =
        payload.size == 1
            ? fs_revision_share(fuzz_stock_packs()[*payload.data % FUZZ_STOCK_PACKS].revision)
            : fs_revision_from_encoding(payload, &error);
    if (revision)
        self->rules_hash = fs_label_of(fs_text_of(revision->hash));
    fs_revision_destroy(revision);
    fs_record_write(&self->file, NULL, FS_RECORD_RULES, payload);
}

static void forge_start(forger *self, fs_bytes payload)
{
    fs_buffer copy = {0};
    fs_buffer_append(&copy, payload.data, payload.size);
    fs_decoder decoder = {0};
    msgpack_object map;
    const msgpack_object *cited =
        fs_decode(&decoder, payload, &map, &(fs_error){0}) ? fs_object_get(&map, "revision") : NULL;
    fs_text hash;
    if (copy.data && cited && fs_object_text(cited, &hash) && hash.size == FS_REVISION_HASH_CHARS)
        memcpy(copy.data + (hash.bytes - (const char *)payload.data), self->rules_hash.text,
               hash.size);
    fs_record_write(&self->file, &self->chain, FS_RECORD_START, fs_buffer_bytes(&copy));
    fs_decoder_free(&decoder);
    fs_buffer_free(&copy);
}

static int32_t count_values(fs_bytes payload)
{
    fs_decoder decoder = {0};
    fs_error error;
    msgpack_object value;
    int32_t count = 0;
    while (payload.size > 0 && fs_decode_next(&decoder, &payload, &value, &error))
        count++;
    fs_decoder_free(&decoder);
    return count + (payload.size > 0);
}

static void forge_record(forger *self, fs_bytes part)
{
    fs_record_kind kind = fuzz_take_byte(&part);
    if (kind == FS_RECORD_TICKS)
        self->chain.ticks += count_values(part);
    else if (kind == FS_RECORD_SNAPSHOT && self->snapshot_ticks == 0)
        self->snapshot_ticks = self->chain.ticks;
    else if (kind == FS_RECORD_CITATION)
        part = (fs_bytes){(const uint8_t *)self->rules_hash.text, FS_REVISION_HASH_CHARS};

    if (kind == FS_RECORD_RULES)
        forge_rules(self, part);
    else if (kind == FS_RECORD_START)
        forge_start(self, part);
    else
        fs_record_write(&self->file, &self->chain, kind, part);
}

static void require_sound_report(const fs_replay_report *report)
{
    if (report->verdict != FS_VERDICT_MATCH)
        fuzz_require_refusal(&report->reason);
    fuzz_require_clean(report->id.text);
    fuzz_require_clean(report->room.text);
    fuzz_require_clean(report->pack.text);
    fuzz_require_clean(report->revision.text);
    fuzz_require_clean(report->result.text);
}

/* A seek trusts a snapshot, and so plays on from states that no commands give. */
static void play_from(fs_bytes file, int32_t first_tick)
{
    fs_replay *replay = fs_replay_open(&(fs_replay_def){.source = fs_match_source_of(&file),
                                                        .find_revision = fuzz_find_stock_revision});
    fs_transcript transcript = {0};
    if (fs_replay_seek(replay, first_tick))
        fs_transcript_meet(&transcript, fs_replay_world(replay));
    fs_replay_tick tick;
    for (int i = 0; i < TICKS_MAX && fs_replay_step(replay, &tick); i++)
        fuzz_print_events(&transcript, tick.events);
    require_sound_report(fs_replay_report_of(replay));
    fs_transcript_free(&transcript);
    fs_replay_close(replay);
}

void fuzz_matches(fs_bytes input)
{
    forger self = {0};
    if (fs_bytes_start_with(input, "\x89"
                                   "FSR")) {
        fs_buffer_append(&self.file, input.data, input.size);
        reseal(&self.file);
    } else {
        for (fs_bytes part; fuzz_take_part(&input, &part);)
            forge_record(&self, part);
    }
    is_forging = true;
    play_from(fs_buffer_bytes(&self.file), 0);
    if (self.snapshot_ticks > 0)
        play_from(fs_buffer_bytes(&self.file), self.snapshot_ticks);
    is_forging = false;
    fs_buffer_free(&self.file);
}
