/* The busiest ticks lose nothing, though they outgrow what fs_world_reserve first sets aside. */
#include "direct.h"
#include "same_world.h"

enum { CROWD = 40 };

/* Steps a copy, which has no room left over from earlier ticks, and gives it back in its place. */
static fs_events step_all(fs_world **world, const char *const *lines, size_t line_count)
{
    fs_error error;
    fs_world *fresh = save_and_load(*world, &error);
    ck_assert_msg(fresh, "%s", error.message);
    fs_world_destroy(*world);
    *world = fresh;

    fs_command commands[CROWD * 4];
    size_t count = 0;
    for (int32_t id = 1; id <= CROWD; id++)
        for (size_t i = 0; i < line_count; i++)
            commands[count++] = direct_command(id, lines[i]);
    return fs_world_step(fresh, commands, count);
}

TEST(a_crowd_spawns_and_strikes_itself_dead_in_one_tick)
{
    static const char *const lines[] = {"any spawn x=0 form=mist", "any move dir=0", "any attack"};
    with_rules("forms: {mist: {attack: {strike_ms: 0, max_targets: 1024, damage: 1}}}\n"
               "player: {hp: 39}");
    fs_world_def def = direct_def();
    fs_world *world = fs_world_create(&def);
    fs_events events = step_all(&world, lines, FS_COUNT(lines));
    ck_assert_uint_eq(count_events(events, FS_EVENT_HIT), CROWD * (CROWD - 1));
    ck_assert_uint_eq(count_events(events, FS_EVENT_DIED), CROWD);
    fs_world_destroy(world);
}

TEST(a_crowd_starts_buffered_switches_and_is_interrupted_and_killed_in_one_tick)
{
    static const char *const start[] = {"any spawn x=0", "any switch form=wolf"};
    static const char *const buffer[] = {"any switch form=mist", "any move dir=0"};
    static const char *const finish[] = {"any damage amount=1", "any damage amount=99"};
    fs_world_def def = direct_def();
    fs_world *world = fs_world_create(&def);
    step_all(&world, start, FS_COUNT(start));
    for (int tick = 1; tick < 48; tick++)
        step_all(&world, buffer, tick == 24 ? FS_COUNT(buffer) : 0);
    fs_events events = step_all(&world, finish, FS_COUNT(finish));
    ck_assert_uint_eq(count_events(events, FS_EVENT_SWITCH_INTERRUPTED), CROWD);
    ck_assert_uint_eq(count_events(events, FS_EVENT_DIED), CROWD);
    fs_world_destroy(world);
}
