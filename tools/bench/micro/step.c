/* What a step costs, with no sockets or records: an arena, a zone at two sizes, and a crowd.
 * Usage: bench_step [CASE [SECONDS]] */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/hash.h"
#include "pack/load.h"
#include "pack/settings.h"
#include "world/storage.h"

enum { TICK_HZ = 60, WARM_UP_S = 5, SETTINGS_MAX = 4, SEEN_TICKS_AGO = 6 };

typedef struct bench_case {
    const char *name;
    const char *pack;
    int32_t players;
    int32_t seconds;
    bool skips_presentation;
    bool casts;         /* A skill in place of one move in eight, and attacks that look back. */
    bool follows_tenth; /* It is ten times the case before. */
    const char *settings[SETTINGS_MAX];
} bench_case;

#define BOUNDS(half)                                                                               \
    "maps.zone.bounds={min_x: -" half ", min_z: -" half ", max_x: " half ", max_z: " half "}"
#define PLAYERS(spread) "maps.zone.spawn_points=[{x: 0, z: 0, spread_mm: " spread "}]"
#define NPCS(count, spread)                                                                        \
    "maps.zone.npc_spawns=[{npc: swarm, x: 0, z: 0, count: " count ", spread_mm: " spread "}]"
#define TENTH .settings = {BOUNDS("158114"), PLAYERS("156533"), NPCS("1000", "156533")}

static const bench_case cases[] = {
    {"arena", "arena", 16, .seconds = 2000},
    {"arena-verify", "arena", 16, 2000, .skips_presentation = true},
    {"zone-tenth", "zone", 200, 100, TENTH},
    {"zone", "zone", 2000, 10, .follows_tenth = true},
    {"zone-verify", "zone", 2000, 10, .skips_presentation = true},
    {"skills-tenth", "zone", 200, 100, .casts = true, TENTH},
    {"skills", "zone", 2000, 10, .casts = true, .follows_tenth = true},
    /* Within 10 m by 10 m, where they also revive. */
    {"crowd", "zone", 2000, 5, .settings = {PLAYERS("5000")}},
    {"crowd-with-npcs", "zone", 2000, 2, .settings = {PLAYERS("5000"), NPCS("10000", "5000")}},
};

/* One second's commands, drawn before the clock starts. */
typedef struct script {
    fs_command *commands;
    size_t capacity;
    size_t starts[TICK_HZ + 1];
    uint64_t random;
} script;

typedef struct cost {
    double tick_us;
    double kib;
} cost;

static int32_t roll(script *self, int32_t sides)
{
    return (int32_t)fs_random_below(&self->random, (uint32_t)sides);
}

static fs_command draw_cast(script *self, const fs_world *world, int32_t player)
{
    const fs_rules *rules = world->def.rules;
    const fs_skill *skill = &rules->skills.items[roll(self, (int32_t)rules->skills.count)];
    const fs_entity *caster = fs_world_entity(world, player);
    fs_command command = fs_command_of(FS_COMMAND_CAST, player);
    command.as.cast.skill = skill->row.name;
    int64_t nearest = INT64_MAX;
    FS_EACH (const fs_entity, other, &world->pools[FS_ENTITIES]) {
        int64_t distance =
            fs_distance_squared((fs_point){caster->x, caster->z}, (fs_point){other->x, other->z});
        if (other != caster && other->hp > 0 && distance < nearest) {
            nearest = distance;
            command.as.cast.target = other->id;
        }
    }
    return command;
}

/* The arena workload: of 20 commands, 16 are moves, 3 attacks and 1 a switch. */
static fs_command draw(script *self, const bench_case *run, const fs_world *world, int32_t player,
                       int32_t tick)
{
    int32_t drawn = roll(self, 20);
    fs_command command;
    if (drawn == 0) {
        const fs_form *forms = world->def.rules->forms.items;
        int32_t count = (int32_t)world->def.rules->forms.count;
        const fs_form *form = &forms[roll(self, count - 1)];
        command = fs_command_of(FS_COMMAND_SWITCH, player);
        command.as.switch_form.form =
            (form == fs_world_entity(world, player)->form ? &forms[count - 1] : form)->row.name;
    } else if (drawn <= 3) {
        command = fs_command_of(FS_COMMAND_ATTACK, player);
        command.as.attack.facing = roll(self, FS_ANGLE_FULL);
        command.as.attack.seen_tick =
            run->casts && tick > SEEN_TICKS_AGO ? tick - SEEN_TICKS_AGO : FS_ABSENT;
    } else if (drawn <= 5 && run->casts) {
        command = draw_cast(self, world, player);
    } else {
        command = fs_command_of(FS_COMMAND_MOVE, player);
        command.as.move.dir = roll(self, FS_ANGLE_FULL);
    }
    command.by_player = true;
    command.seq = tick;
    return command;
}

/* Each player sends ten commands a second, and they take turns. */
static void write_second(script *self, const bench_case *run, const fs_world *world)
{
    enum { TICKS_APART = TICK_HZ / 10 };
    size_t count = 0;
    for (int32_t i = 0; i < TICK_HZ; i++) {
        self->starts[i] = count;
        for (int32_t player = 1 + i % TICKS_APART; player <= run->players; player += TICKS_APART) {
            self->commands =
                fs_grow(self->commands, &self->capacity, count + 1, sizeof(fs_command));
            self->commands[count++] = draw(self, run, world, player, world->counters.tick + i);
        }
    }
    self->starts[TICK_HZ] = count;
}

static double cpu_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static double play_second(fs_world *world, const script *self, size_t *event_count)
{
    double began_us = cpu_us();
    for (size_t i = 0; i < TICK_HZ; i++)
        *event_count += fs_world_step(world, self->commands + self->starts[i],
                                      self->starts[i + 1] - self->starts[i])
                            .count;
    return cpu_us() - began_us;
}

/* Gives the time of tick 0, in which the map's NPCs appear too. */
static double spawn_players(fs_world *world, int32_t count)
{
    fs_command *spawns = fs_alloc((size_t)count * sizeof *spawns);
    for (int32_t i = 0; i < count; i++)
        spawns[i] = fs_command_of(FS_COMMAND_SPAWN, i + 1);
    double began_us = cpu_us();
    fs_world_step(world, spawns, (size_t)count);
    double spent_us = cpu_us() - began_us;
    free(spawns);
    return spent_us;
}

static fs_pack load(const bench_case *run)
{
    size_t count = 0;
    while (count < SETTINGS_MAX && run->settings[count])
        count++;
    fs_pack pack;
    fs_error error;
    if (fs_pack_load(run->pack, &pack, &error) &&
        fs_pack_apply_settings(&pack, run->settings, count, NULL, &error))
        return pack;
    fprintf(stderr, "%s: %s\n", run->name, error.message);
    exit(EXIT_FAILURE);
}

static cost measure(const bench_case *run, int32_t seconds)
{
    fs_pack pack = load(run);
    fs_world_def def = fs_world_def_default(&pack.revision->rules);
    def.tick_hz = TICK_HZ;
    def.skips_presentation = run->skips_presentation;
    fs_world *world = fs_world_create(&def);
    double first_tick_us = spawn_players(world, run->players);
    script commands = {0};
    double spent_us = 0;
    size_t event_count = 0;
    for (int32_t second = -WARM_UP_S; second < seconds; second++) {
        if (second == 0)
            spent_us = 0, event_count = 0;
        write_second(&commands, run, world);
        spent_us += play_second(world, &commands, &event_count);
    }
    size_t entities = world->pools[FS_ENTITIES].count;
    double ticks = (double)seconds * TICK_HZ;
    cost found = {spent_us / ticks, (double)fs_storage_bytes(world) / 1024};
    printf("%-16s %8zu %10.1f %9.0f %11.2f %8.0f %9.1f %7.0f  %016llx\n", run->name, entities,
           found.tick_us, found.tick_us * 1000 / (double)entities,
           found.tick_us * TICK_HZ / run->players, (double)event_count / ticks,
           first_tick_us / 1000, found.kib, (unsigned long long)world->counters.checksum);
    free(commands.commands);
    fs_world_destroy(world);
    fs_revision_destroy(pack.revision);
    return found;
}

static int refuse(void)
{
    fprintf(stderr, "Usage: bench_step [CASE [SECONDS]]\nSECONDS is 1 to 100000. CASE is one of:");
    for (size_t i = 0; i < FS_COUNT(cases); i++)
        fprintf(stderr, " %s", cases[i].name);
    fprintf(stderr, "\n");
    return 2;
}

int main(int argc, char **argv)
{
    const bench_case *only = NULL;
    for (size_t i = 0; argc > 1 && i < FS_COUNT(cases); i++)
        only = strcmp(argv[1], cases[i].name) == 0 ? &cases[i] : only;
    int64_t seconds = 0;
    if (argc > 3 || (argc > 1 && !only) ||
        (argc > 2 &&
         (!fs_text_to_number(fs_text_of(argv[2]), &seconds) || seconds < 1 || seconds > 100000)))
        return refuse();
    printf("%-16s %8s %10s %9s %11s %8s %9s %7s  %s\n", "case", "entities", "us/tick", "ns/entity",
           "us/player-s", "events", "tick 0 ms", "KiB", "checksum");
    cost before = {0};
    for (const bench_case *run = cases; run < cases + FS_COUNT(cases); run++) {
        if (only && run != only)
            continue;
        cost found = measure(run, seconds ? (int32_t)seconds : run->seconds);
        if (run->follows_tenth && !only)
            printf("  ten times the entities: %.1f times the time, %.1f times the memory\n",
                   found.tick_us / before.tick_us, found.kib / before.kib);
        before = found;
    }
    return EXIT_SUCCESS;
}
