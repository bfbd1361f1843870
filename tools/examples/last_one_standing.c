/* A game mode as a director: last one standing, with a scoreboard.
 *
 * Usage: FORMSHIFT_TICKET=... last_one_standing HOST PORT ROOM PLAYERS
 *
 * Players wait frozen until there are enough, and fight after a countdown. Each kill scores one.
 * Whoever dies is out, and when one is left the match ends with that player's name.
 */
#include <formshift/client.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLAYERS_MAX = 64, NAME_BYTES = 65, COUNTDOWN_S = 3 };

/* The arguments of fs_client_send. */
#define WITH(...) ((const fs_client_argument[]){__VA_ARGS__, {0}})

typedef struct player {
    int32_t entity;
    char name[NAME_BYTES];
    int kills;
    bool is_in;
} player;

typedef struct game {
    fs_client *client;
    long players_wanted;
    enum { GATHERING, COUNTING_DOWN, FIGHTING, OVER } stage;
    int32_t fight_tick;
    player players[PLAYERS_MAX];
    int player_count;
} game;

static player *find(game *self, int64_t entity)
{
    for (int i = 0; i < self->player_count; i++)
        if (self->players[i].entity == entity)
            return &self->players[i];
    return NULL;
}

static void admit(game *self, const fs_client_event *event)
{
    int32_t entity = fs_client_event_entity(event);
    if (self->stage != GATHERING || self->player_count == PLAYERS_MAX) {
        fs_client_send(self->client, "despawn", entity, NULL);
        return;
    }
    player *newcomer = &self->players[self->player_count++];
    *newcomer = (player){.entity = entity, .is_in = true};
    snprintf(newcomer->name, NAME_BYTES, "%s", fs_client_event_text(event, "name"));
    fs_client_send(self->client, "freeze", entity, NULL);
    fs_client_send(self->client, "set_key", entity,
                   WITH({"key", .text = "kills"}, {"number", .number = 0}));
}

static void knock_out(game *self, player *loser, player *killer)
{
    loser->is_in = false;
    /* If the rules revive the dead, it stays out of the fight all the same. */
    fs_client_send(self->client, "freeze", loser->entity, NULL);
    fs_client_send(self->client, "set_key", loser->entity,
                   WITH({"key", .text = "out"}, {"number", .number = 1}));
    if (killer && killer != loser) {
        killer->kills++;
        fs_client_send(self->client, "set_key", killer->entity,
                       WITH({"key", .text = "kills"}, {"add", .number = 1}));
    }
}

static void on_row(void *user, const fs_client_event *row)
{
    if (strcmp(fs_client_event_type(row), "entity") == 0 && !fs_client_event_text(row, "npc")[0] &&
        !fs_client_event_text(row, "matter")[0])
        admit(user, row);
}

static void on_event(void *user, const fs_client_event *event)
{
    game *self = user;
    const char *type = fs_client_event_type(event);
    player *subject = find(self, fs_client_event_entity(event));
    if (strcmp(type, "spawned") == 0 && strcmp(fs_client_event_text(event, "kind"), "player") == 0)
        admit(self, event);
    else if (subject && strcmp(type, "despawned") == 0 && self->stage == GATHERING)
        *subject = self->players[--self->player_count];
    else if (subject && strcmp(type, "despawned") == 0)
        subject->is_in = false;
    else if (subject && subject->is_in && strcmp(type, "died") == 0 && self->stage == FIGHTING)
        knock_out(self, subject, find(self, fs_client_event_number(event, "by")));
}

static void end_if_decided(game *self)
{
    const player *survivor = NULL;
    for (int i = 0; i < self->player_count; i++) {
        if (self->players[i].is_in && survivor)
            return;
        if (self->players[i].is_in)
            survivor = &self->players[i];
    }
    char result[NAME_BYTES + 16];
    snprintf(result, sizeof result, "%s wins", survivor ? survivor->name : "nobody");
    fs_client_send(self->client, "end_match", 0, WITH({"result", .text = result}));
    self->stage = OVER;
}

static void advance(game *self)
{
    fs_client *client = self->client;
    if (self->stage == GATHERING && self->player_count >= self->players_wanted) {
        self->stage = COUNTING_DOWN;
        self->fight_tick = fs_client_tick(client) + COUNTDOWN_S * fs_client_tick_hz(client);
        fs_client_send(client, "emit", 0,
                       WITH({"name", .text = "countdown"}, {"number", .number = self->fight_tick}));
    } else if (self->stage == COUNTING_DOWN && fs_client_tick(client) >= self->fight_tick) {
        self->stage = FIGHTING;
        fs_client_send(client, "freeze", 0, WITH({"frozen", .number = false}));
        fs_client_send(client, "emit", 0, WITH({"name", .text = "fight"}));
    } else if (self->stage == FIGHTING) {
        end_if_decided(self);
    }
}

static int by_kills(const void *a, const void *b)
{
    return ((const player *)b)->kills - ((const player *)a)->kills;
}

int main(int argc, char **argv)
{
    game self = {.players_wanted = argc == 5 ? strtol(argv[4], NULL, 10) : 0};
    fs_client_def def = fs_client_def_default();
    def.ticket = getenv("FORMSHIFT_TICKET");
    if (self.players_wanted < 2 || self.players_wanted > PLAYERS_MAX || !def.ticket) {
        fprintf(stderr,
                "Usage: FORMSHIFT_TICKET=... last_one_standing HOST PORT ROOM PLAYERS (2 to %d)\n",
                PLAYERS_MAX);
        return 2;
    }
    def.host = argv[1];
    def.port = (int)strtol(argv[2], NULL, 10);
    def.room = argv[3];
    def.no_resume = true; /* It would have missed the deaths that it keeps score of. */
    def.on_row = on_row;
    def.on_event = on_event;
    def.user = &self;
    self.client = fs_client_connect(&def);
    for (fs_client_state state; (state = fs_client_poll(self.client, 100)) != FS_CLIENT_CLOSED;)
        if (state == FS_CLIENT_JOINED)
            advance(&self);

    bool has_result = strcmp(fs_client_error_code(self.client), "ended") == 0;
    if (has_result) {
        printf("%s in the match %s\n", fs_client_result(self.client), fs_client_match(self.client));
        qsort(self.players, (size_t)self.player_count, sizeof(player), by_kills);
        for (int i = 0; i < self.player_count; i++)
            printf("%3d  %s\n", self.players[i].kills, self.players[i].name);
    } else {
        fprintf(stderr, "%s\n", fs_client_error_message(self.client));
    }
    fs_client_close(self.client);
    return has_result ? 0 : 1;
}
