/* New rules between two ticks. */
#include <stdio.h>

#include "record/replay.h"
#include "support/scratch.h"
#include "support/story.h"
#include "world/snapshot.h"

#define FLAME                                                                                      \
    "skills: {flame: {cast_ms: 400, launch_ms: 300, land_ms: 400, damage: 30, flight: {path: "     \
    "linear},\n"                                                                                   \
    "                 gfx: {fly: old.gfx}, effects: [{apply_status: scorched}]}}\n"                \
    "statuses: {scorched: {duration_ms: 2000, period_ms: 1000, effects: [{damage: 4}]}}\n"

#define DUELLISTS "0 ann spawn x=0 z=-5000\n0 bob spawn x=0 z=5000\n0 cat spawn x=10000 z=5000\n"

/* The scenario's %s is the path of a pack that extends the arena with `yaml`. */
static void given_reload(int32_t ticks, const char *yaml, const char *scenario)
{
    char text[2048];
    snprintf(text, sizeof text, "extends: arena\n%s", yaml);
    const char *path = scratch_write("next.yaml", text);
    snprintf(text, sizeof text, scenario, path);
    given_for(ticks, text);
}

static void assert_verifies(void)
{
    fs_bytes file = story_match_file();
    fs_replay_report report = fs_replay_verify(fs_match_source_of(&file), NULL, NULL);
    ck_assert_msg(report.verdict == FS_VERDICT_MATCH, "%s", report.reason.message);
}

/* At 60, ann's flame is in the air and cat's is still being cast. */
#define TWO_FLAMES_AND_A_RELOAD                                                                    \
    DUELLISTS "10 ann cast skill=flame target=bob\n50 cat cast skill=flame target=bob\n"           \
              "60 - reload revision=%s\n300 ann cast skill=flame target=cat\n"

TEST(f21_a_changed_skill_ends_as_it_began_and_later_casts_are_new)
{
    with_rules(FLAME);
    given_reload(600, "skills: {flame: {cast_ms: 0, launch_ms: 100, land_ms: 0, damage: 1}}",
                 TWO_FLAMES_AND_A_RELOAD);
    /* Each old flame lands 24 + 18 + 30 ticks after its cast. The second renews the burn at 122,
     * which keeps its beat from 82 and ends at 242. */
    expect("rules_changed hit", "60 0 rules_changed\n"
                                "82 bob hit by=ann damage=30\n"
                                "122 bob hit by=cat damage=30\n"
                                "142 bob hit damage=4\n"
                                "202 bob hit damage=4\n"
                                "306 cat hit by=ann damage=1\n");
    assert_verifies();
}

TEST(f21_a_deleted_skill_ends_as_it_began_and_cannot_be_cast_again)
{
    with_rules(FLAME);
    given_reload(600, "", TWO_FLAMES_AND_A_RELOAD);
    expect("attack_finished status_ended rejected", "82 ann attack_finished cancelled=false\n"
                                                    "122 cat attack_finished cancelled=false\n"
                                                    "242 bob status_ended status=scorched\n"
                                                    "300 ann rejected reason=unknown_skill\n");
    ck_assert_int_eq(story_entity("bob")->hp, 100 - 30 - 30 - 4 - 4);
    assert_verifies();
}

TEST(a_switch_ends_under_its_own_rules_and_its_form_is_then_the_new_one)
{
    given_reload(200,
                 "switch: {windup_ms: 100, recovery_ms: 250, windup_speed_percent: 30}\nforms: "
                 "{wolf: {speed_mm_per_s: 1000}}",
                 "0 ann spawn x=0 z=-19000\n0 ann move dir=0\n10 ann switch form=wolf\n12 - reload "
                 "revision=%s\n"
                 "100 ann switch form=human\n");
    expect(
        "moved",
        "0 ann moved vz=5000\n10 ann moved vz=2500\n25 ann moved vz=0\n31 ann moved vz=7000\n"
        "40 ann moved vz=1000\n100 ann moved vz=300\n106 ann moved vz=0\n112 ann moved vz=5000\n");
    assert_verifies();
}

TEST(a_deleted_form_is_finished_and_kept_but_cannot_be_entered)
{
    given_reload(200, "forms: {wolf: null}",
                 DUELLISTS "10 ann switch form=wolf\n12 - reload revision=%s\n20 bob switch "
                           "form=wolf\n100 ann switch form=mist\n");
    expect("form_changed switch_result",
           "10 ann switch_result result=success\n20 bob switch_result result=invalid_target\n"
           "40 ann form_changed to=wolf\n100 ann switch_result result=success\n"
           "130 ann form_changed from=wolf to=mist\n");
    assert_verifies();
}

TEST(the_present_form_a_cooldown_and_an_unlock_are_the_same_under_new_rules)
{
    with_rules("forms: {wolf: {locked: true}}");
    given_reload(
        100, "forms: {wolf: {locked: true}}\nswitch: {cost_floor: 2}",
        "0 ann spawn\n0 ann unlock form=wolf\n0 ann cast skill=pounce\n30 - reload revision=%s\n"
        "31 ann switch form=human\n32 ann cast skill=pounce\n33 ann switch form=wolf\n");
    expect("switch_result rejected",
           "31 ann switch_result result=invalid_target\n32 ann rejected reason=on_cooldown\n"
           "33 ann switch_result result=success\n");
}

TEST(numbers_that_came_from_the_rules_follow_them_and_a_directors_stay)
{
    given_reload(20, "player: {hp: 60}\nenergy: {regen_per_s: 9}",
                 "0 ann spawn\n0 bob spawn\n0 boss spawn hp=500\n1 bob damage amount=70\n10 - "
                 "reload revision=%s\n");
    expect("max_hp_changed",
           "10 ann max_hp_changed max_hp=60 hp=60\n10 bob max_hp_changed max_hp=60 hp=30\n");
    expect(
        "energy",
        "0 ann energy\n0 bob energy\n0 boss energy\n"
        "10 ann energy regen_per_s=9\n10 bob energy regen_per_s=9\n10 boss energy regen_per_s=9\n");
}

TEST(a_smaller_map_takes_its_entities_in_and_a_lost_stance_is_left)
{
    given_reload(20, "stances: {sit: null}\nmaps: {arena: {bounds: {max_x: 9000}}}",
                 "0 ann spawn x=12000 z=0\n0 ann stance stance=sit\n10 - reload revision=%s\n");
    expect("teleported stance",
           "0 ann stance stance=sit\n10 ann teleported x=9000 z=0\n10 ann stance stance=stand\n");
}

TEST(rules_that_lack_the_worlds_map_are_refused)
{
    given_reload(20, "default_map: lair\nmaps: {arena: null}",
                 "0 ann spawn\n10 - reload revision=%s\n");
    expect("rules_changed rejected", "10 0 rejected command=reload reason=unknown_name\n");
    assert_verifies();
}

TEST(a_snapshot_keeps_each_row_in_its_own_revision)
{
    with_rules(FLAME);
    given_reload(70, "skills: {flame: {damage: 1}}",
                 DUELLISTS "50 cat cast skill=flame target=bob\n60 - reload revision=%s\n");
    fs_buffer saved = {0};
    fs_error error;
    fs_snapshot_save(story_world(), &saved);
    fs_world *twin = fs_snapshot_load(&story_world()->def, fs_buffer_bytes(&saved), &error);
    ck_assert_msg(twin, "%s", error.message);
    ck_assert_int_eq(fs_world_entity(twin, 3)->skill->damage, 30);
    ck_assert_ptr_eq(fs_world_entity(twin, 3)->form->row.rules, twin->def.rules);
    fs_world_destroy(twin);

    fs_world_def without_old_rules = story_world()->def;
    without_old_rules.find_rules = NULL;
    ck_assert_ptr_null(fs_snapshot_load(&without_old_rules, fs_buffer_bytes(&saved), &error));
    assert_contains(error.message, "rules that the match has not cited");
    fs_buffer_free(&saved);
}

TEST(what_is_shown_follows_a_model_that_has_changed_under_its_name)
{
    with_rules("models: {imp: {locomotion: {run_sound: patter}, hidden: [hat], clips:\n"
               "  [{name: idle, length_ms: 100}, {name: run, length_ms: 100}]}}");
    given_reload(20,
                 "anchors: {male_lift_mm: 110}\n"
                 "models: {imp: {locomotion: {run: Dash}, clips:\n"
                 "  [{name: Dash, length_ms: 1000, flipbook: {times: [0], values: [3]}}]}}",
                 "0 ann spawn x=0 z=0 model=imp\n0 bob spawn\n0 ann move dir=0\n"
                 "10 - reload revision=%s\n");
    expect("action sfx flipbook submesh anchor", "0 ann action clip=run\n"
                                                 "0 bob action clip=idle\n"
                                                 "0 ann sfx path=patter looping=true\n"
                                                 "0 ann submesh hide=hat\n"
                                                 "0 ann anchor height_mm=1900\n"
                                                 "0 bob anchor height_mm=1900\n"
                                                 "10 ann action clip=Dash\n"
                                                 "10 ann sfx path=patter stop=true\n"
                                                 "10 ann flipbook frame=3\n"
                                                 "10 ann submesh show=hat\n"
                                                 "10 ann anchor height_mm=1910\n"
                                                 "10 bob anchor height_mm=1910\n");
}
