/* Bad values in the rules of actions, skills and bodies. */
#include <stdio.h>

#include "db/packs.h"

/* Each text follows `extends: wuxia`, and has its fault on its second line. */
static const struct {
    const char *text;
    const char *field;
    const char *expected;
} faults[] = {
    {"skills:\n  x: {action: mime}", "skills.x.action", "\"mime\" is not in actions"},
    {"skills:\n  x: {effects: [{apply_status: wet}]}", "skills.x.effects[0].apply_status",
     "\"wet\" is not in statuses"},
    {"statuses:\n  x: {triggers: [{when: hit, effects: [{heal: 1}, {remove_status: wet}]}]}",
     "statuses.x.triggers[0].effects[1].remove_status", "\"wet\" is not in statuses"},
    {"professions:\n  x: {female_transform: cat}", "professions.x.female_transform",
     "\"cat\" is not in models"},
    {"player:\n  weapon: club", "player.weapon", "\"club\" is not in weapons"},
    {"npcs:\n  bandit: {skills: [nap]}", "npcs.bandit.skills[0]", "\"nap\" is not in skills"},
    {"skills:\n  x: {effects: [{chance_percent: 50}]}", "skills.x.effects[0]", "it does nothing"},
    {"skills:\n  x: {sections: [{effects: [{to: self}]}]}", "skills.x.sections[0].effects[0]",
     "it does nothing"},
    {"skills:\n  x: {flight: {path: zigzag}}", "skills.x.flight.path", "linear, parabolic"},
    {"skills:\n  x: {effects: [{transform: 0xc1}]}", "skills.x.effects[0].transform", "to 191"},
    {"stances:\n  swim: {}", "stances.swim", "expected one of stand, sit, jump"},
    {"stances:\n  stand: {}", "stances.stand", "takes no row"},
    {"professions:\n  x: {stances: [sit, swim]}", "professions.x.stances[1]", "got \"swim\""},
    {"weapons:\n  x: {type: 15}", "weapons.x.type", "from 0 to 14"},
    {"statuses:\n  x: {gfx: {shape_mask: 8}}", "statuses.x.gfx.shape_mask", "from 0 to 7"},
    {"models:\n  x: {dummy_id: 64}", "models.x.dummy_id", "to 63"},
    {"models:\n  x: {flipbook: {graphs: [{clips: [a], times: [0, 1], values: [1]}]}}",
     "models.x.flipbook.graphs[0]", "a value for each of the 2 times, got 1"},
    {"models:\n  x: {flipbook: {graphs: [{clips: [a], times: [2500], values: [1]}]}}",
     "models.x.flipbook.graphs[0].times[0]", "a fraction from 0 to 1, got \"2500\""},
    {"models:\n  x: {clips: [{name: a, length_ms: 1, flipbook: {times: [1, 0], values: [1, 2]}}]}",
     "models.x.clips[0].flipbook", "times[1] goes back"},
    {"models:\n  x: {clips: [{name: a, length_ms: 1, heights: [{at_ms: 2, height_mm: 0}, "
     "{at_ms: 1, height_mm: 0}]}]}",
     "models.x.clips[0]", "heights[1] goes back"},
    {"models:\n  x: {clips: [{name: a, length_ms: 1, visibility: [{start_frame: 2, end_frame: "
     "1}]}]}",
     "models.x.clips[0].visibility[0]", "no less than start_frame"},
    {"models:\n  x: {hidden: ['a,b']}", "models.x", "expected no ','"},
    {"models:\n  x: {bounds: {min_y: 1}}", "models.x.bounds", "no more than its max"},
};

TEST_EACH(a_bad_field_is_named, i, FS_COUNT(faults))
{
    expect_field_refused("wuxia", faults[i].text, faults[i].field, faults[i].expected);
}

static const char *const bad_patterns[][2] = {
    {"cast_clip: '{prefix}_{wepon}'", "cast_clip: expected only {prefix}, {weapon}, {air} and"},
    {"land_clip: '{air}{air}'", "land_clip: expected only"},
    {"launch_clip: '{prefix'", "launch_clip: expected only"},
    {"action_clip: '{}'", "action_clip: expected only"},
    {"action_clip: ''", "action_clip: expected a pattern"},
};

TEST_EACH(a_bad_pattern_is_named_at_its_line, i, FS_COUNT(bad_patterns))
{
    char text[256];
    snprintf(text, sizeof text, "extends: wuxia\ntimeline:\n  %s\n", bad_patterns[i][0]);
    const char *message = refusal_of(scratch_write("bad.yaml", text));
    snprintf(text, sizeof text, "bad.yaml:3: timeline.%s", bad_patterns[i][1]);
    assert_contains(message, text);
}

TEST(two_models_may_not_share_a_dummy_id)
{
    const char *message =
        refusal_of(scratch_write("bad.yaml", "extends: wuxia\nmodels: {龙王: {dummy_id: 4}}"));
    assert_contains(message, "bad.yaml:");
    assert_contains(message, "models.龙王.dummy_id: 龙 has it too");
}
