/* Going to a tick through snapshots. */
#include <stdio.h>

#include "proto/sample_match.h"
#include "support/scratch.h"
#include "support/story.h"

static fs_replay *open_on(fs_bytes *file)
{
    return fs_replay_open(&(fs_replay_def){.source = fs_match_source_of(file)});
}

/* One replay seeks afresh to each tick, and another seeks on from where it was. */
static void assert_seeking_equals_running(fs_bytes file, int32_t stride)
{
    fs_bytes straight_bytes = file;
    fs_bytes onward_bytes = file;
    fs_replay *straight = open_on(&straight_bytes);
    fs_replay *onward = open_on(&onward_bytes);
    fs_replay_tick passed;
    do {
        int32_t tick = fs_replay_report_of(straight)->ticks;
        fs_bytes bytes = file;
        fs_replay *sought[] = {open_on(&bytes), onward};
        for (int i = 0; i < 1 + (tick % stride == 0); i++) {
            ck_assert_msg(fs_replay_seek(sought[i], tick), "tick %d: %s", tick,
                          fs_replay_report_of(sought[i])->reason.message);
            const fs_world *world = fs_replay_world(sought[i]);
            ck_assert_uint_eq(
                fs_differences_find(world, fs_replay_world(straight), FS_ALL_FIELDS, NULL, 0), 0);
            ck_assert_int_eq(world->def.rules->player.hp,
                             fs_replay_world(straight)->def.rules->player.hp);
        }
        fs_replay_close(sought[0]);
    } while (fs_replay_step(straight, &passed));
    ck_assert(!fs_replay_seek(onward, INT32_MAX));
    ck_assert_int_eq(fs_replay_report_of(onward)->verdict, FS_VERDICT_MATCH);
    ck_assert_uint_eq(fs_replay_report_of(onward)->checksum,
                      fs_replay_report_of(straight)->checksum);
    fs_replay_close(onward);
    fs_replay_close(straight);
}

TEST(a_seek_to_any_tick_gives_the_state_that_running_gives)
{
    sample_record(SAMPLE_TICK_HZ, 200);
    assert_seeking_equals_running(fs_buffer_bytes(sample_file()), 67);
}

TEST(a_seek_crosses_reloads_and_keeps_rows_of_older_rules)
{
    with_tick_hz(1);
    with_rules("statuses: {curse: {duration_ms: 100000}}");
    fs_buffer scenario = {0};
    fs_buffer_print(&scenario, "0 ann spawn\n1 ann apply_status status=curse\n");
    for (int i = 0; i < 14; i++) {
        char name[32];
        char pack[64];
        snprintf(name, sizeof name, "%d.yaml", i);
        snprintf(pack, sizeof pack, "extends: arena\nplayer: {hp: %d}", 50 + i);
        fs_buffer_print(&scenario, "%d - reload revision=%s\n", i < 11 ? 5 + 2 * i : 10 * i - 50,
                        scratch_write(name, pack));
    }
    given_for(130, (const char *)scenario.data);
    fs_buffer_free(&scenario);
    assert_seeking_equals_running(story_match_file(), 41);
}

TEST(a_seek_runs_nothing_before_its_snapshot_but_still_finds_damage_there)
{
    sample_record(SAMPLE_TICK_HZ, SAMPLE_TICKS);
    sample_part *early = sample_first(FS_RECORD_TICKS);
    early->payload.data[2] ^= 1;
    sample_repair();
    expect_verdict("diverged", 0, "checksum");
    for (int is_damaged = 0; is_damaged < 2; is_damaged++) {
        early->bytes.data[early->bytes.size - 1] ^= (uint8_t)is_damaged;
        fs_bytes file = fs_buffer_bytes(sample_file());
        fs_replay *replay = open_on(&file);
        ck_assert(fs_replay_seek(replay, SAMPLE_SNAPSHOT_TICK + 1) != is_damaged);
        ck_assert_int_eq(fs_replay_report_of(replay)->verdict,
                         is_damaged ? FS_VERDICT_CORRUPT : FS_VERDICT_MATCH);
        fs_replay_close(replay);
    }
}
