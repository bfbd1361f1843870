/* A game loop with no window. It runs east, turns into a wolf on the way, and then prints
 * what a game would draw.
 *
 *   cc client.c $(pkg-config --cflags --libs formshift-client) -o client
 *   ./client [HOST [PORT]]
 */
#include <stdio.h>
#include <stdlib.h>

#include <formshift/events.h>

enum { FRAME_MS = 16, EAST = 9000, WOLF_KEY = 1 };

typedef struct game {
    fs_client *client;
    bool is_done;
} game;

static void on_event(void *user, const fs_client_event *event)
{
    game *self = (game *)user;
    const fs_client_phase_event *phase = fs_client_as_phase(event);
    const fs_client_switch_result_event *answer = fs_client_as_switch_result(event);
    if (phase && phase->entity == fs_client_entity(self->client)) {
        printf("tick %d: %s\n", (int)phase->tick, phase->phase);
        self->is_done = strcmp(phase->phase, "idle") == 0;
    } else if (answer && strcmp(answer->result, "success") != 0) {
        printf("refused: %s\n", answer->result);
        self->is_done = true;
    }
}

/* A real game reads its keys here. These two are held all the time. */
static void read_input(fs_client *client)
{
    fs_client_steer(client, EAST, 100);
    if (fs_client_pressed(client, WOLF_KEY, true))
        fs_client_switch(client, "wolf");
}

static void draw(fs_client *client)
{
    const fs_mirror_entity *entity;
    for (size_t i = 0; (entity = fs_client_entity_at(client, i)); i++)
        printf("%s, a %s with %d hp, is at %.0f, %.0f\n", entity->name, entity->form,
               (int)entity->hp, entity->x, entity->z);
    const fs_hud *hud = fs_client_hud(client);
    printf("energy %d of %d; the next switch in %d ticks\n", (int)hud->energy, (int)hud->max_energy,
           (int)hud->switch_wait_ticks);
}

int main(int argc, char **argv)
{
    game self = {NULL, false};
    fs_client_def def = fs_client_def_default();
    if (argc > 1)
        def.host = argv[1];
    if (argc > 2)
        def.port = (int)strtol(argv[2], NULL, 10);
    def.room = "example";
    def.name = "ann";
    def.on_event = on_event;
    def.user = &self;
    self.client = fs_client_connect(&def);

    /* With no screen to wait for, it waits in the poll. */
    fs_client_state state;
    while (!self.is_done && (state = fs_client_poll(self.client, FRAME_MS)) != FS_CLIENT_CLOSED)
        if (state == FS_CLIENT_JOINED)
            read_input(self.client);

    if (self.is_done)
        draw(self.client);
    else
        fprintf(stderr, "%s\n", fs_client_error_message(self.client));
    fs_client_close(self.client);
    return self.is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
