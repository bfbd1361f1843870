/* `replay whatif`: what it counts, and how it carries commands over to other rules. */
#include "support/program.h"

#define PAIR "0 ann spawn x=0 z=0 facing=0\n0 bob spawn x=0 z=2000\n"
#define SCENARIOS FORMSHIFT_SOURCE_DIR "/tests/scenarios/"

static void record(const char *name, const char *scenario, const char *flags)
{
    scratch_write("scenario", scenario);
    program_exited(program_run("run scenario --record %s %s", name, flags), 0);
}

static json_t *what_if(const char *words)
{
    return program_json(program_run("replay whatif --json %s", words));
}

/* `source` is NULL for the total. */
static void expect(const json_t *lines, const char *source, const char *measure, int recorded,
                   int other)
{
    const json_t *row = only_like(lines, "{'type':'totals'}");
    if (source)
        row = only_like(json_object_get(row, "sources"), "{'name':'%s'}", source);
    const json_t *amounts = json_object_get(row, measure);
    ck_assert_int_eq(object_int(amounts, "recorded"), recorded);
    ck_assert_int_eq(object_int(amounts, "what_if"), other);
    ck_assert_int_eq(object_int(amounts, "change"), other - recorded);
}

TEST(damage_and_kills_add_up_over_files_and_each_has_its_first_change)
{
    record("a.fsr", PAIR "10 ann attack\n40 ann attack\n", "--ticks 60");
    record("b.fsr", PAIR "20 ann attack\n30 ann damage amount=5\n", "--ticks 60");
    record("c.fsr", PAIR, "--ticks 30 --tick-hz 30");
    json_t *lines = what_if("a.fsr b.fsr c.fsr --set forms.human.attack.damage=50");
    only_like(json_object_get(only_like(lines, "{'match':'a.fsr','tick':16}"), "differences"),
              "{'entity':2,'field':'hp','recorded':82,'what_if':50}");
    only_like(lines, "{'match':'b.fsr','tick':26}");
    only_like(lines, "{'match':'c.fsr','tick':null}");
    assert_contains(object_text(only_like(lines, "{'matches':3,'changed':2}"), "note"),
                    "would have reacted");
    expect(lines, "human", "damage", 3 * 18, 3 * 50);
    expect(lines, "director", "damage", 5, 5);
    expect(lines, NULL, "damage", 3 * 18 + 5, 3 * 50 + 5);
    expect(lines, "human", "kills", 0, 1);
    /* Bob is dead for ticks 46 to 59, which is 233 ms. */
    expect(lines, "human", "time_ms", 6000, 6000 - 233);
}

TEST(a_shorter_windup_saves_a_switch_and_gives_time_in_the_form)
{
    /* The strike is at 16. A Windup of 6 ticks ends at 15, and Recovery starts at 21. */
    record("m.fsr", PAIR "9 bob switch form=wolf\n10 ann attack\n", "--ticks 81");
    json_t *lines = what_if("m.fsr --set switch.windup_ms=100");
    only_like(lines, "{'tick':9}");
    expect(lines, "wolf", "interrupts", 1, 0);
    expect(lines, "wolf", "time_ms", 0, 1000);
    expect(lines, NULL, "damage", 18, 0);
}

TEST(skills_statuses_and_npcs_are_counted_apart_from_forms)
{
    record("m.fsr", PAIR "1 ann cast skill=blood_bolt target=bob\n", "--ticks 300");
    json_t *lines = what_if("m.fsr --set skills.blood_bolt.damage=95");
    expect(lines, "blood_bolt", "damage", 12, 95);
    expect(lines, "effects", "damage", 3 * 2, 3 * 2);
    expect(lines, "effects", "kills", 0, 1);
    expect(lines, "human", "damage", 0, 0);

    record("m.fsr", "0 ann spawn x=0 z=0\n0 bug spawn npc=swarm x=0 z=500\n", "--ticks 60");
    lines = what_if("m.fsr --set npcs.swarm.attack.damage=7");
    expect(lines, "swarm", "damage", 3, 7);
    expect(lines, "human", "time_ms", 1000, 1000);
}

TEST(damage_past_the_last_hp_is_a_change_though_the_state_is_the_same)
{
    record("m.fsr", PAIR "1 bob damage amount=99\n10 ann attack\n", "--ticks 30");
    only_like(what_if("m.fsr --set forms.human.attack.damage=50"),
              "{'tick':16,'difference_count':0}");
}

TEST(rules_that_a_match_never_uses_are_no_change)
{
    program_exited(program_run("run " SCENARIOS "valley.scenario --pack wuxia --map valley "
                               "--ticks 1200 --record m.fsr"),
                   0);
    record("refused.fsr", "0 ann spawn form=cow\n1 bob spawn\n2 ann attack\n2 bob attack\n",
           "--ticks 20");
    const char *out =
        program_exited(
            program_run("replay whatif m.fsr refused.fsr --set forms.mist.color=#000000"), 0)
            ->out;
    assert_contains(out, "m.fsr: no change in its 1200 ticks");
    assert_contains(out, "refused.fsr: no change");
    assert_contains(out, "change nothing");
    assert_contains(out, "would have reacted");
}

TEST(f21_set_applies_to_each_reload_and_pack_replaces_them)
{
    scratch_write("strong.yaml", "extends: arena\nforms: {human: {attack: {damage: 30}}}\n");
    record("m.fsr", PAIR "10 ann attack\n30 - reload revision=strong.yaml\n40 ann attack\n",
           "--ticks 60");
    only_like(what_if("m.fsr --set forms.mist.switch_cost=5"), "{'changed':0}");
    json_t *lines = what_if("m.fsr --set player.critical_percent=100 "
                            "--set player.critical_damage_percent=200");
    expect(lines, NULL, "damage", 18 + 30, 2 * (18 + 30));
    lines = what_if("m.fsr --pack arena");
    only_like(lines, "{'tick':46}");
    expect(lines, NULL, "damage", 18 + 30, 18 + 18);
    expect(what_if("m.fsr --pack arena --set forms.human.attack.damage=1"), NULL, "damage", 48, 2);
}

/* The match has two swarms, and then a vial. Ann and Bob come later, as ids 4 and 5. */
#define NESTS "--set maps.lair.npc_spawns=[{npc:\tswarm,x:\t-19000,z:\t-19000,count:\t%d}]"
static const int other_swarm_counts[] = {1, 4};

TEST_EACH(commands_follow_their_entities_when_the_map_has_other_npcs, i,
          FS_COUNT(other_swarm_counts))
{
    char words[256];
    snprintf(words, sizeof words, "--map lair --ticks 60 " NESTS, 2);
    record("m.fsr",
           "1 ann spawn x=5000 z=0\n1 bob spawn x=5000 z=2000\n"
           "1 ann cast skill=blood_bolt target=bob\n"
           "2 @1 damage amount=1\n2 @2 damage amount=2\n2 @3 damage amount=4\n",
           words);
    snprintf(words, sizeof words, "m.fsr " NESTS, other_swarm_counts[i]);
    json_t *lines = what_if(words);
    expect(lines, "blood_bolt", "damage", 12, 12);
    /* Matter cannot be hurt, and a second swarm that is not there cannot either. */
    expect(lines, "director", "damage", 1 + 2, other_swarm_counts[i] == 1 ? 1 : 1 + 2);
}

TEST(the_commands_of_an_entity_that_cannot_spawn_steer_nobody_else)
{
    scratch_write("bears.yaml", "extends: arena\nforms: {bear: {speed_mm_per_s: 1, attack: "
                                "{shape: circle, range_mm: 1, damage: 1, interval_ms: 400}}}\n");
    record("m.fsr", "0 ann spawn form=bear\n1 ann damage amount=5\n",
           "--pack bears.yaml --map lair --ticks 5");
    expect(what_if("m.fsr --pack arena"), NULL, "damage", 5, 0);
}

TEST(rules_that_do_not_fit_a_match_are_refused_and_the_rest_are_still_run)
{
    record("pit.fsr", "0 ann spawn\n", "--ticks 5 --pack " SCENARIOS "pit.yaml");
    record("m.fsr", PAIR, "--ticks 5");
    assert_refused(program_run("replay whatif pit.fsr --pack arena"), "lack its map: \"pit\"");
    assert_refused(program_run("replay whatif m.fsr --set player.hpp=1"), "player.hpp");
    assert_refused(program_run("replay whatif m.fsr --pack missing"), "missing");
    assert_refused(program_run("replay whatif m.fsr"), "expected --set");
    program *some = program_run("replay whatif pit.fsr gone.fsr m.fsr --pack arena --json");
    only_like(objects_of_lines(program_exited(some, 2)->out), "{'matches':1}");
}

TEST(a_servers_matches_are_no_change_under_their_own_rules)
{
    program *server = program_serve("");
    program_exited(program_run("bots --connect 127.0.0.1:%d --clients 4 --room-size 2 --seconds 1",
                               server->port),
                   0);
    program_end(server, SIGINT);
    json_t *lines = what_if("--db test.db --pack arena");
    only_like(lines, "{'matches':2,'changed':0}");
    const char *id = object_text(json_array_get(lines, 0), "match");
    only_like(
        program_json(program_run("replay whatif %.8s --db test.db --set player.hp=7 --json", id)),
        "{'matches':1,'changed':1}");
    program_exited(program_run("replay diff %s %s --db test.db", id, id), 0);
}

TEST(what_differs_in_the_rules_comes_first_and_once_for_like_matches)
{
    record("m.fsr", PAIR, "--ticks 5");
    const char *out =
        program_exited(program_run("replay whatif m.fsr m.fsr --set player.hp=7"), 0)->out;
    assert_contains(out,
                    "m.fsr: the rules differ, from recorded to what if:\n~ player.hp: 100 -> 7\n");
    ck_assert_ptr_null(strstr(strchr(out, '~') + 1, "~"));
    json_t *match = only_like(what_if("m.fsr --set player.hp=7"), "{'type':'match'}");
    only_like(json_object_get(match, "rules"), "{'field':'player.hp','from':100,'to':7}");
    assert_contains(program_run("replay whatif m.fsr --set player.hp=100")->out,
                    "those that it began with");
}

TEST(a_setting_that_misses_its_mark_is_refused_or_warned_of)
{
    record("m.fsr", PAIR, "--ticks 5");
    assert_refused(program_run("replay whatif m.fsr --set skills.blood_blot.damage=3"),
                   "did you mean \"blood_bolt\"?");
    assert_refused(
        program_run("replay whatif m.fsr --pack arena --set statuses.bleding.duration_ms=1"),
        "did you mean \"bleeding\"?");
    assert_refused(program_run("replay whatif m.fsr --set default_map=lair"), "keeps its map");
    assert_contains(program_run("replay whatif m.fsr --set maps.lair.walls=[]")->err,
                    "keeps its map, arena");
    ck_assert_str_eq(program_run("replay whatif m.fsr --set maps.arena.walls=[]")->err, "");
    assert_contains(program_run("replay whatif m.fsr --set skills.zap.damage=3")->err,
                    "warning: --set: skills.zap: this is a new row");
}

TEST(a_new_row_can_make_a_refused_command_work)
{
    record("m.fsr", PAIR "3 bob apply_status status=hexed\n", "--ticks 5");
    only_like(what_if("m.fsr --set statuses.hexed.duration_ms=1000"), "{'tick':3}");
}
