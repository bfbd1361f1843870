/* `formshift replay verify` as a backend uses it: many files at once, from people it cannot trust.
 */
#include <xxhash.h>

#include "disk/file.h"
#include "pack/load.h"
#include "record/match.h"
#include "support/program.h"

static fs_error error;

/* Bob has 100 hp, and loses 37 in tick 5. */
static void record(const char *file, const char *flags)
{
    scratch_write("fight", "0 ann spawn\n0 bob spawn hp=100\n5 bob damage amount=37\n");
    program_exited(program_run("run fight --record %s %s", file, flags), 0);
}

static json_t *verdict_on(const char *words, int status)
{
    program *verify = program_exited(program_run("replay verify --json %s", words), status);
    return only_like(objects_of_lines(verify->out), "{}");
}

static void assert_like(json_t *object, const char *pattern)
{
    only_like(object_keep(json_pack("[O]", object)), "%s", pattern);
}

static fs_label hash_of_pack(const char *source)
{
    fs_pack pack;
    ck_assert_msg(fs_pack_load(source, &pack, &error), "%s", error.message);
    fs_label hash = fs_label_of(fs_text_of(pack.revision->hash));
    fs_revision_destroy(pack.revision);
    return hash;
}

static fs_label write_cheat_pack(void)
{
    return hash_of_pack(
        scratch_write("cheat.yaml", "extends: arena\nforms: {wolf: {attack: {damage: 999}}}\n"));
}

static fs_buffer bytes_of(const char *file)
{
    fs_buffer bytes = {0};
    ck_assert(fs_file_read(scratch_path(file), &bytes, &error));
    return bytes;
}

static void save(const char *file, fs_buffer *bytes)
{
    scratch_write_bytes(file, bytes->data, bytes->size);
    fs_buffer_free(bytes);
}

/* Adds 1 to the last byte of `part`, and writes each record again with sound checksums. It leaves
 * out the snapshots up to a tick. */
static void forge(const char *file, fs_bytes part, int32_t snapshots_after_tick)
{
    fs_buffer original = bytes_of(file);
    fs_buffer forged = {0};
    fs_buffer space = {0};
    fs_record_chain chain = {0};
    int changes = 0;
    fs_record record;
    for (fs_bytes in = fs_buffer_bytes(&original);
         fs_record_take(&in, &record, &error) == FS_RECORD_WHOLE;) {
        fs_bytes payload;
        ck_assert(fs_record_open(&record, &space, &payload, &error));
        for (size_t at = 0; at + part.size <= payload.size; at++) {
            if (record.kind != FS_RECORD_RULES &&
                memcmp(payload.data + at, part.data, part.size) == 0) {
                ((uint8_t *)payload.data)[at + part.size - 1]++;
                changes++;
            }
        }
        chain.ticks = record.ticks;
        if (record.kind != FS_RECORD_SNAPSHOT || record.ticks > snapshots_after_tick)
            fs_record_write(&forged, record.kind == FS_RECORD_RULES ? NULL : &chain, record.kind,
                            payload);
    }
    ck_assert_int_eq(changes, 1);
    save(file, &forged);
    fs_buffer_free(&original);
    fs_buffer_free(&space);
}

static void forge_more_damage(const char *file, int32_t snapshots_after_tick)
{
    fs_command damage = fs_command_of(FS_COMMAND_DAMAGE, 2);
    damage.as.damage.amount = 37;
    fs_buffer encoded = {0};
    fs_command_encode(&encoded, &damage);
    forge(file, fs_buffer_bytes(&encoded), snapshots_after_tick);
    fs_buffer_free(&encoded);
}

/* Sets a number in the first record's header, at an offset from docs/matches.md. */
static void forge_header(const char *file, size_t offset, size_t width, uint64_t value)
{
    enum { SEAL_AT = 28 };
    fs_buffer bytes = bytes_of("whole.fsr");
    fs_put_big_endian(bytes.data + offset, width, value);
    fs_put_big_endian(bytes.data + SEAL_AT, 4, XXH3_64bits(bytes.data, SEAL_AT));
    save(file, &bytes);
}

TEST(verdicts_come_in_the_order_given_however_many_jobs_run)
{
    record("long.fsr", "--ticks 20000");
    record("a.fsr", "--ticks 10");
    record("b.fsr", "--ticks 20");
    const char *files = "long.fsr a.fsr fight b.fsr missing a.fsr";
    program *many = program_exited(program_run("replay verify --json --jobs 4 %s", files), 2);
    ck_assert_str_eq(objects_column(objects_of_lines(many->out), "ticks"), "20000 10 0 20 10");
    assert_contains(many->err, "6 checked: 4 match, 1 corrupt, 1 unreadable");
    ck_assert_str_eq(program_run("replay verify --json --jobs 1 %s", files)->out, many->out);
    assert_refused(program_run("replay verify --jobs 0 a.fsr"), "--jobs");
}

TEST(a_divergence_names_its_tick_and_the_fields_at_the_next_snapshot)
{
    record("m.fsr", "--ticks 400 --tick-hz 10");
    forge_more_damage("m.fsr", 0);
    json_t *verdict = verdict_on("m.fsr --expect-rules wuxia", 1);
    assert_like(verdict,
                "{'verdict':'diverged','tick':5,'snapshot_tick':299,'difference_count':1}");
    ck_assert_ptr_null(json_object_get(verdict, "unexpected"));
    only_like(json_object_get(verdict, "differences"),
              "{'entity':2,'field':'hp','stored':63,'replayed':62}");
    const char *text = program_exited(program_run("replay verify m.fsr"), 1)->out;
    assert_contains(text, "m.fsr: diverged at tick 5");
    assert_contains(text, "of tick 299");
    assert_contains(text, "entity 2, hp: stored 63, replayed 62");
}

TEST(a_divergence_is_not_followed_through_any_number_of_ticks_to_a_snapshot)
{
    record("m.fsr", "--ticks 1000 --tick-hz 10");
    forge_more_damage("m.fsr", 999);
    json_t *verdict = verdict_on("m.fsr", 1);
    assert_like(verdict, "{'verdict':'diverged','tick':5}");
    ck_assert_ptr_null(json_object_get(verdict, "snapshot_tick"));
}

TEST(a_sound_match_with_another_checksum_is_diverged)
{
    record("true.fsr", "--ticks 50");
    record("other.fsr", "--ticks 50 --seed 2");
    const char *trusted = object_text(verdict_on("true.fsr", 0), "checksum");
    program_exited(program_run("replay verify true.fsr --expect-checksum %s", trusted), 0);
    program *verify = program_run("replay verify other.fsr --json --expect-checksum %s", trusted);
    json_t *verdict = only_like(objects_of_lines(program_exited(verify, 1)->out),
                                "{'verdict':'diverged','unexpected':'checksum','tick':50}");
    assert_contains(object_text(verdict, "reason"), trusted);
    assert_contains(object_text(verdict, "reason"), object_text(verdict, "checksum"));
}

TEST(a_sound_match_under_other_rules_is_diverged_and_gives_no_result)
{
    fs_label cheat = write_cheat_pack();
    scratch_write("won", "0 ann spawn\n9 ann end_match result=ann\n");
    program_exited(program_run("run won --pack cheat.yaml --record m.fsr"), 0);
    assert_like(verdict_on("m.fsr --expect-rules cheat.yaml", 0), "{'result':'ann'}");
    program_exited(program_run("replay verify m.fsr --expect-rules %s", cheat.text), 0);

    json_t *verdict = verdict_on("m.fsr --expect-rules arena", 1);
    assert_like(verdict, "{'verdict':'diverged','unexpected':'rules','tick':0}");
    ck_assert_ptr_null(json_object_get(verdict, "result"));
    ck_assert_str_eq(object_text(verdict, "revision"), cheat.text);
    assert_contains(object_text(verdict, "reason"), cheat.text);
    assert_contains(object_text(verdict, "reason"), hash_of_pack("arena").text);

    /* Cut short, it must not pass for a match that was fine as far as it went. */
    fs_buffer bytes = bytes_of("m.fsr");
    bytes.size--;
    save("m.fsr", &bytes);
    assert_like(verdict_on("m.fsr --expect-rules arena", 1), "{'unexpected':'rules'}");
}

static void append_record(void *file, const fs_match_record *record)
{
    if (record->cited)
        fs_record_write(file, NULL, FS_RECORD_RULES, fs_buffer_bytes(&record->cited->encoding));
    fs_buffer_append(file, record->bytes.data, record->bytes.size);
}

/* No scenario can say this: it cites only the cheat's rules, since arena's are at hand. */
static void record_a_swap_in_tick_1(const char *file)
{
    fs_pack arena;
    fs_pack cheat;
    ck_assert(fs_pack_load("arena", &arena, &error));
    ck_assert(fs_pack_load(scratch_path("cheat.yaml"), &cheat, &error));
    fs_buffer bytes = {0};
    fs_match *match =
        fs_match_begin(&(fs_match_def){.world = fs_world_def_default(&arena.revision->rules),
                                       .revision = arena.revision,
                                       .room = fs_text_of("r"),
                                       .pack = fs_text_of("arena"),
                                       .store = append_record,
                                       .context = &bytes});
    fs_match_step(match);
    fs_match_reload(match, cheat.revision);
    fs_command back = fs_command_of(FS_COMMAND_RELOAD, 0);
    back.as.reload.revision = fs_text_of(arena.revision->hash);
    fs_match_queue(match, &back);
    fs_match_step(match);
    fs_match_finish(match);
    save(file, &bytes);
    fs_revision_destroy(arena.revision);
    fs_revision_destroy(cheat.revision);
}

TEST(rules_that_are_loaded_and_put_back_in_one_tick_must_be_expected_too)
{
    fs_label cheat = write_cheat_pack();
    record_a_swap_in_tick_1("m.fsr");
    json_t *verdict = verdict_on("m.fsr --expect-rules arena", 1);
    assert_like(verdict, "{'verdict':'diverged','unexpected':'rules','tick':1,'reloads':2}");
    ck_assert_str_eq(json_string_value(json_array_get(json_object_get(verdict, "reloaded"), 0)),
                     cheat.text);
    verdict_on("m.fsr --expect-rules arena --expect-rules cheat.yaml", 0);
}

TEST(an_expectation_that_is_malformed_or_short_is_bad_usage)
{
    record("m.fsr", "--ticks 10");
    const char *checksum = object_text(verdict_on("m.fsr", 0), "checksum");
    assert_refused(program_run("replay verify m.fsr --expect-checksum %.15s", checksum), "16 hex");
    assert_refused(program_run("replay verify m.fsr --expect-checksum %s0", checksum), "16 hex");
    assert_refused(program_run("replay verify m.fsr --expect-checksum %.15sg", checksum), "16 hex");
    assert_refused(program_run("replay verify m.fsr --expect-checksum="), "--expect-checksum");
    assert_refused(
        program_run("replay verify m.fsr --expect-rules %.63s", hash_of_pack("arena").text),
        "64 hex");
    assert_refused(program_run("replay verify m.fsr --expect-rules="), "--expect-rules");
    assert_refused(program_run("replay verify m.fsr --expect-rules nowhere.yaml"), "nowhere.yaml");
}

TEST(an_empty_database_meets_no_expectation)
{
    program_exited(program_run("config import arena --db test.db"), 0);
    program_exited(program_run("replay verify --db test.db"), 0);
    program_exited(program_run("replay verify --db test.db --expect-rules arena"), 1);
}

TEST(json_shows_what_else_a_forger_could_choose)
{
    record("m.fsr", "--ticks 10 --tick-hz 25 --seed 18446744073709551615");
    json_t *verdict = verdict_on("m.fsr --expect-rules arena", 0);
    assert_like(verdict, "{'tick_hz':25,'seed':'18446744073709551615','map':'arena','reloads':0,"
                         "'director_commands':{'spawn':2,'damage':1},"
                         "'spawn_arguments':{'name':2,'hp':1}}");
    ck_assert_int_eq(object_int(verdict, "rules_version"), FS_RULES_VERSION);
    ck_assert_int_gt(object_int(json_object_get(verdict, "limits"), "entities"), 0);
}

TEST(f23_a_cut_file_is_incomplete_at_its_last_whole_record_and_a_flipped_bit_is_corrupt)
{
    record("whole.fsr", "--ticks 400 --tick-hz 10");
    fs_buffer bytes = bytes_of("whole.fsr");
    fs_bytes rest = fs_buffer_bytes(&bytes);
    fs_record record = {0};
    while (record.kind != FS_RECORD_SNAPSHOT)
        ck_assert_int_eq(fs_record_take(&rest, &record, &error), FS_RECORD_WHOLE);
    size_t inside_next = bytes.size - rest.size + FS_RECORD_HEADER_BYTES + 1;
    scratch_write_bytes("cut.fsr", bytes.data, inside_next);
    scratch_write("empty.fsr", "");
    bytes.data[inside_next] ^= 0x10;
    save("flipped.fsr", &bytes);
    assert_like(verdict_on("cut.fsr --expect-rules arena", 1),
                "{'verdict':'incomplete','tick':300}");
    assert_like(verdict_on("empty.fsr --expect-rules arena", 1),
                "{'verdict':'incomplete','tick':0}");
    assert_like(verdict_on("flipped.fsr", 1), "{'verdict':'corrupt','tick':300}");
}

TEST(absurd_sizes_and_tick_counts_are_corrupt_and_name_the_limit)
{
    record("whole.fsr", "--ticks 10");
    forge_header("size.fsr", 8, 4, UINT32_MAX);
    forge_header("ticks.fsr", 24, 4, UINT32_MAX);
    const char *out = program_exited(program_run("replay verify size.fsr ticks.fsr"), 1)->out;
    assert_contains(out, "size.fsr: corrupt");
    assert_contains(out, "4294967295 bytes; the limit");
    assert_contains(out, "ticks.fsr: corrupt");
    assert_contains(out, "4294967295 ticks; the limit");
}

static void assert_unsupported(const char *file, int known_version)
{
    json_t *verdict = verdict_on(file, 1);
    ck_assert_str_eq(object_text(verdict, "verdict"), "unsupported");
    fs_error_set(&error, " %d; this program", known_version + 1);
    assert_contains(object_text(verdict, "reason"), error.message);
    fs_error_set(&error, "up to %d", known_version);
    assert_contains(object_text(verdict, "reason"), error.message);
}

TEST(f22_a_newer_format_or_rules_version_is_unsupported_and_names_both)
{
    record("whole.fsr", "--ticks 10");
    forge_header("format.fsr", 4, 2, FS_RECORD_VERSION + 1);
    assert_unsupported("format.fsr", FS_RECORD_VERSION);
    uint8_t field[] = "rules_version";
    field[sizeof field - 1] = FS_RULES_VERSION;
    forge("whole.fsr", (fs_bytes){field, sizeof field}, 0);
    assert_unsupported("whole.fsr", FS_RULES_VERSION);
}

/* Two rooms of bots. */
static void serve_matches(const char *flags)
{
    program *server = program_serve(flags);
    program_exited(program_run("bots --connect 127.0.0.1:%d --clients 4 --room-size 2 --seconds 1",
                               server->port),
                   0);
    program_end(server, SIGINT);
}

TEST(f22_a_match_verifies_under_its_own_rules_after_a_balance_change)
{
    fs_label old = hash_of_pack(scratch_write("mode.yaml", "extends: arena\nplayer: {hp: 120}\n"));
    serve_matches("--pack mode.yaml");
    /* It is in every entity's state, so no tick would agree under the new rules. */
    scratch_write("mode.yaml", "extends: arena\nplayer: {hp: 80}\n");
    program_exited(program_run("config import mode.yaml --db test.db"), 0);

    json_t *verdicts = program_json(program_run("replay verify --db test.db --json --jobs 2"));
    ck_assert_uint_eq(count_like(verdicts, "{'verdict':'match','revision':'%s'}", old.text), 2);
    json_t *listed = program_json(program_run("replay list --db test.db --json"));
    ck_assert_str_eq(objects_column(verdicts, "id"), objects_column(listed, "id"));
    json_t *stored = json_array_get(verdicts, 0);
    program_exited(program_run("replay export %s m.fsr --db test.db", object_text(stored, "id")),
                   0);
    ck_assert_str_eq(object_text(verdict_on("m.fsr", 0), "checksum"),
                     object_text(stored, "checksum"));
    assert_like(verdict_on("m.fsr --expect-rules mode.yaml", 1), "{'unexpected':'rules'}");
}
