/* `formshift replay explain`. The numbers are worked out from the arena's rules, at 60 Hz. */
#include <stdio.h>

#include "disk/file.h"
#include "support/arena_match.h"
#include "support/program.h"
#include "support/story.h"

#define DUEL "0 ann spawn x=0 z=0 facing=0\n0 bob spawn x=0 z=2000\n"

static const char rules[] =
    "forms: {mist: {locked: true}}\n"
    "statuses:\n"
    "  dazed: {duration_ms: 1000, tags: [{tag: stun}]}\n"
    "  blessed: {duration_ms: 2000, tags: [{tag: invulnerable}]}\n"
    "skills:\n"
    "  dart: {target: unit, damage: 5, flight: {path: linear, speed_mm_per_s: 6000, homing: "
    "false}}\n"
    "  seeker: {target: unit, damage: 5, flight: {path: linear, speed_mm_per_s: 600, max_ms: "
    "1000}}\n"
    "  slam: {target: point, damage: 7, area: {range_mm: 1000, max_targets: 2}}\n"
    "  daze: {target: unit, effects: [{apply_status: dazed}]}\n"
    "  flurry: {target: unit, damage: 3, launch_ms: 100, land_ms: 100, sections: [{}, {damage: 4}, "
    "{}]}\n"
    "  burst: {target: unit, damage: 1, effects: [{damage: 9, area: {range_mm: 500}}]}\n";

static void record_for(int32_t ticks, const char *scenario)
{
    with_rules(rules);
    given_for(ticks, scenario);
    fs_bytes file = story_match_file();
    scratch_write_bytes("m.fsr", file.data, file.size);
}

static void record(const char *scenario)
{
    record_for(300, scenario);
}

static json_t *attack(int id)
{
    return program_json(program_run("replay explain m.fsr --attack %d --json", id));
}

static json_t *moment(const char *entity, int tick)
{
    return program_json(
        program_run("replay explain m.fsr --entity %s --tick %d --json", entity, tick));
}

TEST(each_entity_near_a_sector_gets_its_reason)
{
    record("0 ann spawn x=0 z=0 facing=0 team=1\n0 bob spawn x=0 z=1000\n0 cat spawn x=0 z=3400\n"
           "0 dan spawn x=1 z=3400\n0 eve spawn x=2000 z=0\n0 fay spawn x=0 z=500 team=1\n"
           "0 gus spawn x=0 z=600\n0 hal spawn x=0 z=9000\n1 gus damage amount=100\n10 ann attack");
    json_t *found = attack(1);
    only_like(found, "{'tick':16,'name':'bob','verdict':'hit','damage':18,'hp':82}");
    only_like(found, "{'name':'cat','verdict':'over_max_targets','slots':[2],'distance_mm':3400}");
    only_like(found, "{'name':'dan','verdict':'too_far','reach_mm':3400,'missed_by_mm':1}");
    only_like(found,
              "{'name':'eve','verdict':'off_angle','off_angle':9000,'missed_by_angle':4000}");
    only_like(found, "{'name':'fay','verdict':'teammate'}");
    only_like(found, "{'name':'gus','verdict':'dead'}");
    only_like(found, "{'type':'others','count':1}");
    ck_assert_uint_eq(count_like(found, "{'type':'target'}"), 6);
}

TEST(a_rect_is_measured_ahead_and_aside)
{
    record("0 ann spawn x=0 z=0 facing=9000 form=wolf\n0 bob spawn x=5400 z=900\n"
           "0 cat spawn x=5500 z=0\n0 dan spawn x=100 z=-950\n0 eve spawn x=-425 z=0\n"
           "0 fay spawn x=-425 z=3000\n10 ann attack");
    json_t *found = attack(1);
    only_like(found, "{'name':'bob','verdict':'hit','damage':22,'ahead_mm':5400,'aside_mm':900}");
    only_like(found, "{'name':'cat','verdict':'too_far','missed_by_mm':100}");
    only_like(found, "{'name':'dan','verdict':'too_wide','aside_limit_mm':900,'missed_by_mm':50}");
    only_like(found, "{'name':'eve','verdict':'behind','missed_by_mm':25}");
    only_like(found, "{'name':'fay','verdict':'too_wide','missed_by_mm':2100}");
}

TEST(a_wall_is_named)
{
    record("0 ann spawn x=-12500 z=-15000 facing=27000\n0 bob spawn x=-14500 z=-15000\n"
           "10 ann attack\n50 ann cast skill=dart target=bob");
    only_like(attack(1), "{'name':'bob','verdict':'behind_wall','wall':1}");
    only_like(moment("ann", 50), "{'type':'refused','check':'behind_wall','wall':1}");
}

TEST(the_rewind_is_capped_by_the_rules_and_cut_at_a_teleport)
{
    /* Bob runs 5000 mm/s from tick 1, so at tick 24 he has gone 2000 mm, and at 36, 3000. */
    record(DUEL "0 cat spawn x=0 z=100\n1 bob move dir=0\n30 ann attack seen_tick=5\n"
                "33 cat teleport x=0 z=3900");
    json_t *found = attack(1);
    only_like(found, "{'type':'attack','seen_tick':5,'rewind_ticks':12,'rewind_ticks_max':12}");
    only_like(found, "{'name':'bob','place_tick':24,'z':4000,'now_z':5000,'missed_by_mm':600}");
    only_like(found, "{'name':'cat','place_tick':33,'rewind_cut':'teleport','missed_by_mm':500}");
}

TEST(the_rewind_is_cut_at_a_revival_in_the_tick_of_the_strike)
{
    record("0 ann spawn x=0 z=0\n0 bob spawn x=0 z=1000\n0 bob damage amount=100\n174 ann attack "
           "seen_tick=170");
    only_like(attack(1), "{'name':'bob','place_tick':180,'rewind_cut':'revival'}");
}

TEST(invulnerability_lasts_until_the_phase_or_the_status_ends)
{
    record(DUEL "0 cat spawn x=0 z=2500\n0 dan spawn x=0 z=3000\n0 bob switch form=wolf\n"
                "5 cat apply_status status=blessed\n10 ann attack");
    json_t *found = attack(1);
    only_like(found, "{'name':'bob','verdict':'invulnerable','phase':'switching','until_tick':30,'"
                     "event':'missed'}");
    json_t *cat =
        only_like(found, "{'verdict':'invulnerable','status':'blessed','until_tick':125}");
    ck_assert_ptr_null(json_object_get(cat, "event"));
    only_like(found, "{'name':'dan','verdict':'hit'}");
}

TEST(a_strike_is_judged_before_any_damage_of_its_tick)
{
    record("0 ann spawn x=0 z=0 facing=0\n0 bob spawn x=0 z=2000 hp=10\n0 cat spawn x=0 z=4000 "
           "facing=18000\n"
           "10 ann attack\n10 cat attack");
    only_like(attack(1), "{'name':'bob','verdict':'hit','hp':0}");
    only_like(attack(2), "{'name':'bob','verdict':'died_first','distance_mm':2000}");
}

TEST_EACH(a_cancelled_attack_names_its_cause, index, 5)
{
    static const char *const cases[][2] = {
        {"ann switch form=wolf", "'cause':'switch'"},
        {"ann damage amount=100", "'cause':'death','by':0"},
        {"bob cast skill=daze target=ann",
         "'cause':'status','status':'dazed','by':2,'by_attack':2"},
        {"ann freeze", "'cause':'freeze'"},
        {"ann despawn", "'cause':'despawn'"},
    };
    char scenario[256];
    snprintf(scenario, sizeof scenario, DUEL "10 ann attack\n12 %s", cases[index][0]);
    record(scenario);
    json_t *found = attack(1);
    only_like(found, "{'tick':12,'type':'cancelled',%s}", cases[index][1]);
    ck_assert_uint_eq(count_like(found, "{'type':'target'}"), 0);
    only_like(moment("ann", 12), "{'type':'cancelled','attack':1,%s}", cases[index][1]);
}

TEST(a_flight_is_dodged_outrun_or_loses_its_target)
{
    record(
        DUEL
        "10 ann cast skill=dart target=bob\n11 bob teleport x=1000 z=2000\n"
        "50 ann cast skill=seeker target=bob\n150 ann cast skill=dart target=bob\n155 bob despawn");
    only_like(attack(1), "{'tick':30,'verdict':'dodged','distance_mm':1000,'missed_by_mm':600}");
    only_like(attack(2), "{'tick':110,'verdict':'outrun'}");
    json_t *found = attack(3);
    only_like(found, "{'tick':155,'type':'target_lost','name':'bob','cause':'despawn'}");
    only_like(found, "{'type':'flight','end':'arrived','x':1000,'z':2000}");
    ck_assert_uint_eq(count_like(found, "{'type':'target'}"), 0);
}

TEST(a_flight_is_stopped_by_a_wall)
{
    record("0 ann spawn x=12000 z=15000\n0 bob spawn x=12000 z=10000\n"
           "10 ann cast skill=blood_bolt target=bob\n30 bob teleport x=15000 z=15000");
    json_t *found = attack(1);
    only_like(found, "{'type':'flight','end':'wall','wall':0}");
    only_like(found, "{'name':'bob','verdict':'behind_wall','event':'missed'}");
}

TEST(the_areas_of_skills_and_of_their_effects_are_explained)
{
    record(DUEL "0 cat spawn x=0 z=2800\n0 dan spawn x=0 z=3000\n0 eve spawn x=0 z=3500\n"
                "10 ann cast skill=slam x=0 z=2000\n20 ann cast skill=burst target=bob");
    json_t *slam = objects_like(attack(1), "{'type':'target'}");
    ck_assert_str_eq(objects_column(slam, "verdict"), "hit hit over_max_targets too_far");
    only_like(slam, "{'name':'dan','slots':[2,3]}");
    only_like(slam, "{'name':'eve','reach_mm':1400,'missed_by_mm':100}");
    json_t *burst = attack(2);
    ck_assert_str_eq(objects_column(objects_like(burst, "{'verdict':'hit'}"), "damage"), "1 9 9");
    only_like(burst, "{'name':'dan','reach_mm':900,'missed_by_mm':100}");
}

TEST(each_section_is_explained_and_so_are_those_never_released)
{
    record(DUEL "10 ann cast skill=flurry target=bob\n30 ann cancel");
    json_t *found = attack(1);
    only_like(found, "{'tick':16,'verdict':'hit','damage':3}");
    only_like(found, "{'tick':28,'verdict':'hit','damage':4}");
    only_like(found, "{'tick':30,'type':'cancelled','cause':'cancel','sections_dropped':1}");
}

TEST(an_attack_of_an_npc_is_explained)
{
    record("0 ann spawn x=0 z=0\n0 fly spawn npc=swarm x=0 z=1000");
    only_like(attack(1),
              "{'name':'ann','verdict':'hit','damage':3,'distance_mm':1000,'reach_mm':1600}");
}

TEST_EACH(a_refusal_names_its_check_and_numbers, index, 15)
{
    static const char *const cases[][2] = {
        {"50 ann switch form=bat", "'check':'unknown_form'"},
        {"50 ann switch form=mist", "'check':'locked'"},
        {"50 ann switch form=human", "'check':'same_form'"},
        {"50 ann switch form=bat\n50 ann switch form=wolf", "'check':'second_request'"},
        {"40 ann switch form=wolf\n50 ann switch form=wolf", "'check':'switching','until_tick':88"},
        {"10 ann switch form=wolf\n50 ann switch form=human",
         "'check':'on_cooldown','until_tick':58"},
        {"38 cat spawn energy=11\n50 cat switch form=wolf", "'energy':12,'cost':20"},
        {"40 bob cast skill=daze target=ann\n50 ann switch form=wolf",
         "'check':'stunned','status':'dazed','by':2,'until_tick':100"},
        {"40 ann damage amount=100\n50 ann switch form=wolf", "'check':'dead','until_tick':220"},
        {"5 ann cast skill=night_ward\n50 ann cast skill=night_ward",
         "'check':'on_cooldown','until_tick':485"},
        {"1 bob teleport x=0 z=12500\n50 ann cast skill=blood_bolt target=bob",
         "'check':'out_of_range','reach_mm':12400,'missed_by_mm':100"},
        {"50 cat spawn energy=14\n50 cat cast skill=blood_bolt target=bob",
         "'energy':14,'cost':15"},
        {"40 ann switch form=wolf\n50 ann cast skill=pounce",
         "'check':'switching','until_tick':61"},
        {"1 bob damage amount=100\n50 ann cast skill=dart target=bob",
         "'check':'target_dead','target':2"},
        {"40 ann attack\n50 ann attack", "'check':'on_cooldown','until_tick':64"},
    };
    char scenario[256];
    snprintf(scenario, sizeof scenario, DUEL "%s", cases[index][0]);
    record_for(60, scenario);
    only_like(moment(strstr(scenario, "cat") ? "cat" : "1", 50), "{'tick':50,'type':'refused',%s}",
              cases[index][1]);
}

TEST(a_buffered_switch_is_followed_until_it_runs_or_is_replaced_or_lost)
{
    record(DUEL "10 ann switch form=wolf\n34 ann switch form=wolf\n36 ann switch form=human\n"
                "10 bob switch form=wolf\n39 bob switch form=human\n45 bob damage amount=100");
    ck_assert_str_eq(objects_column(objects_like(moment("ann", 34), "{'type':'buffered'}"), "tick"),
                     "34 36");
    only_like(moment("ann", 36), "{'tick':58,'type':'accepted','from_buffer':true,'form':'human'}");
    only_like(moment("bob", 39), "{'tick':45,'type':'buffer_lost','cause':'death'}");
}

TEST(a_quiet_tick_gives_the_state_and_the_nearest_troubles_across_snapshots)
{
    record_for(4400, DUEL "10 ann attack\n12 bob switch form=wolf\n3990 bob switch form=wolf\n4300 "
                          "bob switch form=wolf");
    only_like(moment("bob", 16),
              "{'type':'interrupted','cause':'hit','by':1,'by_attack':1,'until_tick':27}");
    json_t *found = moment("bob", 4000);
    only_like(found, "{'tick':4000,'type':'state','phase':'windup','hp':82,'energy':80}");
    only_like(found, "{'type':'nearest','before_tick':16,'after_tick':4300}");
    only_like(moment("bob", 4300), "{'type':'refused','check':'same_form'}");
}

TEST(a_name_outlasts_its_entity)
{
    record(DUEL "10 bob switch form=bat\n20 bob despawn");
    only_like(moment("bob", 100), "{'type':'nearest','entity':2,'before_tick':10}");
}

TEST(what_the_match_lacks_is_refused_with_what_it_has)
{
    record(DUEL "0 cat spawn name=bob\n10 ann attack\n50 ann attack");
    assert_refused(program_run("replay explain m.fsr --attack 3"), "attacks are 1 to 2");
    assert_refused(program_run("replay explain m.fsr --attack 0"), "--type attack_started");
    assert_refused(program_run("replay explain m.fsr --entity 4 --tick 5"), "are 1 to 3");
    assert_refused(program_run("replay explain m.fsr --entity zed --tick 5"), "ann@1");
    assert_refused(program_run("replay explain m.fsr --entity bob --tick 5"), "an id: 2, 3");
    only_like(moment("bob@3", 5), "{'type':'state','entity':3,'name':'bob@3'}");
    assert_refused(program_run("replay explain m.fsr --entity ann --tick 300"), "0 to 299");
    assert_refused(program_run("replay explain m.fsr --entity ann"), "--tick N");
    assert_refused(program_run("replay explain m.fsr --attack 1 --tick 1"), "either");
    assert_refused(program_run("replay explain none.fsr --attack 1"), "none.fsr");
}

TEST(a_match_that_is_not_sound_is_answered_as_far_as_it_goes)
{
    record_for(100, DUEL "10 ann attack\n98 ann attack");
    only_like(attack(2), "{'tick':99,'type':'unfinished'}");
    fs_buffer file = {0};
    fs_error error;
    ck_assert(fs_file_read(scratch_path("m.fsr"), &file, &error));
    scratch_write_bytes("cut.fsr", file.data, file.size - 5);
    scratch_write_bytes("stub.fsr", file.data, 40);
    fs_buffer_free(&file);
    program *cut = program_exited(program_run("replay explain cut.fsr --attack 1"), 1);
    assert_contains(cut->out, "bob was hit for 18");
    assert_contains(cut->err, "incomplete at tick 100");
    assert_contains(
        program_exited(program_run("replay explain stub.fsr --entity 1 --tick 0"), 1)->err,
        "incomplete at tick 0");
}

TEST(any_refused_command_is_given_with_its_reason)
{
    record(DUEL "1 bob damage amount=100\n5 bob move dir=0\n6 ann cancel\n7 ann revive\n"
                "8 ann emote emote=nonesuch\n9 ann teleport x=900000 z=0\n10 ann move dir=0");
    only_like(moment("bob", 5),
              "{'type':'refused','command':'move','check':'dead','until_tick':181}");
    assert_contains(program_run("replay explain m.fsr --entity bob --tick 5")->out,
                    "The move command for bob was refused: dead until tick 181");
    only_like(moment("ann", 6), "{'type':'refused','command':'cancel','check':'not_casting'}");
    only_like(moment("ann", 7), "{'type':'refused','command':'revive','check':'alive'}");
    only_like(moment("ann", 8), "{'type':'refused','command':'emote','check':'unknown_name'}");
    only_like(moment("ann", 9), "{'type':'refused','command':'teleport','check':'out_of_bounds'}");
    only_like(moment("ann", 10), "{'type':'nearest','before_tick':9}");
}

/* One entity attacks at ticks 1 and 40. In `bad_tick` its hp changes with no command, or else the
 * record that starts there has a flipped bit. */
static void record_unsound(int32_t bad_tick, bool diverges)
{
    fs_buffer file = {0};
    fs_match *match = arena_match_begin(&file);
    size_t bad_end = 0;
    for (int32_t tick = 0; tick < 60; tick++) {
        const fs_command command = fs_command_of(tick ? FS_COMMAND_ATTACK : FS_COMMAND_SPAWN, 1);
        if (tick <= 1 || tick == 40)
            fs_match_queue(match, &command);
        if (tick == bad_tick && diverges)
            ((fs_entity *)fs_world_entity(fs_match_world(match), 1))->hp = 60;
        fs_match_step(match);
        fs_match_flush(match);
        bad_end = tick == bad_tick ? file.size : bad_end;
    }
    fs_match_finish(match);
    if (!diverges)
        file.data[bad_end - 1] ^= 1;
    scratch_write_bytes("m.fsr", file.data, file.size);
    fs_buffer_free(&file);
}

static program *ask_unsound(const char *question)
{
    return program_exited(program_run("replay explain m.fsr %s", question), 1);
}

static const char *const unsound_verdicts[] = {"corrupt at tick 30", "diverged at tick 30"};

TEST_EACH(a_corrupt_or_diverged_match_is_only_spoken_of_as_far_as_it_is_sound, i,
          FS_COUNT(unsound_verdicts))
{
    record_unsound(30, i == 1);
    program *first = ask_unsound("--attack 1");
    assert_contains(first->out, "began attack 1");
    assert_contains(first->err, unsound_verdicts[i]);
    assert_contains(ask_unsound("--attack 2")->err, "no attack 2 in its sound part, ticks 0 to 29");
    assert_contains(ask_unsound("--entity 1 --tick 20")->out, "at any other sound tick");
    assert_contains(ask_unsound("--entity 1 --tick 40")->err,
                    "no sound tick 40: it has ticks 0 to 29");
}

TEST(a_match_with_no_sound_tick_is_not_said_to_have_no_attacks)
{
    record_unsound(0, false);
    const char *err = ask_unsound("--attack 1")->err;
    assert_contains(err, "no tick of it can be run");
    assert_contains(err, "corrupt at tick 0");
    ck_assert_ptr_null(strstr(err, "no attacks"));
}
