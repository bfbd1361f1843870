/* A fight with no server. Ann turns into a wolf, and bites Bo until he is dead.
 *
 *   cc embed.c $(pkg-config --cflags --libs formshift-sim) -o embed
 *   ./embed [PACK]
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <formshift/sim.h>

enum { TICKS = 300, BITE_EVERY_TICKS = 60, NORTH = 0 };

static int32_t spawn(fs_sim *sim, const char *name, int32_t z, fs_sim_error *error)
{
    const fs_sim_argument arguments[] = {
        {"name", name, 0}, {"x", NULL, 0}, {"z", NULL, z}, {"hp", NULL, 50}, {NULL, NULL, 0}};
    return fs_sim_spawn(sim, arguments, error);
}

static void print_events(const fs_sim *sim)
{
    const fs_sim_event *event;
    for (size_t i = 0; (event = fs_sim_event_at(sim, i)); i++) {
        const char *type = fs_sim_event_type(event);
        const char *name = fs_sim_entity_text(sim, fs_sim_event_entity(event), "name");
        int tick = (int)fs_sim_event_tick(event);
        if (strcmp(type, "form_changed") == 0)
            printf("tick %d: %s is a %s\n", tick, name, fs_sim_event_text(event, "to"));
        else if (strcmp(type, "hit") == 0)
            printf("tick %d: %s takes %d\n", tick, name, (int)fs_sim_event_number(event, "damage"));
        else if (strcmp(type, "died") == 0)
            printf("tick %d: %s dies\n", tick, name);
    }
}

static bool fight(fs_sim *sim, fs_sim_error *error)
{
    const fs_sim_argument wolf[] = {{"form", "wolf", 0}, {NULL, NULL, 0}};
    const fs_sim_argument north[] = {{"facing", NULL, NORTH}, {NULL, NULL, 0}};
    int32_t ann = spawn(sim, "ann", 0, error);
    if (!ann || !spawn(sim, "bo", 1000, error) || !fs_sim_queue(sim, "switch", ann, wolf, error))
        return false;

    while (fs_sim_step(sim)) {
        print_events(sim);
        if (fs_sim_ticks(sim) == TICKS)
            break;
        bool is_time = fs_sim_ticks(sim) % BITE_EVERY_TICKS == 0;
        if (is_time && !fs_sim_queue(sim, "attack", ann, north, error))
            return false;
    }
    printf("%d ticks, checksum %016" PRIx64 "\n", (int)fs_sim_ticks(sim), fs_sim_checksum(sim));
    return true;
}

int main(int argc, char **argv)
{
    fs_sim_error error;
    fs_sim_rules *rules = fs_sim_rules_load(argc > 1 ? argv[1] : "arena", NULL, &error);
    fs_sim_def def = fs_sim_def_default();
    def.rules = rules;
    fs_sim *sim = rules ? fs_sim_create(&def, &error) : NULL;
    bool ok = sim && fight(sim, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    fs_sim_destroy(sim);
    fs_sim_rules_destroy(rules);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
