/* Becomes a wolf, bites a post and sets it alight. Usage: client PORT ROOM tcp|ws */
#include <formshift/client.h>
#include <formshift/events.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct game {
    fs_client *client;
    int32_t post;
    bool has_cast;
    bool is_done;
} game;

static void on_event(void *user, const fs_client_event *event)
{
    game *self = user;
    const fs_client_phase_event *phase = fs_client_as_phase(event);
    const fs_client_hit_event *hit = fs_client_as_hit(event);
    const char *type = fs_client_event_type(event);
    if (phase) {
        printf("%s as %s\n", phase->phase, phase->form);
        if (strcmp(phase->phase, "idle") == 0)
            fs_client_attack(self->client, 0);
    } else if (hit) {
        printf("%d hits %d for %d\n", (int)hit->by, (int)hit->entity, (int)hit->damage);
        self->post = hit->entity;
    } else if (strcmp(type, "attack_finished") == 0 && !self->has_cast) {
        const fs_client_argument arguments[] = {
            {"skill", "ember", 0}, {"target", NULL, self->post}, {NULL, NULL, 0}};
        self->has_cast = fs_client_send(self->client, "cast", 0, arguments) != 0;
    } else if (strcmp(type, "status_applied") == 0) {
        printf("%s by %d\n", fs_client_event_text(event, "status"),
               (int)fs_client_event_number(event, "by"));
        self->is_done = true;
    }
}

static void play(game *self)
{
    fs_client *client = self->client;
    while (fs_client_poll(client, 20) == FS_CLIENT_JOINING)
        continue;
    const fs_mirror_entity *own = fs_client_find_entity(client, fs_client_entity(client));
    if (!own)
        return;
    printf("%s is %d, a %s with %d hp\n", own->name, (int)own->id, own->form, (int)own->hp);
    printf("energy %d\n", (int)fs_client_hud(client)->energy);
    fs_client_switch(client, "wolf");
    while (!self->is_done && fs_client_poll(client, 20) == FS_CLIENT_JOINED)
        continue;
    const fs_mirror_entity *post = fs_client_find_entity(client, self->post);
    if (post)
        printf("the %s has %d of %d hp\n", post->row, (int)post->hp, (int)post->max_hp);
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    game self = {0};
    fs_client_def def = fs_client_def_default();
    def.port = (int)strtol(argv[1], NULL, 10);
    def.room = argv[2];
    def.websocket = strcmp(argv[3], "ws") == 0;
    def.name = "ann";
    def.pack = "glen";
    def.on_event = on_event;
    def.user = &self;
    self.client = fs_client_connect(&def);
    play(&self);
    fputs(fs_client_error_message(self.client), stderr);
    fs_client_close(self.client);
    return self.is_done ? 0 : 1;
}
