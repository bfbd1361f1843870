/* What a match records, and that it plays back. */
#include "proto/sample_match.h"
#include "support/story.h"

TEST(a_recorded_match_verifies)
{
    sample_record(SAMPLE_TICK_HZ, SAMPLE_TICKS);
    fs_replay_report report = replay_of(fs_buffer_bytes(sample_file()));
    ck_assert_str_eq(fs_verdict_names[report.verdict], "match");
    ck_assert_int_eq(report.ticks, SAMPLE_TICKS);
    ck_assert_uint_eq(report.checksum, sample.checksum);
    ck_assert_str_eq(report.reason.message, "");
    ck_assert_str_eq(report.room.text, "den");
    ck_assert_str_eq(report.id.text, sample.id.text);
}

TEST(a_match_of_no_ticks_verifies)
{
    sample_record(60, 0);
    expect_verdict("match", 0, "");
}

TEST(the_start_record_names_the_match_and_keeps_every_bit_of_the_seed)
{
    sample_record(60, 1);
    fs_decoder decoder = {0};
    msgpack_object map;
    fs_match_start start;
    fs_error error;
    fs_bytes payload = fs_buffer_bytes(&sample_first(FS_RECORD_START)->payload);
    ck_assert(fs_decode(&decoder, payload, &map, &error));
    ck_assert(fs_decode_fields(fs_match_start_layout(), &map, &start, &error));
    ck_assert(fs_text_is(start.id, "ffffffff-ffff-4fff-bfff-ffffffffffff"));
    ck_assert(fs_text_is(start.seed, "18446744073709551615"));
    ck_assert(fs_text_is(start.started_at, "1970-01-01T00:00:00Z"));
    ck_assert(fs_text_is(start.revision, story_revision()->hash));
    ck_assert_int_eq(start.tick_hz, 60);
    ck_assert_int_eq(start.rules_version, FS_RULES_VERSION);
    fs_decoder_free(&decoder);
}

static const size_t piece_sizes[] = {1, 2, 3, 7, 31, 32, 33, 100, 1000, SIZE_MAX};
static fs_bytes rest;

static fs_bytes take_piece(void *size)
{
    fs_bytes piece = {rest.data, rest.size < *(size_t *)size ? rest.size : *(size_t *)size};
    fs_bytes_skip(&rest, piece.size);
    return piece;
}

TEST_EACH(pieces_of_any_size_give_the_original_events, i, FS_COUNT(piece_sizes))
{
    sample_record(SAMPLE_TICK_HZ, SAMPLE_TICKS);
    fs_buffer events = {0};
    size_t size = piece_sizes[i];
    rest = fs_buffer_bytes(sample_file());
    fs_replay_report report =
        fs_replay_verify((fs_match_source){take_piece, &size}, sample_append_events, &events);
    ck_assert_int_eq(report.verdict, FS_VERDICT_MATCH);
    ck_assert_uint_gt(sample.events.size, 0);
    ck_assert_uint_eq(events.size, sample.events.size);
    ck_assert_mem_eq(events.data, sample.events.data, events.size);
    fs_buffer_free(&events);
}

static const int32_t tick_rates[] = {10, 60};

TEST_EACH(a_snapshot_is_recorded_every_30_seconds_and_at_the_end, i, FS_COUNT(tick_rates))
{
    int32_t tick_hz = tick_rates[i];
    sample_record(tick_hz, 65 * tick_hz);
    int32_t snapshot_count = 0;
    for (const sample_part *part = sample.parts; part < sample.parts + sample.count; part++) {
        if (part->kind != FS_RECORD_SNAPSHOT)
            continue;
        snapshot_count++;
        ck_assert_int_eq(part->ticks_before,
                         (snapshot_count < 3 ? snapshot_count * 30 : 65) * tick_hz);
    }
    ck_assert_int_eq(snapshot_count, 3);
    expect_verdict("match", 65 * tick_hz, "");
}

TEST(a_match_verifies_under_its_own_rules)
{
    with_rules("forms: {human: {attack: {damage: 77}}}\nplayer: {critical_percent: 50}");
    sample_record(60, 100);
    with_pack("arena");
    expect_verdict("match", 100, "");
}

TEST(likely_rules_stand_in_only_for_the_same_bytes)
{
    sample_record(SAMPLE_TICK_HZ, SAMPLE_TICKS);
    fs_buffer *rules = &sample_first(FS_RECORD_RULES)->payload;
    fs_error error;
    fs_revision *likely = fs_revision_from_encoding(fs_buffer_bytes(rules), &error);
    fs_bytes file = fs_buffer_bytes(sample_file());
    const fs_replay_def def = {.source = fs_match_source_of(&file), .likely_revision = likely};
    fs_replay *replay = fs_replay_open(&def);
    ck_assert_ptr_eq(fs_replay_world(replay)->def.rules, &likely->rules);
    fs_replay_close(replay);

    rules->data[rules->size - 1] ^= 1;
    sample_repair();
    file = fs_buffer_bytes(sample_file());
    replay = fs_replay_open(&def);
    ck_assert_int_eq(fs_replay_report_of(replay)->verdict, FS_VERDICT_CORRUPT);
    fs_replay_close(replay);
    fs_revision_destroy(likely);
}
