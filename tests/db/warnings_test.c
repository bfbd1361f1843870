/* What `config check` allows, but doubts. */
#include <stdio.h>

#include "db/findings.h"

static const struct {
    const char *field;
    const char *closing;
    int low;
    int high;
} knobs[] = {
    {"switch: {windup_ms", "}", 150, 350},
    {"switch: {switching_ms", "}", 50, 150},
    {"switch: {recovery_ms", "}", 100, 250},
    {"switch: {cooldown_ms", "}", 150, 500},
    {"switch: {windup_speed_percent", "}", 30, 70},
    {"forms: {human: {attack: {damage", "}}}", 10, 25},
    {"forms: {wolf: {attack: {damage", "}}}", 15, 35},
    {"forms: {mist: {attack: {damage", "}}}", 4, 15},
};

TEST_EACH(a_safe_range_includes_its_ends, i, FS_COUNT(knobs))
{
    int values[] = {knobs[i].low, knobs[i].high, knobs[i].low - 1, knobs[i].high + 1};
    for (size_t v = 0; v < FS_COUNT(values); v++) {
        char yaml[128];
        snprintf(yaml, sizeof yaml, "extends: arena\n%s: %d%s", knobs[i].field, values[v],
                 knobs[i].closing);
        expect_problems(&findings_in(yaml, 1000)->warnings,
                        v < 2 ? "" : "p.yaml:2: *outside the safe range");
    }
}

TEST(other_attackers_have_no_safe_range)
{
    expect_warnings("extends: arena\n"
                    "forms: {wolfhound: {attack: {shape: rect, damage: 99}}}\n"
                    "npcs: {wolf: {attack: {shape: rect, damage: 99}}}",
                    "");
}

TEST(a_time_between_ticks_is_given_its_neighbours)
{
    const char *yaml = "extends: arena\n"
                       "player: {revive_ms: 110}\n"
                       "statuses: {warded: {duration_ms: 333}}\n"
                       "timeline: {blend_ms: 7}";
    expect_warnings(yaml, "p.yaml:2: player.revive_ms: 110 ms *as long as 116; a tick less is 100");
    expect_problems(&findings_in(yaml, 100)->warnings, "p.yaml:3: *as long as 340");
}

TEST(only_an_active_skill_needs_an_action)
{
    expect_warnings("extends: arena\nplayer: {hp: 0}\nskills:\n  a: {type: passive}\n  b: {}",
                    "p.yaml:5: skills.b.action: *no action");
}

static const struct {
    const char *trigger;
    bool loops;
} triggers[] = {
    {"when: hurt, effects: [{damage: 5}]", true},
    {"when: hurt, effects: [{damage: 5, to: self}]", true},
    {"when: hurt, effects: [{damage_percent: 100}]", true},
    {"when: hurt, effects: [{apply_status: fuse}]", true},
    {"when: hit, effects: [{damage: 5}]", true},
    {"when: hit, effects: [{damage: 5, to: self, area: {range_mm: 900}}]", true},
    {"when: hurt, effects: [{damage_percent: 99}]", false},
    {"when: hurt, effects: [{damage: 5}], direct_only: true", false},
    {"when: hurt, effects: [{apply_status: bleeding}]", false},
    {"when: hurt, effects: [{heal: 5}]", false},
    {"when: hit, effects: [{damage: 5, to: self}]", false},
    {"when: form_change, effects: [{damage: 5}]", false},
};

TEST_EACH(a_trigger_loops_if_its_damage_sets_it_off, i, FS_COUNT(triggers))
{
    char yaml[512];
    snprintf(yaml, sizeof yaml,
             "extends: arena\nstatuses:\n"
             "  fuse: {effects: [{apply_status: zap}]}\n"
             "  zap: {effects: [{damage: 1}]}\n"
             "  s: {triggers: [{%s}]}",
             triggers[i].trigger);
    expect_errors(yaml, "");
    expect_warnings(yaml, triggers[i].loops ? "p.yaml:5: statuses.s.triggers[0]: *loop" : "");
}

TEST(statuses_that_apply_each_other_at_once_are_one_loop)
{
    expect_warnings("extends: arena\nstatuses:\n"
                    "  a: {effects: [{apply_status: b}]}\n"
                    "  b: {effects: [{apply_status: a}]}\n"
                    "  c: {effects: [{apply_status: a}, {apply_status: b}]}\n"
                    "  d: {effects: [{apply_status: d}], period_ms: 100}",
                    "p.yaml:4: statuses.b.effects[0].apply_status: a loop");
}

/* It extends nothing, so that it has no clips but those that a test gives. */
#define BARE                                                                                       \
    "forms: {human: {attack: {shape: rect}}}\n"                                                    \
    "maps: {arena: {bounds: {min_x: -900, min_z: -900, max_x: 900, max_z: 900}}}\n"                \
    "timeline: {cast_clip: '{prefix}_{weapon}', unarmed: bare, launch_clip: '', land_clip: ''}\n"  \
    "weapons: {axe: {type: 4, suffix: axe}}\n"

TEST(a_skill_that_takes_its_length_from_a_missing_clip_is_doubted)
{
#define SKILLS                                                                                     \
    "actions: {a: {}, b: {}}\nskills:\n"                                                           \
    "  found: {action: a}\n"                                                                       \
    "  timed: {action: b, cast_ms: 100}\n"                                                         \
    "  lost: {action: b}\n"
    expect_warnings(BARE SKILLS, "");
    expect_warnings(BARE SKILLS "clips: {a_axe: 100}", "p.yaml:9: skills.lost.action: *\"b_bare\"");
}

TEST(a_model_is_asked_for_the_clips_of_those_who_wear_it)
{
    expect_warnings(
        BARE "actions: {chop: {}, kick: {}, wave: {}}\n"
             "skills: {chop: {action: chop, cast_ms: 100}, kick: {action: kick, cast_ms: 100}}\n"
             "models:\n"
             "  any: {locomotion: {run: Run}}\n"
             "  orc: {clips: [{name: chop_axe, length_ms: 9}],\n"
             "        locomotion: {run: Run, walk: chop_axe}}\n"
             "professions: {p: {male: orc, female: any}}\n"
             "npcs:\n"
             "  armed: {model: orc, weapon: axe, skills: [chop], attack: {shape: rect}}\n"
             "  bare: {model: orc, skills: [chop], attack: {shape: rect}}\n",
        "p.yaml:10: models.orc.locomotion.run: *no clip \"Run\"\n"
        "p.yaml:11: professions.p.male: *no clip \"kick_bare\", \"wave_bare\"\n"
        "p.yaml:14: npcs.bare.model: *no clip \"chop_bare\"\n");
}

TEST(a_flipbook_graph_may_name_a_clip_by_its_hash)
{
    expect_warnings(
        BARE
        "models:\n"
        "  m:\n"
        "    clips: [{name: Joke, length_ms: 9}]\n"
        "    flipbook: {graphs: [{clips: [c21e3446, Joke, f815289c], times: [0], values: [1]}]}\n",
        "p.yaml:8: models.m.flipbook.graphs[0].clips: *no clip \"f815289c\"");
}

static const char *const idle_skills[][2] = {
    {"damage: 5, flight: {speed_mm_per_s: 900}", "p.yaml:2: skills.s.flight: *nothing flies"},
    {"damage: 5, gfx: {fly: f.gfx}", "p.yaml:2: skills.s.flight: *nothing flies"},
    {"target: none, damage: 5, area: {shape: sector}", "p.yaml:2: skills.s.area: *no area"},
    {"target: point, damage: 5", "p.yaml:2: skills.s.target: *reaches nobody"},
    {"target: none, effects: [{heal: 5}]", "p.yaml:2: skills.s.target: *affects: allies"},
    {"target: none, effects: [{heal: 5, to: self}, {dash_mm: 5}]", ""},
    {"target: point, effects: [{damage: 5, area: {range_mm: 900}}]", ""},
};

TEST_EACH(a_skill_that_cannot_do_what_it_seems_to_draws_a_warning, i, FS_COUNT(idle_skills))
{
    char yaml[256];
    snprintf(
        yaml, sizeof yaml,
        "extends: arena\nskills: {s: {action: pounce, cast_ms: 0, launch_ms: 0, land_ms: 0, %s}}",
        idle_skills[i][0]);
    expect_warnings(yaml, idle_skills[i][1]);
}
