/* Skills, NPCs and tickets, through the program and real sockets. */
#include <stdio.h>

#include "support/jwt.h"
#include "support/program.h"

TEST(a_match_full_of_skills_played_by_bots_verifies)
{
    scratch_write("casters.yaml",
                  "commands_per_s: 40\n"
                  "mix: {move: 30, attack: 10, switch: 2, cast: 58}\n"
                  "chase_percent: 90\n"
                  "skills: [fireball, meteor, combo, renew, stun, dash, palm, shield, lifesteal,\n"
                  "         thorns, polymorph]\n");
    /* The bandits see the whole map, so they join in wherever the bots happen to go. */
    program *server =
        program_serve("--pack wuxia --set energy.regen_per_s=100 --tick-hz 120 "
                      "--set npcs.bandit.sight_mm=60000 --set npcs.bandit.leash_mm=60000");
    program *bots = program_run("bots --connect 127.0.0.1:%d --clients 16 --seconds 4 --map valley "
                                "--workload casters.yaml --json",
                                server->port);
    only_like(program_json(bots), "{'errors':0}");
    program_exited(program_end(server, SIGINT), 0);

    json_t *match = only_like(program_json(program_run("replay verify --db test.db --json")),
                              "{'verdict':'match'}");
    json_t *events =
        program_json(program_run("replay events %s --db test.db --json", object_text(match, "id")));
    ck_assert_uint_gt(count_like(events, "{'type':'skill_phase','phase':'land'}"), 16);
    ck_assert_uint_gt(count_like(events, "{'type':'status_applied'}"), 0);
    ck_assert_uint_gt(count_like(events, "{'type':'gfx','stage':'fly'}"), 0);
    ck_assert_uint_gt(count_like(events, "{'type':'mind'}"), 0);
}

TEST(the_tools_sign_their_own_tickets_with_the_secret)
{
    scratch_write("secret.txt", JWT_SECRET "\r\n");
    program *server = program_listening(
        program_start("FORMSHIFT_SECRET=" JWT_SECRET " serve --port 0 --db test.db"));
    program *refused = program_exited(
        program_run("bots --connect 127.0.0.1:%d --clients 1 --seconds 1", server->port), 1);
    assert_contains(refused->err, "needs a signed ticket");
    program_exited(
        program_run("bots --connect 127.0.0.1:%d --clients 2 --seconds 1 --secret-file secret.txt",
                    server->port),
        0);
    program_exited(
        program_run(
            "FORMSHIFT_SECRET_FILE=secret.txt watch --connect 127.0.0.1:%d --room r --seconds 1",
            server->port),
        0);
    program_exited(program_end(server, SIGINT), 0);
    ck_assert_ptr_null(strstr(server->err, JWT_SECRET));
}

TEST(a_director_ends_a_match_and_the_database_has_its_result_by_then)
{
    program *server = program_listening(
        program_start("FORMSHIFT_SECRET=" JWT_SECRET " serve --port 0 --db test.db"));
    json_t *made = only_like(program_json(program_run("FORMSHIFT_SECRET=" JWT_SECRET
                                                      " ticket --room r1 --role director --json")),
                             "{}");
    fs_client_def def = fs_client_def_default();
    def.port = server->port;
    def.room = "r1";
    def.ticket = object_text(made, "ticket");
    fs_client *client = fs_client_connect(&def);
    ck_assert_int_eq(fs_client_send(client, "end_match", 0,
                                    (fs_client_argument[]){{"winner", .text = "ann"}, {0}}),
                     0);
    ck_assert_int_eq(fs_client_send(client, "finish", 0, NULL), 0);
    ck_assert_int_eq(fs_client_send(client, "end_match", 0,
                                    (fs_client_argument[]){{"result", .text = "a 'draw'"}, {0}}),
                     1);
    for (int rounds = 0; fs_client_poll(client, 0) != FS_CLIENT_CLOSED;)
        keep_waiting(&rounds, "the result");
    ck_assert_str_eq(fs_client_error_code(client), "ended");
    ck_assert_str_eq(fs_client_result(client), "a 'draw'");
    fs_client_close(client);

    program_end(server, SIGKILL);
    json_t *listed =
        only_like(program_json(program_run("replay list --db test.db --json")), "{'ended':true}");
    json_t *verified = only_like(program_json(program_run("replay verify --db test.db --json")),
                                 "{'verdict':'match'}");
    ck_assert_str_eq(object_text(listed, "result"), "a 'draw'");
    ck_assert_str_eq(object_text(verified, "result"), "a 'draw'");
}

TEST(a_missing_or_short_secret_is_refused)
{
    assert_refused(program_run("ticket --room r1"), "--secret-file");
    assert_refused(program_run("FORMSHIFT_SECRET=hunter2 ticket --room r1"), "a secret of 32");
    assert_refused(program_run("FORMSHIFT_SECRET=hunter2 serve --port 0"), "a secret of 32");
    assert_refused(program_run("serve --port 0 --secret-file nowhere.txt"), "nowhere.txt");
    assert_refused(program_run("FORMSHIFT_SECRET=" JWT_SECRET " ticket --room r1 --role king"),
                   "--role: expected one of");
}

TEST(a_skill_with_no_action_draws_a_warning_and_works)
{
    scratch_write("jab.scenario",
                  "0 ann spawn x=0 z=0\n0 bob spawn x=0 z=1000\n1 ann cast skill=jab target=bob\n");
    program *run = program_run("run jab.scenario --set skills.jab.damage=7 --json");
    only_like(program_json(run), "{'type':'hit','tick':1,'hp':93}");
    assert_contains(run->err, "no `action` play no clips: jab");
}

TEST(a_scenario_names_entities_by_label_or_id_and_the_room_by_a_dash)
{
    scratch_write(
        "lair.scenario",
        "0 ann spawn x=0 z=-9000\n1 @2 damage amount=5\n2 - end_match result=done\n9 ann attack\n");
    program *run = program_run("run lair.scenario --map lair --json");
    only_like(program_json(run), "{'type':'hit','entity':2,'hp':15}");
    assert_contains(run->err, "end_match ended the run before the last 1");
    scratch_write("bad.scenario", "0 ann spawn\n1 ann cast skill=pounce target=bob\n");
    assert_refused(program_run("run bad.scenario"),
                   "bad.scenario:2: target: unknown entity \"bob\"");
    scratch_write("bad.scenario", "0 - attack\n");
    assert_refused(program_run("run bad.scenario"), "`-` is the room");
}

TEST(a_workload_that_casts_must_name_its_skills)
{
    scratch_write("casters.yaml", "room_size: 4\nmix: {cast: 1}\n");
    assert_refused(program_run("bots --workload casters.yaml"),
                   "casters.yaml:2: mix.cast: expected a list of `skills`");
}
