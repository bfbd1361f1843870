/* Joins a room, turns into a wolf, prints each phase of the switch, and leaves.
 *
 *   cc client.c $(pkg-config --cflags --libs formshift-client) -o client
 *   ./client [HOST [PORT]]
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <formshift/client.h>

typedef struct game {
    fs_client *client;
    bool is_done;
} game;

static void on_event(void *user, const fs_client_event *event)
{
    game *self = user;
    if (fs_client_event_entity(event) != fs_client_entity(self->client))
        return;
    const char *type = fs_client_event_type(event);
    if (strcmp(type, "phase") == 0) {
        const char *phase = fs_client_event_text(event, "phase");
        printf("tick %d: %s\n", (int)fs_client_event_tick(event), phase);
        self->is_done = strcmp(phase, "idle") == 0;
    } else if (strcmp(type, "switch_result") == 0) {
        const char *result = fs_client_event_text(event, "result");
        if (strcmp(result, "success") != 0) {
            printf("refused: %s\n", result);
            self->is_done = true;
        }
    }
}

int main(int argc, char **argv)
{
    game self = {0};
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
    fs_client_switch(self.client, "wolf"); /* It applies once the client has joined. */
    while (!self.is_done) {
        if (fs_client_poll(self.client, 100) == FS_CLIENT_CLOSED) {
            fprintf(stderr, "%s\n", fs_client_error_message(self.client));
            break;
        }
    }
    fs_client_close(self.client);
    return self.is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
