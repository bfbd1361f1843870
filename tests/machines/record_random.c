/* Records seeded random matches into the working folder, for the extreme rules, tick rates and
 * commands that nobody would write into a scenario. */
#include <stdio.h>
#include <stdlib.h>

#include "sim/random_match.h"
#include "sim/random_pack.h"

enum { SEEDS = 40, TICKS = 400, RELOAD_EVERY_TICKS = 130, LAST_TICKS = 20 };

static void store(void *file, const fs_match_record *record)
{
    fs_buffer bytes = {0};
    fs_match_record_append(&bytes, record);
    fwrite(bytes.data, 1, bytes.size, file);
    fs_buffer_free(&bytes);
}

static void reload(fs_match *match, uint64_t pack_seed)
{
    fs_revision *next = random_pack((pack_recipe){.seed = pack_seed,
                                                  .looks_seed = pack_seed,
                                                  .tick_hz = fs_match_world(match)->def.tick_hz,
                                                  .wild_percent = 15});
    fs_match_reload(match, next);
    fs_revision_destroy(next);
}

static void record(uint64_t seed, FILE *file)
{
    random_match random = random_match_begin(seed);
    fs_match *match = fs_match_begin(&(fs_match_def){.world = random.world->def,
                                                     .revision = random.revision,
                                                     .room = fs_text_of("random"),
                                                     .pack = fs_text_of("random"),
                                                     .store = store,
                                                     .context = file});
    /* Commands are drawn for the world that is recorded. Drawing only reads it. */
    random_match drawn = random;
    drawn.world = (fs_world *)fs_match_world(match);
    for (int tick = 1; tick <= TICKS && !drawn.world->counters.has_ended; tick++) {
        if (tick == TICKS - LAST_TICKS)
            random_match_wind_up(&drawn);
        if (seed % 3 == 0 && tick % RELOAD_EVERY_TICKS == 0)
            reload(match, seed * 1000 + (uint64_t)tick);
        random_match_draw(&drawn);
        for (size_t i = 0; i < drawn.command_count; i++)
            fs_match_queue(match, &drawn.commands[i]);
        fs_match_step(match);
    }
    fs_match_finish(match);
    random_match_end(&random);
}

int main(void)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        char path[32];
        snprintf(path, sizeof path, "random-%d.fsr", seed);
        FILE *file = fopen(path, "wb");
        if (file)
            record((uint64_t)seed, file);
        if (!file || fclose(file) != 0) {
            perror(path);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
