/* Verdicts on what accidents do to a match: cuts, flipped bits, and lost or misplaced records. */
#include "proto/sample_match.h"
#include "support/sampling.h"
#include "support/test.h"

TEST(a_file_cut_at_any_byte_is_incomplete_after_its_last_whole_record)
{
    sample_record(SAMPLE_TICK_HZ, SAMPLE_TICKS);
    fs_bytes cut = {sample_file()->data, 0};
    for (const sample_part *part = sample.parts; part < sample.parts + sample.count; part++) {
        for (size_t i = 0; i < part->bytes.size; i++, cut.size++) {
            fs_replay_report report = replay_of(cut);
            ck_assert_msg(
                report.verdict == FS_VERDICT_INCOMPLETE && report.ticks == part->ticks_before,
                "cut at %zu: %s at %d", cut.size, fs_verdict_names[report.verdict], report.ticks);
        }
    }
}

TEST(any_flipped_bit_is_corrupt)
{
    sample_record(SAMPLE_TICK_HZ, SAMPLE_TICKS);
    fs_buffer *file = sample_file();
    size_t at = 0;
    for (const sample_part *part = sample.parts; part < sample.parts + sample.count; part++) {
        for (size_t bit = 0; bit < 8 * part->bytes.size; bit++) {
            if ((bit / 8 + bit) % 8 >= (size_t)sampled(8))
                continue;
            file->data[at + bit / 8] ^= (uint8_t)(1 << bit % 8);
            fs_replay_report report = replay_of(fs_buffer_bytes(file));
            file->data[at + bit / 8] ^= (uint8_t)(1 << bit % 8);
            ck_assert_msg(
                report.verdict == FS_VERDICT_CORRUPT && report.ticks == part->ticks_before,
                "byte %zu: %s at %d", at + bit / 8, fs_verdict_names[report.verdict], report.ticks);
        }
        at += part->bytes.size;
    }
}

TEST(a_missing_record_is_incomplete_from_there)
{
    sample_record(SAMPLE_TICK_HZ, SAMPLE_TICKS);
    for (sample_part *part = sample.parts + 1; part < sample.parts + sample.count; part++) {
        size_t size = part->bytes.size;
        part->bytes.size = 0;
        expect_verdict("incomplete", part->ticks_before,
                       part->kind == FS_RECORD_END ? "no end record" : "is missing");
        part->bytes.size = size;
    }
}

TEST(a_match_without_its_rules_is_corrupt)
{
    sample_record(SAMPLE_TICK_HZ, SAMPLE_TICKS);
    sample_first(FS_RECORD_RULES)->bytes.size = 0;
    expect_verdict("corrupt", 0, "rules are missing");
}

TEST(a_repeated_record_is_corrupt)
{
    sample_record(SAMPLE_TICK_HZ, SAMPLE_TICKS);
    for (size_t i = 0; i < sample.count; i++) {
        fs_buffer *bytes = &sample.parts[i].bytes;
        size_t size = bytes->size;
        uint8_t *copy = fs_buffer_extend(bytes, size);
        memcpy(copy, bytes->data, size);
        expect_verdict("corrupt",
                       i + 1 < sample.count ? sample.parts[i + 1].ticks_before : SAMPLE_TICKS, "");
        bytes->size = size;
    }
}

static void swap_with_next(sample_part *part)
{
    sample_part first = part[0];
    part[0] = part[1];
    part[1] = first;
}

TEST(reordered_records_stop_the_replay_at_the_first_that_is_not_in_place)
{
    sample_record(SAMPLE_TICK_HZ, SAMPLE_TICKS);
    for (sample_part *part = sample.parts + 1; part + 1 < sample.parts + sample.count; part++) {
        int32_t ticks = part->ticks_before;
        swap_with_next(part);
        expect_verdict("incomplete", ticks, "is missing");
        swap_with_next(part);
    }
}

TEST(a_byte_after_the_end_is_corrupt)
{
    sample_record(SAMPLE_TICK_HZ, SAMPLE_TICKS);
    fs_buffer_append(&sample_first(FS_RECORD_END)->bytes, "\n", 1);
    expect_verdict("corrupt", SAMPLE_TICKS, "follow its end");
}

TEST(another_kind_of_file_is_corrupt_however_short)
{
    fs_replay_report report = replay_of((fs_bytes){(const uint8_t *)"{}", 2});
    ck_assert_int_eq(report.verdict, FS_VERDICT_CORRUPT);
    assert_contains(report.reason.message, "not a record of a match");
}
