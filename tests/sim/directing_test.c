/* A director's commands, as the simulation sees them. */
#include "direct.h"

#define PAIR                                                                                       \
    "0 ann spawn x=0 z=0\n"                                                                        \
    "0 bob spawn x=0 z=2000\n"

TEST(teleport_needs_open_ground)
{
    given(PAIR "1 ann teleport x=5 z=6 facing=9000\n"
               "2 ann teleport x=7 z=8\n"
               "3 ann teleport x=20001 z=0\n"
               "4 ann teleport x=13500 z=15000\n");
    expect("teleported rejected", "1 ann teleported x=5 z=6 facing=9000\n"
                                  "2 ann teleported x=7 z=8 facing=9000\n"
                                  "3 ann rejected reason=out_of_bounds\n"
                                  "4 ann rejected reason=in_wall\n");
}

TEST(teleport_gives_an_npc_a_new_home)
{
    given("0 bug spawn npc=swarm x=0 z=0\n"
          "1 bug teleport x=-18000 z=5\n"
          "2 bug damage amount=20\n");
    expect("revived", "302 bug revived x=-18000 z=5\n");
}

TEST(heal_lands_in_order_with_damage_and_raises_nobody)
{
    given(PAIR "1 ann damage amount=30\n"
               "1 ann heal amount=50\n"
               "2 ann heal amount=1\n"
               "3 ann damage amount=100\n"
               "3 ann heal amount=1\n"
               "4 ann heal amount=1\n");
    expect("healed rejected", "1 ann healed by=0 amount=30 hp=100\n"
                              "4 ann rejected reason=dead\n");
}

TEST(freeze_stops_moves_and_attacks_but_not_damage)
{
    given(PAIR "1 ann move dir=9000\n"
               "8 ann attack\n"
               "10 ann freeze\n"
               "11 ann freeze\n"
               "12 ann switch form=wolf\n"
               "13 ann damage amount=1\n"
               "20 ann freeze frozen=false\n"
               "30 ann move speed_percent=0\n");
    expect("frozen moved attack_finished rejected hit", "1 ann moved vx=5000\n"
                                                        "10 ann frozen frozen=true\n"
                                                        "10 ann attack_finished cancelled=true\n"
                                                        "10 ann moved vx=0\n"
                                                        "12 ann rejected reason=frozen\n"
                                                        "13 ann hit\n"
                                                        "20 ann frozen frozen=false\n"
                                                        "20 ann moved vx=5000\n"
                                                        "30 ann moved vx=0\n");
}

TEST(freezing_the_room_takes_those_in_it_now)
{
    given(PAIR "1 - freeze\n"
               "2 cy spawn\n"
               "3 - freeze frozen=false\n");
    expect("frozen", "1 ann frozen frozen=true\n"
                     "1 bob frozen frozen=true\n"
                     "3 ann frozen frozen=false\n"
                     "3 bob frozen frozen=false\n");
}

TEST_EACH(revive_works_once_whether_or_not_the_rules_would, i, 2)
{
    with_rules(i ? "player: {revives: true}" : "player: {revives: false}");
    given(PAIR "1 ann revive\n"
               "2 ann damage amount=100\n"
               "10 ann revive\n");
    expect("revived rejected", "1 ann rejected reason=alive\n"
                               "10 ann revived hp=100\n");
}

TEST(set_team_changes_who_can_be_struck)
{
    given(PAIR "1 ann set_team team=4\n"
               "1 bob set_team team=4\n"
               "2 bob set_team team=4\n"
               "10 ann attack\n"
               "40 bob set_team team=5\n"
               "40 ann attack\n");
    expect("team_changed hit", "1 ann team_changed team=4\n"
                               "1 bob team_changed team=4\n"
                               "40 bob team_changed team=5\n"
                               "46 bob hit\n");
}

TEST(grant_skill_teaches_and_takes_away_without_resetting_a_cooldown)
{
    given("0 ann spawn skills=pounce\n"
          "1 ann grant_skill skill=nothing\n"
          "2 ann grant_skill skill=night_ward level=11\n"
          "3 ann grant_skill skill=night_ward level=10\n"
          "10 ann cast skill=night_ward\n"
          "30 ann grant_skill skill=night_ward level=0\n"
          "31 ann cast skill=night_ward\n"
          "32 ann grant_skill skill=night_ward\n"
          "33 ann cast skill=night_ward\n");
    expect("skill rejected", "0 ann skill skill=pounce\n"
                             "1 ann rejected reason=unknown_skill\n"
                             "2 ann rejected reason=invalid_level\n"
                             "3 ann skill skill=night_ward level=10\n"
                             "10 ann skill level=10 ready_tick=490\n"
                             "30 ann skill level=0\n"
                             "31 ann rejected reason=unknown_skill\n"
                             "32 ann skill level=1 ready_tick=490\n"
                             "33 ann rejected reason=on_cooldown\n");
}

TEST(remove_status_takes_every_stack)
{
    given(PAIR "1 ann apply_status status=bleeding\n"
               "2 ann apply_status status=bleeding\n"
               "3 ann remove_status status=warded\n"
               "4 ann remove_status status=bleeding\n"
               "5 ann apply_status status=nothing\n"
               "6 ann remove_status status=nothing\n");
    expect("status_applied status_ended hit rejected",
           "1 ann status_applied by=0 stacks=1\n"
           "2 ann status_applied stacks=2\n"
           "4 ann status_ended status=bleeding reason=removed\n"
           "5 ann rejected reason=unknown_name\n"
           "6 ann rejected reason=unknown_name\n");
}

TEST(keys_are_set_added_to_and_removed_for_each_owner)
{
    given(PAIR "1 ann set_key key=score add=2\n"
               "2 - set_key key=score number=10 text=red\n"
               "3 ann set_key key=score add=-5\n"
               "4 - set_key key=score add=2147483647\n"
               "5 - set_key key=score text=blue\n"
               "6 ann set_key key=score\n"
               "7 ann set_key key=score\n"
               "8 ann set_key key=score add=1\n");
    expect("key", "1 ann key key=score number=2\n"
                  "2 0 key number=10 text=red\n"
                  "3 ann key number=-3 text=\n"
                  "4 0 key number=2147483647 text=red\n"
                  "5 0 key number=2147483647 text=blue\n"
                  "6 ann key removed=true\n"
                  "8 ann key number=1 removed=false\n");
}

TEST(emit_passes_on_what_it_is_given)
{
    given(PAIR "1 - emit name=round number=-2 text=go\n"
               "2 bob emit name=cheer\n");
    expect("custom", "1 0 custom name=round number=-2 text=go\n"
                     "2 bob custom name=cheer number=0 text=\n");
}

TEST(end_match_finishes_its_tick_and_refuses_what_follows)
{
    given(PAIR "1 ann apply_status status=bleeding\n"
               "5 bob damage amount=1\n"
               "5 - end_match result=ann\n"
               "5 ann attack\n");
    expect("match_ended rejected hit", "5 0 match_ended result=ann\n"
                                       "5 ann rejected reason=ended\n"
                                       "5 bob hit\n");
}

static const char *const directions[] = {
    "a teleport x=1 z=1",
    "a heal amount=1",
    "a freeze",
    "a revive",
    "a set_team team=1",
    "a grant_skill skill=pounce",
    "a apply_status status=warded",
    "a remove_status status=warded",
    "a set_key key=k number=1",
    "a emit name=n",
    "a end_match",
};

TEST_EACH(a_player_may_not_direct, i, FS_COUNT(directions))
{
    fs_world_def def = direct_def();
    fs_world *world = fs_world_create(&def);
    direct_do(world, 0, "a spawn");
    fs_command command = direct_command(1, directions[i]);
    command.by_player = true;
    fs_events events = direct_step(world, &command, 1);
    ck_assert_uint_eq(events.count, 1);
    ck_assert_int_eq(events.items[0].type, FS_EVENT_REJECTED);
    ck_assert_int_eq(events.items[0].as.rejected.reason, FS_REFUSED_FORBIDDEN);
    fs_world_destroy(world);
}
