/* A designer saves a file, and a running game has it. */
#include <stdio.h>
#include <unistd.h>

#include "support/program.h"

typedef struct player {
    fs_client *client;
    int reloads;
    int max_hp;
    int casts;
} player;

static void on_event(void *user, const fs_client_event *event)
{
    player *self = user;
    self->reloads += strcmp(fs_client_event_type(event), "rules_changed") == 0;
    self->casts += strcmp(fs_client_event_type(event), "attack_started") == 0;
    if (strcmp(fs_client_event_type(event), "max_hp_changed") == 0)
        self->max_hp = (int)fs_client_event_number(event, "max_hp");
}

static void on_row(void *user, const fs_client_event *row)
{
    if (strcmp(fs_client_event_type(row), "entity") == 0)
        ((player *)user)->max_hp = (int)fs_client_event_number(row, "max_hp");
}

static void join(player *self, const program *server, const char *room)
{
    fs_client_def def = fs_client_def_default();
    def.port = server->port;
    def.room = room;
    def.on_event = on_event;
    def.on_row = on_row;
    def.user = self;
    *self = (player){.client = fs_client_connect(&def)};
    for (int rounds = 0; fs_client_poll(self->client, 0) != FS_CLIENT_JOINED;)
        keep_waiting(&rounds, "the welcome");
}

static void await_max_hp(player *self, int max_hp)
{
    for (int rounds = 0;
         fs_client_poll(self->client, 0) == FS_CLIENT_JOINED && self->max_hp != max_hp;)
        keep_waiting(&rounds, "a reload");
    ck_assert_int_eq(self->max_hp, max_hp);
}

static void save(const char *file, const char *hp)
{
    char yaml[64];
    snprintf(yaml, sizeof yaml, "extends: arena\nplayer: {hp: %s}\n", hp);
    scratch_write(file, yaml);
}

TEST(f21_three_reloads_and_a_bad_save_verify_from_the_exported_file_alone)
{
    save("base.yaml", "10");
    scratch_write("game/pack.yaml", "extends: ../base.yaml\n");
    program *server = program_serve("--pack game --watch --set energy.max=50");
    player ann;
    join(&ann, server, "r1");
    save("base.yaml", "20");
    await_max_hp(&ann, 20);
    scratch_write("game/more.yaml", "player: {hp: 30}\n");
    await_max_hp(&ann, 30);
    scratch_write("game/more.yaml", "player:\n  hp: lots\n");
    program_await(server, "more.yaml:2: player.hp: expected a whole number");
    program_exited(program_run("config rollback --db test.db"), 0);
    await_max_hp(&ann, 20);
    ck_assert_int_eq(ann.reloads, 3);
    program_exited(program_end(server, SIGINT), 0);

    program_exited(program_run("replay export %s m.fsr --db test.db", fs_client_match(ann.client)),
                   0);
    fs_client_close(ann.client);
    only_like(program_json(program_run("replay verify --db test.db --json")),
              "{'verdict':'match'}");
    ck_assert_int_eq(unlink(scratch_path("test.db")), 0);
    only_like(program_json(program_run("replay verify m.fsr --json")), "{'verdict':'match'}");
    json_t *events = program_json(program_run("replay events m.fsr --json"));
    ck_assert_uint_eq(count_like(events, "{'type':'rules_changed'}"), 3);
    /* --set held through all of them, or else the new maximum would have been announced. */
    ck_assert_str_eq(objects_column(objects_like(events, "{'type':'energy'}"), "max"), "50");
}

TEST(without_live_an_import_reaches_new_rooms_only)
{
    program *server = program_serve("");
    player ranked;
    player later;
    join(&ranked, server, "r1");
    save("tuned.yaml", "70");
    program_exited(program_run("config import tuned.yaml --name arena --db test.db"), 0);
    program_await(server, "the pack arena is now");
    join(&later, server, "r2");
    ck_assert_int_eq(later.max_hp, 70);
    program_exited(program_end(server, SIGINT), 0);
    for (int rounds = 0; fs_client_poll(ranked.client, 0) != FS_CLIENT_CLOSED;)
        keep_waiting(&rounds, "the close");
    ck_assert_int_eq(ranked.reloads, 0);
    fs_client_close(ranked.client);
    fs_client_close(later.client);
    ck_assert_uint_eq(count_like(program_json(program_run("replay verify --db test.db --json")),
                                 "{'verdict':'match'}"),
                      2);
}

TEST(a_row_saved_in_the_starter_packs_spreadsheet_can_be_cast_in_the_running_game)
{
    program_exited(program_run("config init mygame"), 0);
    program *server = program_serve("--pack mygame --watch");
    player ann;
    join(&ann, server, "r1");
    scratch_write("mygame/skills.csv", "Name;Action;Damage\r\ndart;throw;5,0\r\n");
    for (int rounds = 0; fs_client_poll(ann.client, 0) == FS_CLIENT_JOINED && ann.reloads == 0;)
        keep_waiting(&rounds, "the reload");
    fs_client_cast(ann.client, "dart", 0);
    for (int rounds = 0; fs_client_poll(ann.client, 0) == FS_CLIENT_JOINED && ann.casts == 0;)
        keep_waiting(&rounds, "the cast");
    ck_assert_int_eq(ann.casts, 1);
    fs_client_close(ann.client);
    program_exited(program_end(server, SIGINT), 0);
}

TEST(watch_needs_something_to_watch)
{
    assert_refused(program_run("serve --port 0 --watch"), "--watch: expected a --pack");
}
