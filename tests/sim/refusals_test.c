/* Each reason for `rejected`, and that a refusal changes nothing. */
#include "direct.h"
#include "same_world.h"

enum { IDLE = 1, DEAD, WINDING_UP, ATTACKING, NOBODY };

/* It has room for one more entity, but for no more attacks or unlocks. */
static fs_world *nearly_full_world(void)
{
    with_rules("forms: {mist: {locked: true}}");
    fs_world_def def = direct_def();
    def.entities_max = NOBODY;
    def.attacks_max = def.rows_max = 1;
    fs_world *world = fs_world_create(&def);
    for (int32_t id = IDLE; id < NOBODY; id++)
        direct_do(world, id, "any spawn");
    direct_do(world, DEAD, "any damage amount=100");
    direct_do(world, WINDING_UP, "any switch form=wolf");
    direct_do(world, ATTACKING, "any unlock form=mist");
    direct_do(world, ATTACKING, "any attack");
    return world;
}

static void expect_refusal(fs_world *world, fs_command command, fs_refusal reason)
{
    fs_error error;
    fs_world *left_alone = save_and_load(world, &error);
    ck_assert_msg(left_alone, "%s", error.message);
    direct_step(left_alone, NULL, 0);
    fs_events events = direct_step(world, &command, 1);
    ck_assert_uint_eq(events.count, 1);
    ck_assert_int_eq(events.items[0].type, FS_EVENT_REJECTED);
    ck_assert_int_eq(events.items[0].entity, command.entity);
    const fs_rejected_event *rejected = &events.items[0].as.rejected;
    ck_assert_str_eq(fs_refusal_names[rejected->reason], fs_refusal_names[reason]);
    ck_assert(fs_text_is(rejected->command, fs_command_layout(command.kind)->name));
    ck_assert_msg(same_worlds(world, left_alone, &error), "%s", error.message);
    fs_world_destroy(left_alone);
}

static const struct {
    int32_t entity;
    const char *line;
    fs_refusal reason;
} cases[] = {
    {NOBODY, "any attack", FS_REFUSED_UNKNOWN_ENTITY},
    {0, "any despawn", FS_REFUSED_UNKNOWN_ENTITY},
    {DEAD, "any move dir=0", FS_REFUSED_DEAD},
    {DEAD, "any face facing=1", FS_REFUSED_DEAD},
    {DEAD, "any switch form=wolf", FS_REFUSED_DEAD},
    {DEAD, "any attack", FS_REFUSED_DEAD},
    {DEAD, "any damage amount=1", FS_REFUSED_DEAD},
    {WINDING_UP, "any attack facing=1", FS_REFUSED_SWITCHING},
    {ATTACKING, "any attack facing=1", FS_REFUSED_ON_COOLDOWN},
    {IDLE, "any unlock form=bat", FS_REFUSED_UNKNOWN_FORM},
    {0, "any spawn form=bat", FS_REFUSED_UNKNOWN_FORM},
    {0, "any spawn x=20001", FS_REFUSED_OUT_OF_BOUNDS},
    {0, "any spawn x=13200 z=13200", FS_REFUSED_IN_WALL},
    {IDLE, "any spawn", FS_REFUSED_ID_USED},
    {FS_ID_MAX + 1, "any spawn", FS_REFUSED_FULL},
    {IDLE, "any attack facing=1", FS_REFUSED_FULL},
    {IDLE, "any unlock form=mist", FS_REFUSED_FULL},
};

TEST_EACH(an_illegal_command_gets_its_reason_and_changes_nothing, i, FS_COUNT(cases))
{
    fs_world *world = nearly_full_world();
    expect_refusal(world, direct_command(cases[i].entity, cases[i].line), cases[i].reason);
    fs_world_destroy(world);
}

static const char *const directors_lines[] = {"any spawn", "any despawn", "any damage amount=1",
                                              "any modify windup_delta_ms=-9",
                                              "any unlock form=mist"};

TEST_EACH(a_player_may_not_direct, i, FS_COUNT(directors_lines))
{
    fs_world *world = nearly_full_world();
    fs_command command = direct_command(IDLE, directors_lines[i]);
    command.by_player = true;
    expect_refusal(world, command, FS_REFUSED_FORBIDDEN);
    fs_world_destroy(world);
}

TEST(leaving_frees_room_of_every_kind_but_not_the_id)
{
    fs_world *world = nearly_full_world();
    ck_assert_uint_eq(count_events(direct_do(world, 0, "any spawn"), FS_EVENT_SPAWNED), 1);
    expect_refusal(world, direct_command(0, "any spawn"), FS_REFUSED_FULL);
    direct_do(world, ATTACKING, "any despawn");
    expect_refusal(world, direct_command(ATTACKING, "any spawn"), FS_REFUSED_ID_USED);
    ck_assert_uint_eq(count_events(direct_do(world, 0, "any spawn"), FS_EVENT_SPAWNED), 1);
    ck_assert_uint_eq(count_events(direct_do(world, IDLE, "any attack"), FS_EVENT_ATTACK_STARTED),
                      1);
    ck_assert_uint_eq(
        count_events(direct_do(world, IDLE, "any unlock form=mist"), FS_EVENT_UNLOCKED), 1);
    fs_world_destroy(world);
}

TEST(a_refused_command_is_still_acknowledged)
{
    fs_world *world = nearly_full_world();
    fs_command command = direct_command(DEAD, "any attack");
    command.seq = 7;
    command.by_player = true;
    ck_assert_int_eq(direct_step(world, &command, 1).items[0].as.rejected.seq, 7);
    ck_assert_int_eq(fs_world_entity(world, DEAD)->last_seq, 7);
    fs_world_destroy(world);
}

TEST(a_directors_seq_is_not_taken_for_the_players)
{
    fs_world *world = nearly_full_world();
    fs_command command = direct_command(IDLE, "any face facing=1");
    command.seq = 7;
    ck_assert_uint_eq(count_events(direct_step(world, &command, 1), FS_EVENT_FACED), 1);
    ck_assert_int_eq(fs_world_entity(world, IDLE)->last_seq, 0);
    fs_world_destroy(world);
}
