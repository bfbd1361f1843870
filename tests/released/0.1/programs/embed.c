/* Runs a duel, and runs its second half again from a saved world.
 * Usage: embed PACK save|restore FILE */
#include <formshift/sim.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { SAVED_AT_TICK = 60, LAST_TICK = 400, SAVED_BYTES_MAX = 65536 };

static fs_sim_error error;

static void require(bool ok)
{
    if (ok)
        return;
    fprintf(stderr, "embed: %s\n", error.message);
    exit(1);
}

static void run_until(fs_sim *sim, int32_t ticks)
{
    while (fs_sim_ticks(sim) < ticks && fs_sim_step(sim)) {
        const fs_sim_event *event;
        for (size_t i = 0; (event = fs_sim_event_at(sim, i)); i++) {
            if (strcmp(fs_sim_event_type(event), "hit") == 0)
                printf("tick %d: %d takes %d\n", (int)fs_sim_event_tick(event),
                       (int)fs_sim_event_entity(event), (int)fs_sim_event_number(event, "damage"));
            else if (strcmp(fs_sim_event_type(event), "form_changed") == 0)
                printf("tick %d: %s\n", (int)fs_sim_event_tick(event),
                       fs_sim_event_text(event, "to"));
        }
    }
    int32_t id;
    for (size_t i = 0; (id = fs_sim_entity_at(sim, i)); i++)
        printf("%d: a %s with %d hp\n", (int)id, fs_sim_entity_text(sim, id, "form"),
               (int)fs_sim_entity_number(sim, id, "hp"));
    printf("checksum %016" PRIx64 "\n", fs_sim_checksum(sim));
}

static fs_sim *begin(const char *pack)
{
    const char *const settings[] = {"skills.lob.damage=19", NULL};
    fs_sim_rules *rules = fs_sim_rules_load(pack, settings, &error);
    require(rules != NULL);
    fs_sim_def def = fs_sim_def_default();
    def.rules = rules;
    def.seed = 7;
    def.rules_version = 1;
    fs_sim *sim = fs_sim_create(&def, &error);
    require(sim != NULL);
    fs_sim_rules_destroy(rules);

    const fs_sim_argument place[] = {{"x", NULL, 4000}, {"z", NULL, -3000}, {NULL, NULL, 0}};
    int32_t ann = fs_sim_spawn(sim, NULL, &error);
    int32_t bo = fs_sim_spawn(sim, place, &error);
    const fs_sim_argument form[] = {{"form", "wolf", 0}, {NULL, NULL, 0}};
    const fs_sim_argument lob[] = {{"skill", "lob", 0}, {"target", NULL, ann}, {NULL, NULL, 0}};
    require(ann && bo && fs_sim_queue(sim, "switch", ann, form, &error) &&
            fs_sim_queue(sim, "cast", bo, lob, &error));
    return sim;
}

static void save(const fs_sim *sim, const char *path)
{
    size_t size;
    void *saved = fs_sim_save(sim, &size, &error);
    FILE *file = fopen(path, "wb");
    require(saved && file && fwrite(saved, 1, size, file) == size && fclose(file) == 0);
    free(saved);
}

static fs_sim *restore(const char *path)
{
    static char saved[SAVED_BYTES_MAX];
    FILE *file = fopen(path, "rb");
    require(file != NULL);
    fs_sim *sim = fs_sim_restore(saved, fread(saved, 1, sizeof saved, file), &error);
    require(fclose(file) == 0 && sim);
    return sim;
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    fs_sim *sim = begin(argv[1]);
    run_until(sim, SAVED_AT_TICK);
    if (strcmp(argv[2], "save") == 0)
        save(sim, argv[3]);
    run_until(sim, LAST_TICK);
    fs_sim_destroy(sim);

    sim = restore(argv[3]);
    run_until(sim, LAST_TICK);
    fs_sim_destroy(sim);
    return 0;
}
