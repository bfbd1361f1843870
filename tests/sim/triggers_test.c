/* The four occasions, and where chains of triggers stop. */
#include "support/story.h"

#define PAIR                                                                                       \
    "0 ann spawn x=0 z=0\n"                                                                        \
    "0 bob spawn x=0 z=2000\n"

static void given_triggers(const char *scenario)
{
    with_rules(
        "skills:\n"
        "  sting: {effects: [{apply_status: poison}]}\n"
        "  bleed: {effects: [{damage: 10, to: self}]}\n"
        "statuses:\n"
        "  mark: {max_stacks: 100}\n"
        "  poison: {duration_ms: 500, period_ms: 500, effects: [{damage: 3}]}\n"
        "  marker: {triggers: [{when: hit, effects: [{apply_status: mark}]}]}\n"
        "  picky: {triggers: [{when: hit, direct_only: true, effects: [{apply_status: mark}]}]}\n"
        "  spiky: {triggers: [{when: hurt, effects: [{damage: 1}]}]}\n"
        "  scarred: {triggers: [{when: hurt, effects: [{apply_status: mark, to: self}]}]}\n"
        "  reaper: {triggers: [{when: kill, effects: [{apply_status: mark, to: self}]}]}\n"
        "  shifter: {triggers: [{when: form_change,\n"
        "    effects: [{damage: 5, to: self, area: {range_mm: 3000}}]}]}\n"
        "  echo: {max_stacks: 100, effects: [{apply_status: echo}]}\n");
    given(scenario);
}

TEST(a_hit_trigger_may_leave_out_periodic_damage)
{
    given_triggers(PAIR "1 ann apply_status status=marker\n"
                        "1 bob apply_status status=picky\n"
                        "10 ann cast skill=sting target=bob\n"
                        "10 bob cast skill=sting target=ann\n"
                        "50 bob attack facing=18000\n");
    expect("status_applied", "1 ann status_applied\n"
                             "1 bob status_applied\n"
                             "10 bob status_applied status=poison\n"
                             "10 ann status_applied status=poison\n"
                             "40 bob status_applied status=mark by=ann\n"
                             "56 ann status_applied status=mark by=bob\n");
}

TEST(a_hurt_trigger_fires_on_the_killing_blow_but_not_on_a_miss)
{
    given_triggers("0 ann spawn x=0 z=0\n"
                   "0 bob spawn x=0 z=2000 hp=18\n"
                   "1 bob apply_status status=spiky\n"
                   "1 bob switch form=wolf\n"
                   "10 ann attack\n"
                   "40 ann attack\n");
    expect("missed hit died", "16 bob missed\n"
                              "46 bob hit\n"
                              "46 bob died\n"
                              "46 ann hit by=bob damage=1 modifiers=16\n");
}

TEST(hurting_oneself_leaves_no_other_party)
{
    given_triggers(PAIR "1 ann apply_status status=spiky\n"
                        "1 ann apply_status status=scarred\n"
                        "10 ann cast skill=bleed\n");
    expect("hit status_applied", "1 ann status_applied\n"
                                 "1 ann status_applied\n"
                                 "10 ann hit damage=10\n"
                                 "10 ann status_applied status=mark\n");
}

TEST(a_kill_trigger_waits_for_the_kill)
{
    given_triggers("0 ann spawn x=0 z=0\n"
                   "0 bob spawn x=0 z=2000 hp=19\n"
                   "1 ann apply_status status=reaper\n"
                   "10 ann attack\n"
                   "40 ann attack\n");
    expect("status_applied", "1 ann status_applied\n"
                             "46 ann status_applied status=mark\n");
}

TEST(a_form_change_trigger_fires_on_a_finished_switch_and_not_on_death)
{
    given_triggers(PAIR "1 ann apply_status status=shifter\n"
                        "10 ann switch form=wolf\n"
                        "100 ann damage amount=100\n");
    expect("hit", "40 bob hit by=ann damage=5 modifiers=16\n"
                  "100 ann hit\n");
}

#define SPIKY_PAIR                                                                                 \
    PAIR "1 ann apply_status status=spiky\n"                                                       \
         "1 bob apply_status status=spiky\n"

TEST(the_depth_limit_is_a_rule)
{
    with_rules("triggers: {max_depth: 2}");
    given_triggers(SPIKY_PAIR "10 ann attack\n");
    expect("hit", "16 bob hit damage=18\n"
                  "16 ann hit damage=1\n"
                  "16 bob hit damage=1\n");
}

TEST(the_count_limit_is_for_each_blow)
{
    with_rules("triggers: {max_count: 1}");
    given_triggers(SPIKY_PAIR "10 ann attack\n"
                              "10 bob attack facing=18000\n");
    expect("hit", "16 bob hit damage=18\n"
                  "16 ann hit damage=18\n"
                  "16 ann hit damage=1\n"
                  "16 bob hit damage=1\n");
}

TEST(a_status_that_applies_itself_stops_at_the_depth_limit)
{
    given_triggers(PAIR "1 ann apply_status status=echo\n");
    /* The director's, the one that its effects add, and four links of chain. */
    expect("status_applied", "1 ann status_applied stacks=1\n"
                             "1 ann status_applied stacks=2\n"
                             "1 ann status_applied stacks=3\n"
                             "1 ann status_applied stacks=4\n"
                             "1 ann status_applied stacks=5\n"
                             "1 ann status_applied stacks=6\n");
}
