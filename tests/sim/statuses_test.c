/* Durations, periods, stacks, stats, tags, and the modifier bits that they give to hits. */
#include "support/story.h"

#define PAIR                                                                                       \
    "0 ann spawn x=0 z=0\n"                                                                        \
    "0 bob spawn x=0 z=2000\n"

static void given_statuses(const char *scenario)
{
    with_rules("skills: {jab: {damage: 10, effects: [{damage: 2}]}}\n"
               "statuses:\n"
               "  poison: &poison {duration_ms: 1000, period_ms: 500, max_stacks: 2,\n"
               "    effects: [{damage: 3, damage_per_level: 1}]}\n"
               "  shock: {<<: *poison, interrupts: true}\n"
               "  jolt: {duration_ms: 1000, effects: [{damage: 7}]}\n"
               "  haste: {duration_ms: 1000, max_stacks: 2, stats: {speed_percent: 20}}\n"
               "  mire: {stats: {speed_percent: -200}}\n"
               "  fury: {stats: {attack_speed_percent: 100, damage_percent: 50}}\n"
               "  frail: {stats: {damage_taken_percent: 100}}\n"
               "  immune: {stats: {damage_taken_percent: -100}}\n"
               "  keen: {stats: {critical_percent: 100}}\n"
               "  shell: {shield: 5, max_stacks: 2}\n"
               "  stun: {duration_ms: 500, tags: [stun]}\n"
               "  root: {duration_ms: 500, tags: [root]}\n"
               "  silence: {tags: [silence]}\n"
               "  disarm: {tags: [disarm]}\n"
               "  ghost: {duration_ms: 750, tags: [invulnerable]}\n");
    given(scenario);
}

TEST(a_period_due_on_the_last_tick_fires)
{
    given_statuses(PAIR "10 bob apply_status status=poison level=3\n");
    expect("status_applied hit status_ended", "10 bob status_applied by=0 stacks=1 ends_tick=70\n"
                                              "40 bob hit damage=5 modifiers=8\n"
                                              "70 bob status_ended reason=expired\n"
                                              "70 bob hit damage=5\n");
}

TEST(a_stack_renews_the_duration_and_keeps_the_beat)
{
    given_statuses(PAIR "10 bob apply_status status=poison\n"
                        "45 bob apply_status status=poison\n"
                        "50 bob apply_status status=poison\n");
    expect("status_applied hit status_ended", "10 bob status_applied stacks=1\n"
                                              "40 bob hit damage=3\n"
                                              "45 bob status_applied stacks=2 ends_tick=105\n"
                                              "50 bob status_applied stacks=2 ends_tick=110\n"
                                              "70 bob hit damage=6\n"
                                              "100 bob hit damage=6\n"
                                              "110 bob status_ended\n");
}

TEST(with_no_period_the_effects_run_once)
{
    given_statuses(PAIR "10 bob apply_status status=jolt\n");
    expect("hit", "10 bob hit damage=7\n");
}

TEST(periodic_damage_interrupts_only_if_its_status_says_so)
{
    given_statuses(PAIR "10 ann apply_status status=poison\n"
                        "10 bob apply_status status=shock\n"
                        "35 ann switch form=wolf\n"
                        "35 bob switch form=wolf\n");
    expect("switch_interrupted form_changed", "40 bob switch_interrupted\n"
                                              "65 ann form_changed\n");
}

TEST(death_ends_a_status)
{
    given_statuses(PAIR "10 bob apply_status status=poison\n"
                        "20 bob damage amount=100\n");
    expect("hit status_ended", "20 bob hit\n"
                               "20 bob status_ended reason=died\n");
}

TEST(speed_bonuses_stack_and_never_reverse_a_move)
{
    given_statuses(PAIR "1 ann move dir=9000\n"
                        "10 ann apply_status status=haste\n"
                        "20 ann apply_status status=haste\n"
                        "90 ann apply_status status=mire\n");
    expect("moved", "1 ann moved vx=5000\n"
                    "10 ann moved vx=6000\n"
                    "20 ann moved vx=7000\n"
                    "80 ann moved vx=5000\n"
                    "90 ann moved vx=0\n");
}

TEST(damage_dealt_and_damage_taken_multiply)
{
    given_statuses(PAIR "1 ann apply_status status=fury\n"
                        "10 ann attack\n"
                        "20 bob apply_status status=frail\n"
                        "22 ann attack\n");
    expect("hit", "13 bob hit damage=27\n"
                  "25 bob hit damage=54\n");
}

TEST(an_attacker_killed_in_the_same_tick_keeps_its_bonus)
{
    given_statuses("0 ann spawn x=0 z=0 hp=27\n"
                   "0 bob spawn x=0 z=2000 hp=27\n"
                   "1 ann apply_status status=fury\n"
                   "1 bob apply_status status=fury\n"
                   "10 ann attack\n"
                   "10 bob attack facing=18000\n");
    expect("died", "13 bob died by=ann\n"
                   "13 ann died by=bob\n");
}

TEST(a_damage_bonus_counts_for_a_skill_and_its_effects)
{
    given_statuses(PAIR "1 ann apply_status status=fury\n"
                        "10 ann cast skill=jab target=bob\n");
    expect("hit", "10 bob hit damage=15\n"
                  "10 bob hit damage=3\n");
}

TEST(attacks_and_skills_can_be_critical_but_not_their_effects)
{
    given_statuses(PAIR "1 ann apply_status status=keen\n"
                        "10 ann attack\n"
                        "20 ann cast skill=jab target=bob\n");
    expect("hit", "16 bob hit damage=27 modifiers=1\n"
                  "20 bob hit damage=15 modifiers=1\n"
                  "20 bob hit damage=2 modifiers=0\n");
}

TEST(an_immune_hit_does_nothing_not_even_interrupt)
{
    given_statuses(PAIR "1 bob apply_status status=immune\n"
                        "10 ann attack\n"
                        "10 bob switch form=wolf\n");
    expect("hit switch_interrupted", "16 bob hit damage=0 hp=100 modifiers=2\n");
}

TEST(shields_stack_and_modifier_bits_combine)
{
    given_statuses(PAIR "0 bob apply_status status=shell\n"
                        "0 bob apply_status status=shell\n"
                        "0 bob apply_status status=poison\n"
                        "0 ann apply_status status=keen\n"
                        "34 ann attack\n");
    expect("hit", "30 bob hit damage=0 absorbed=3 modifiers=12\n"
                  "40 bob hit damage=20 absorbed=7 modifiers=5\n"
                  "60 bob hit damage=3 modifiers=8\n");
}

TEST(a_stun_stops_everything_and_the_move_resumes)
{
    given_statuses(PAIR "1 ann move dir=9000\n"
                        "8 ann attack\n"
                        "8 bob switch form=wolf\n"
                        "10 ann apply_status status=stun\n"
                        "10 bob apply_status status=stun\n"
                        "11 ann face facing=100\n"
                        "12 ann switch form=wolf\n"
                        "50 ann move speed_percent=0\n");
    expect("moved attack_finished switch_interrupted rejected",
           "1 ann moved vx=5000\n"
           "10 ann attack_finished cancelled=true\n"
           "10 bob switch_interrupted\n"
           "10 ann moved vx=0\n"
           "11 ann rejected command=face reason=stunned\n"
           "12 ann rejected command=switch reason=stunned\n"
           "40 ann moved vx=5000\n"
           "50 ann moved vx=0\n");
}

TEST(a_root_stops_only_movement)
{
    given_statuses(PAIR "10 ann apply_status status=root\n"
                        "11 ann move dir=9000\n"
                        "12 ann attack\n"
                        "50 ann move speed_percent=0\n");
    expect("moved hit rejected", "18 bob hit\n"
                                 "40 ann moved vx=5000\n"
                                 "50 ann moved vx=0\n");
}

TEST(silence_leaves_attacks_and_disarming_leaves_skills)
{
    given_statuses(PAIR "10 ann attack\n"
                        "10 bob attack facing=18000\n"
                        "11 ann apply_status status=silence\n"
                        "11 bob apply_status status=disarm\n"
                        "20 bob cast skill=jab target=ann\n");
    expect("hit", "16 bob hit damage=18\n"
                  "20 ann hit damage=10\n"
                  "20 ann hit damage=2\n");
}

TEST(the_invulnerable_are_missed_by_periods_too)
{
    given_statuses(PAIR "0 bob apply_status status=ghost\n"
                        "0 bob apply_status status=poison\n"
                        "10 ann attack\n");
    expect("hit missed", "16 bob missed by=ann reason=invulnerable\n"
                         "30 bob missed reason=invulnerable\n"
                         "60 bob hit damage=3\n");
}
