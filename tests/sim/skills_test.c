/* Casting: phases, sections, levels, aim and cancelling. */
#include "support/story.h"

#define PAIR                                                                                       \
    "0 ann spawn x=0 z=0\n"                                                                        \
    "0 bob spawn x=0 z=2000\n"

/* `slow` takes 24, 18 and 12 ticks. The others take none unless they say so. */
static void given_skills(const char *scenario)
{
    with_rules("energy: {regen_per_s: 0}\n"
               "actions: {wave: {}}\n"
               "weapons: {club: {type: 2, suffix: club}}\n"
               "clips: {wave_空手_吟唱_: 500, wave_空手_施放起_: 100, wave_空手_施放落_: 900,\n"
               "  wave_空手_空中翅膀_吟唱_: 1000, wave_club_吟唱_: 50}\n"
               "skills:\n"
               "  slow: {cast_ms: 400, launch_ms: 300, land_ms: 200, damage: 10,\n"
               "    energy_cost: 30, cooldown_ms: 2000}\n"
               "  still: {cast_ms: 500, stationary: true}\n"
               "  wave: {action: wave, land_ms: 200}\n"
               "  jab: {damage: 10, damage_per_level: 3, max_level: 5}\n"
               "  chain: {launch_ms: 100, land_ms: 100, damage: 5, effects: [{energy: -1}],\n"
               "    sections: [{}, {land_ms: 300, damage: 7, effects: [{energy: -20}]}, {}]}\n"
               "  blast: {damage: 1, area: {range_mm: 500}}\n"
               "  mine: {target: point, cast_ms: 500, damage: 1, area: {range_mm: 500}}\n"
               "  nova: {target: none, damage: 1, area: {range_mm: 500}}\n"
               "  mend: {affects: allies, effects: [{heal: 5}]}\n"
               "  fleet: {type: passive, effects: [{apply_status: fleet}]}\n"
               "statuses:\n"
               "  fleet: {max_stacks: 5, stats: {speed_percent: 10}}\n"
               "  stun: {tags: [stun]}\n"
               "  silence: {tags: [silence]}\n"
               "  hobble: {tags: [root, disarm]}\n");
    given(scenario);
}

TEST(a_skill_is_paid_for_at_once_and_resolves_at_the_end_of_launch)
{
    given_skills(PAIR "10 ann cast skill=slow target=bob\n");
    expect("attack_started energy skill skill_phase attack_signaled hit attack_finished",
           "0 ann energy\n"
           "0 bob energy\n"
           "10 ann attack_started attack=1 skill=slow level=1 target=bob\n"
           "10 ann energy energy=70\n"
           "10 ann skill skill=slow ready_tick=130\n"
           "10 ann skill_phase phase=cast ends_tick=34\n"
           "34 ann skill_phase phase=launch ends_tick=52\n"
           "52 ann skill_phase phase=land ends_tick=64\n"
           "52 ann attack_signaled attack=1 section=1\n"
           "52 bob hit by=ann damage=10 attack=1\n"
           "52 ann attack_finished attack=1 cancelled=false\n"
           "64 ann skill_phase phase=done\n");
}

TEST(attack_speed_scales_launch_and_land_but_not_the_cast)
{
    given_skills("0 ann spawn attack_speed=100\n"
                 "0 bob spawn attack_speed=25\n"
                 "10 ann cast skill=slow\n"
                 "100 bob cast skill=slow\n");
    expect("skill_phase", "10 ann skill_phase phase=cast\n"
                          "34 ann skill_phase phase=launch\n"
                          "43 ann skill_phase phase=land\n"
                          "49 ann skill_phase phase=done\n"
                          "100 bob skill_phase phase=cast\n"
                          "124 bob skill_phase phase=launch\n"
                          "160 bob skill_phase phase=land\n"
                          "184 bob skill_phase phase=done\n");
}

TEST(attack_speed_scales_a_normal_attack)
{
    given_skills(PAIR "1 ann equip attack_speed=100\n"
                      "10 ann attack\n"
                      "21 ann attack\n"
                      "22 ann attack\n");
    expect("hit rejected", "13 bob hit\n"
                           "21 ann rejected reason=on_cooldown\n"
                           "25 bob hit\n");
}

TEST(a_length_left_out_is_that_of_the_clip_being_played)
{
    given_skills("0 ann spawn\n"
                 "0 bob spawn\n"
                 "0 cy spawn weapon=club\n"
                 "1 bob stance stance=wing\n"
                 "10 ann cast skill=wave\n"
                 "100 bob cast skill=wave\n"
                 "200 cy cast skill=wave\n");
    /* On wings there is no launch clip, so the ground's serves. The club has none at all. */
    expect("attack_signaled", "46 ann attack_signaled\n"
                              "166 bob attack_signaled\n"
                              "203 cy attack_signaled\n");
}

TEST(a_section_overrides_only_what_it_gives)
{
    given_skills(PAIR "10 ann cast skill=chain target=bob\n");
    expect("hit energy", "0 ann energy\n"
                         "0 bob energy\n"
                         "16 bob hit damage=5\n"
                         "16 bob energy energy=99\n"
                         "28 bob hit damage=7\n"
                         "28 bob energy energy=79\n"
                         "52 bob hit damage=5\n"
                         "52 bob energy energy=78\n");
}

TEST(a_skill_list_gives_only_those_skills_at_those_levels)
{
    given_skills("0 ann spawn x=0 z=0 skills=jab:3,nova\n"
                 "0 bob spawn x=0 z=2000\n"
                 "1 ann cast skill=jab target=bob\n"
                 "2 bob cast skill=jab target=ann\n"
                 "3 ann cast skill=slow\n");
    expect("skill hit rejected", "0 ann skill skill=jab level=3\n"
                                 "0 ann skill skill=nova level=1\n"
                                 "1 bob hit damage=16\n"
                                 "2 ann hit damage=10\n"
                                 "3 ann rejected reason=unknown_skill\n");
}

TEST(a_bad_skill_list_spawns_nobody)
{
    given_skills("0 ann spawn skills=jab,nothing\n"
                 "1 bob spawn skills=jab:6\n"
                 "2 cy spawn skills=jab:x\n");
    expect("spawned skill", "");
}

TEST(a_passive_skill_applies_when_granted_and_on_revival_until_taken_away)
{
    given_skills(PAIR "10 ann grant_skill skill=fleet\n"
                      "20 ann grant_skill skill=fleet level=2\n"
                      "30 ann damage amount=100\n"
                      "300 ann grant_skill skill=fleet level=0\n");
    expect("status_applied status_ended", "10 ann status_applied stacks=1\n"
                                          "20 ann status_ended reason=removed\n"
                                          "20 ann status_applied stacks=1\n"
                                          "30 ann status_ended reason=died\n"
                                          "210 ann status_applied stacks=1\n"
                                          "300 ann status_ended reason=removed\n");
}

TEST(only_the_last_grant_of_a_passive_skill_in_a_tick_counts)
{
    given_skills("0 ann spawn skills=fleet\n"
                 "0 ann grant_skill skill=fleet level=3\n"
                 "0 bob spawn skills=fleet\n"
                 "0 bob grant_skill skill=fleet level=0\n");
    expect("status_applied", "0 ann status_applied stacks=1\n");
}

TEST(a_skill_goes_to_its_unit_or_its_point_or_else_the_caster)
{
    given_skills("0 ann spawn x=5000 z=5000\n"
                 "0 beside spawn x=5000 z=5100\n"
                 "0 origin spawn x=0 z=0\n"
                 "0 east spawn x=9000 z=5000\n"
                 "1 ann cast skill=blast\n"
                 "2 ann cast skill=blast x=9000 z=5000\n"
                 "3 ann cast skill=blast target=origin\n"
                 "4 ann cast skill=nova target=east\n");
    expect("faced hit", "1 beside hit\n"
                        "2 ann faced facing=9000\n"
                        "2 east hit\n"
                        "3 ann faced facing=22500\n"
                        "3 origin hit\n"
                        "4 beside hit\n");
}

TEST(a_point_skill_aimed_at_a_unit_goes_where_it_stood)
{
    given_skills(PAIR "0 cy spawn x=9000 z=0\n"
                      "10 ann cast skill=mine target=bob\n"
                      "11 bob teleport x=0 z=9000\n"
                      "11 cy teleport x=0 z=2000\n");
    expect("hit", "40 cy hit\n");
}

TEST(with_no_target_only_a_friendly_skill_is_for_the_caster)
{
    given_skills(PAIR "1 ann damage amount=50\n"
                      "2 ann cast skill=mend\n"
                      "3 ann cast skill=jab\n");
    expect("hit healed", "1 ann hit by=0\n"
                         "2 ann healed by=ann amount=5\n");
}

static const char *const cancellations[] = {
    "cancel",
    "switch form=wolf",
    "apply_status status=stun",
    "apply_status status=silence",
    "freeze",
    "damage amount=100",
    "despawn",
};

TEST_EACH(a_cast_is_cancelled_up_to_its_release, i, 2 * FS_COUNT(cancellations))
{
    int tick = i % 2 ? 51 : 11;
    fs_buffer scenario = {0};
    fs_buffer events = {0};
    fs_buffer_print(&scenario, PAIR "10 ann cast skill=slow target=bob\n%d ann %s\n", tick,
                    cancellations[i / 2]);
    fs_buffer_print(&events,
                    "10 ann skill_phase phase=cast\n%s"
                    "%d ann skill_phase phase=cancelled\n"
                    "%d ann attack_finished cancelled=true\n",
                    i % 2 ? "34 ann skill_phase phase=launch\n" : "", tick, tick);
    given_skills((const char *)scenario.data);
    expect("skill_phase attack_signaled attack_finished", (const char *)events.data);
    fs_buffer_free(&scenario);
    fs_buffer_free(&events);
}

TEST(cancelling_gives_back_neither_cost_nor_cooldown)
{
    given_skills(PAIR "10 ann cast skill=slow\n"
                      "11 ann cancel\n"
                      "12 ann cancel\n"
                      "129 ann cast skill=slow\n");
    expect("rejected", "12 ann rejected reason=not_casting\n"
                       "129 ann rejected reason=on_cooldown\n");
    ck_assert_int_eq(story_entity("ann")->energy, 70);
}

TEST(cancelling_after_the_release_only_frees_the_caster)
{
    given_skills(PAIR "10 ann cast skill=slow target=bob\n"
                      "52 ann cancel\n"
                      "53 ann cast skill=jab target=bob\n");
    expect("hit attack_finished", "52 bob hit\n"
                                  "52 ann attack_finished cancelled=false\n"
                                  "53 bob hit\n"
                                  "53 ann attack_finished\n");
}

TEST(cancelling_between_sections_drops_the_rest)
{
    given_skills(PAIR "10 ann cast skill=chain target=bob\n"
                      "27 ann cancel\n");
    expect("hit attack_finished", "16 bob hit\n"
                                  "27 ann attack_finished cancelled=true\n");
}

TEST(wounds_moves_roots_and_refused_switches_cancel_nothing)
{
    given_skills(PAIR "10 ann cast skill=slow target=bob\n"
                      "11 ann damage amount=5\n"
                      "12 ann move dir=9000\n"
                      "13 ann apply_status status=hobble\n"
                      "14 ann switch form=human\n");
    expect("attack_signaled", "52 ann attack_signaled\n");
}

TEST(a_stationary_skill_holds_its_caster_until_it_is_done)
{
    given_skills(PAIR "1 ann move dir=9000\n"
                      "10 ann cast skill=still\n"
                      "50 ann move speed_percent=0\n");
    expect("moved", "1 ann moved vx=5000\n"
                    "10 ann moved vx=0\n"
                    "40 ann moved vx=5000\n"
                    "50 ann moved vx=0\n");
}
