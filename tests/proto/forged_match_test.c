/* Verdicts on matches whose record checksums are all sound, so that only reading them can tell. */
#include <stdio.h>
#include <xxhash.h>

#include "data/encode.h"
#include "proto/hex_bytes.h"
#include "proto/sample_match.h"
#include "support/story.h"
#include "world/snapshot.h"

static fs_decoder decoder;
static fs_error error;

static void forge_payload(sample_part *part, fs_bytes payload)
{
    part->payload.size = 0;
    fs_buffer_append(&part->payload, payload.data, payload.size);
    sample_repair();
}

static void forge_field(fs_record_kind kind, const char *name, const char *text)
{
    const fs_layout *layout =
        kind == FS_RECORD_START ? fs_match_start_layout() : fs_match_end_layout();
    union {
        fs_match_start start;
        fs_match_end end;
    } fields;
    msgpack_object map;
    ck_assert(fs_decode(&decoder, fs_buffer_bytes(&sample_first(kind)->payload), &map, &error));
    ck_assert(fs_decode_fields(layout, &map, &fields, &error));
    ck_assert(fs_field_set_text(fs_layout_find(layout, fs_text_of(name)), &fields, fs_text_of(text),
                                &error));
    fs_buffer payload = {0};
    fs_encode_fields(&payload, layout, &fields, 0);
    forge_payload(sample_first(kind), fs_buffer_bytes(&payload));
    fs_buffer_free(&payload);
}

/* Keeps the tick's checksum, and gives it one encoded command, or none if that is empty. */
static void forge_tick(int32_t forged_tick, fs_bytes command)
{
    sample_part *part = sample_first(FS_RECORD_TICKS);
    while (part[1].ticks_before <= forged_tick)
        part++;
    fs_buffer payload = {0};
    fs_bytes rest = fs_buffer_bytes(&part->payload);
    for (int32_t tick = part->ticks_before; rest.size > 0; tick++) {
        msgpack_object array;
        ck_assert(fs_decode_next(&decoder, &rest, &array, &error));
        if (tick != forged_tick) {
            fs_encode_object(&payload, &array);
            continue;
        }
        fs_encode_array(&payload, command.size ? 2 : 1);
        fs_encode_object(&payload, &array.via.array.ptr[0]);
        fs_buffer_append(&payload, command.data, command.size);
    }
    forge_payload(part, fs_buffer_bytes(&payload));
    fs_buffer_free(&payload);
}

static void forge_damage(int32_t tick, int32_t amount)
{
    fs_command damage = fs_command_of(FS_COMMAND_DAMAGE, 2);
    damage.as.damage.amount = amount;
    fs_buffer encoded = {0};
    fs_command_encode(&encoded, &damage);
    forge_tick(tick, fs_buffer_bytes(&encoded));
    fs_buffer_free(&encoded);
}

static void record(void)
{
    sample_record(SAMPLE_TICK_HZ, SAMPLE_TICKS);
}

TEST(a_changed_command_diverges_at_its_tick)
{
    record();
    forge_damage(SAMPLE_DAMAGE_TICK, 11);
    expect_verdict("diverged", SAMPLE_DAMAGE_TICK, "checksum");
    forge_damage(SAMPLE_DAMAGE_TICK, 10);
    expect_verdict("match", SAMPLE_TICKS, "");
}

/* Bob has taken 18 and 22 from strikes, and then the damage. */
TEST(a_divergence_lists_what_differs_at_the_next_snapshot)
{
    record();
    forge_damage(SAMPLE_DAMAGE_TICK, 11);
    fs_replay_report report = replay_of(fs_buffer_bytes(sample_file()));
    ck_assert(report.has_compared);
    ck_assert_int_eq(report.compared_tick, SAMPLE_SNAPSHOT_TICK - 1);
    ck_assert_uint_eq(report.difference_count, 1);
    ck_assert_int_eq(report.differences[0].entity, 2);
    ck_assert_str_eq(report.differences[0].field->name, "hp");
    ck_assert_str_eq(report.differences[0].values[0].text, "50");
    ck_assert_str_eq(report.differences[0].values[1].text, "49");

    forge_damage(SAMPLE_DAMAGE_TICK, 10);
    forge_damage(SAMPLE_TICKS - 2, 1);
    ck_assert_int_eq(replay_of(fs_buffer_bytes(sample_file())).compared_tick, SAMPLE_TICKS - 1);
}

TEST(a_removed_command_diverges_at_its_tick)
{
    record();
    forge_tick(SAMPLE_DAMAGE_TICK, (fs_bytes){0});
    expect_verdict("diverged", SAMPLE_DAMAGE_TICK, "checksum");
}

/* The edges of a record, of a snapshot and of the match. */
static const int32_t quiet_ticks[] = {
    1, 9, 10, SAMPLE_SNAPSHOT_TICK - 1, SAMPLE_SNAPSHOT_TICK, SAMPLE_TICKS - 1};

TEST_EACH(an_added_command_diverges_at_its_tick, i, FS_COUNT(quiet_ticks))
{
    record();
    forge_damage(quiet_ticks[i], 1);
    expect_verdict("diverged", quiet_ticks[i], "checksum");
}

static void note_tick(void *last_tick, fs_events events)
{
    *(int32_t *)last_tick = events.tick;
}

TEST(the_events_of_a_diverged_tick_are_not_played)
{
    record();
    forge_damage(SAMPLE_DAMAGE_TICK, 11);
    int32_t last_tick = -1;
    fs_bytes file = fs_buffer_bytes(sample_file());
    fs_replay_verify(fs_match_source_of(&file), note_tick, &last_tick);
    ck_assert_int_eq(last_tick, SAMPLE_DAMAGE_TICK - 1);
}

TEST(a_command_out_of_range_is_corrupt_and_never_runs)
{
    record();
    forge_damage(SAMPLE_DAMAGE_TICK, -1);
    expect_verdict("corrupt", SAMPLE_DAMAGE_TICK, "amount: expected");
}

static const struct {
    fs_record_kind kind;
    const char *field;
    const char *value;
    const char *verdict;
    const char *reason;
} forged_fields[] = {
    {FS_RECORD_START, "seed", "18446744073709551614", "diverged", "checksum"},
    {FS_RECORD_START, "seed", "18446744073709551616", "corrupt", "seed"},
    {FS_RECORD_START, "entities_max", "1", "diverged", "checksum"},
    {FS_RECORD_START, "map", "moon", "corrupt", "map"},
    {FS_RECORD_START, "revision", "00", "corrupt", "revision"},
    {FS_RECORD_END, "ticks", "74", "corrupt", "74 ticks"},
    {FS_RECORD_END, "checksum", "0123456789abcdef", "diverged", "0123456789abcdef"},
};

TEST_EACH(a_changed_start_or_end_is_caught, i, FS_COUNT(forged_fields))
{
    record();
    forge_field(forged_fields[i].kind, forged_fields[i].field, forged_fields[i].value);
    expect_verdict(forged_fields[i].verdict, sample_first(forged_fields[i].kind)->ticks_before,
                   forged_fields[i].reason);
}

TEST(swapped_rules_are_caught_even_if_the_start_cites_them)
{
    record();
    with_rules("player: {hp: 200}");
    forge_payload(sample_first(FS_RECORD_RULES), fs_buffer_bytes(&story_revision()->encoding));
    expect_verdict("corrupt", 0, "not the revision that it cites");
    forge_field(FS_RECORD_START, "revision", story_revision()->hash);
    expect_verdict("diverged", 0, "checksum");
}

TEST(a_sound_snapshot_of_another_state_diverges)
{
    record();
    sample_part *snapshot = sample_first(FS_RECORD_SNAPSHOT);
    fs_world_def def = fs_world_def_default(&story_revision()->rules);
    def.tick_hz = SAMPLE_TICK_HZ;
    fs_world *world = fs_snapshot_load(&def, fs_buffer_bytes(&snapshot->payload), &error);
    ck_assert_msg(world, "%s", error.message);
    ((fs_entity *)fs_world_entity(world, 2))->hp++;
    snapshot->payload.size = 0;
    fs_snapshot_save(world, &snapshot->payload);
    fs_world_destroy(world);
    sample_repair();
    expect_verdict("diverged", SAMPLE_SNAPSHOT_TICK, "snapshot");
}

static const fs_record_kind kinds[] = {FS_RECORD_RULES, FS_RECORD_START, FS_RECORD_TICKS,
                                       FS_RECORD_SNAPSHOT, FS_RECORD_END};

TEST_EACH(a_senseless_payload_is_corrupt, i, FS_COUNT(kinds))
{
    static const char *const payloads[] = {"c1", "80", "90", "91 c0", "dd ffffffff"};
    record();
    sample_part *part = sample_first(kinds[i]);
    for (size_t p = 0; p < FS_COUNT(payloads); p++) {
        forge_payload(part, hex_bytes("%s", payloads[p]));
        expect_verdict("corrupt", part->ticks_before, "");
    }
}

TEST(a_record_of_the_wrong_kind_is_corrupt)
{
    record();
    sample_part *start = sample_first(FS_RECORD_START);
    start[2].kind = FS_RECORD_START;
    sample_repair();
    expect_verdict("corrupt", start[2].ticks_before, "cannot be of kind");
    for (int kind = FS_RECORD_TICKS; kind <= FS_RECORD_END; kind++) {
        start->kind = (fs_record_kind)kind;
        sample_repair();
        expect_verdict("corrupt", 0, "cannot be of kind");
    }
}

enum { VERSION_AT = 4, SIZE_AT = 8, TICKS_AT = 24, SEAL_AT = 28 };

static void forge_header(sample_part *part, size_t at, size_t width, uint64_t value)
{
    uint8_t *header = part->bytes.data;
    fs_put_big_endian(header + at, width, value);
    fs_put_big_endian(header + SEAL_AT, 4, XXH3_64bits(header, SEAL_AT));
}

static void expect_unsupported(int32_t ticks, const char *subject, int known_version)
{
    char theirs[64];
    char ours[64];
    snprintf(theirs, sizeof theirs, "%s %d", subject, known_version + 1);
    snprintf(ours, sizeof ours, "up to %d", known_version);
    expect_verdict("unsupported", ticks, theirs);
    expect_verdict("unsupported", ticks, ours);
}

TEST_EACH(f22_a_newer_format_is_unsupported_and_names_both_versions, i, FS_COUNT(kinds))
{
    record();
    forge_header(sample_first(kinds[i]), VERSION_AT, 2, FS_RECORD_VERSION + 1);
    expect_unsupported(sample_first(kinds[i])->ticks_before, "format is version",
                       FS_RECORD_VERSION);
}

TEST(f22_newer_rules_are_unsupported_whatever_fields_they_bring)
{
    record();
    forge_payload(sample_first(FS_RECORD_RULES), hex_bytes("81 a7'weather' ca 3fc00000"));
    forge_payload(sample_first(FS_RECORD_START),
                  hex_bytes("82 a4'seed' 90 ad'rules_version' cd %04x", FS_RULES_VERSION + 1));
    expect_unsupported(0, "rules version is", FS_RULES_VERSION);
}

TEST(what_a_newer_recorder_wrote_is_unsupported_only_if_it_is_intact_and_unknown)
{
    char newer[16];
    snprintf(newer, sizeof newer, "%d", FS_RULES_VERSION + 1);
    record();
    forge_field(FS_RECORD_START, "recorder_version", newer);
    expect_verdict("match", SAMPLE_TICKS, "");
    forge_tick(5, hex_bytes("93 cc %02x 01 00", 2 * FS_COMMAND_COUNT));
    expect_unsupported(5, "recorder knew rules version", FS_RULES_VERSION);
    forge_header(sample_first(FS_RECORD_TICKS), SIZE_AT, 4, FS_RECORD_PAYLOAD_BYTES_MAX + 1);
    expect_verdict("corrupt", 0, "the limit is");
}

TEST(a_record_too_large_to_hold_is_corrupt_rather_than_awaited)
{
    record();
    forge_header(sample_first(FS_RECORD_TICKS), SIZE_AT, 4, FS_RECORD_PAYLOAD_BYTES_MAX + 1);
    expect_verdict("corrupt", 0, "the limit is");
}

TEST_EACH(a_record_that_miscounts_its_ticks_is_corrupt, i, FS_COUNT(kinds))
{
    static const uint64_t counts[] = {5, FS_TICK_MAX, UINT32_MAX};
    record();
    for (size_t c = kinds[i] == FS_RECORD_RULES ? 2 : 0; c < FS_COUNT(counts); c++) {
        forge_header(sample_first(kinds[i]), TICKS_AT, 4, counts[c]);
        fs_bytes file = fs_buffer_bytes(sample_file());
        ck_assert_int_eq(replay_of(file).verdict, FS_VERDICT_CORRUPT);
    }
}

/* Frames of zstd: of a size past the limit, of no stated size, and shorter than they say. */
TEST(a_compressed_record_is_trusted_no_further_than_its_limit)
{
    static const char *const frames[] = {"28b52ffd a0 00000200 010000", "28b52ffd 00 00 010000",
                                         "28b52ffd a0 00000100 010000"};
    for (size_t i = 0; i < FS_COUNT(frames); i++) {
        fs_record record = {.is_compressed = true, .payload = hex_bytes("%s", frames[i])};
        fs_buffer space = {0};
        fs_bytes payload;
        ck_assert(!fs_record_open(&record, &space, &payload, &error));
        assert_contains(error.message,
                        i < 2 ? "must give a size of at most" : "cannot be decompressed");
        ck_assert(i == 2 || space.capacity == 0);
        fs_buffer_free(&space);
    }
}

TEST(rules_or_a_snapshot_out_of_range_are_corrupt)
{
    record();
    sample_part *snapshot = sample_first(FS_RECORD_SNAPSHOT);
    fs_world_def def = fs_world_def_default(&story_revision()->rules);
    def.tick_hz = SAMPLE_TICK_HZ;
    fs_world *world = fs_snapshot_load(&def, fs_buffer_bytes(&snapshot->payload), &error);
    ((fs_entity *)fs_world_entity(world, 2))->x = INT32_MAX;
    snapshot->payload.size = 0;
    fs_snapshot_save(world, &snapshot->payload);
    fs_world_destroy(world);
    sample_repair();
    expect_verdict("corrupt", SAMPLE_SNAPSHOT_TICK, "entity.x: expected");

    forge_payload(sample_first(FS_RECORD_RULES), hex_bytes("81 a6'player' 81 a2'hp' ff"));
    expect_verdict("corrupt", 0, "its rules: ");
}

static void forge_repeats(sample_part *part, fs_bytes head, const char *repeated, size_t count)
{
    fs_buffer payload = {0};
    fs_buffer_append(&payload, head.data, head.size);
    fs_bytes bytes = hex_bytes("%s", repeated);
    for (size_t i = 0; i < count; i++)
        fs_buffer_append(&payload, bytes.data, bytes.size);
    forge_payload(part, fs_buffer_bytes(&payload));
    fs_buffer_free(&payload);
}

TEST(a_tick_of_too_many_commands_is_corrupt_and_is_not_stored_small)
{
    record();
    sample_part *ticks = sample_first(FS_RECORD_TICKS);
    forge_repeats(ticks, hex_bytes("dd %08x 00", FS_TICK_ITEMS_MAX + 2), "93000000",
                  FS_TICK_ITEMS_MAX + 1);
    ck_assert_uint_gt(ticks->bytes.size, ticks->payload.size);
    expect_verdict("corrupt", 0, "the limit is 262144");
}

TEST(a_snapshot_of_empty_rows_is_refused_at_its_second)
{
    record();
    forge_repeats(sample_first(FS_RECORD_SNAPSHOT), hex_bytes("00"), "0000", FS_ENTITIES_MAX + 1);
    expect_verdict("corrupt", SAMPLE_SNAPSHOT_TICK, "out of order");
}

TEST(a_diverged_crowd_is_not_run_on_for_long)
{
    sample_record(60, 300);
    sample_part *ticks = sample_first(FS_RECORD_TICKS);
    forge_repeats(ticks, hex_bytes("dc %04x 00", 8001), "93000000", 8000);
    for (int tick = 1; tick < ticks->ticks; tick++)
        fs_buffer_append(&ticks->payload, "\x91\x00", 2);
    sample_repair();
    expect_verdict("diverged", 0, "checksum");
    ck_assert(!replay_of(fs_buffer_bytes(sample_file())).has_compared);
}
