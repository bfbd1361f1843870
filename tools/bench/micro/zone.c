/* What whole rooms cost a core whose sockets and disk are free: reading, stepping, recording,
 * encoding and delivery. Usage: bench_zone [CASE [SECONDS]] */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/hash.h"
#include "core/clock.h"
#include "core/core.h"
#include "pack/load.h"
#include "pack/settings.h"
#include "wire/messages.h"

enum { TICK_HZ = 60, TICKS_BETWEEN_COMMANDS = 6, SETTINGS_MAX = 3 };

typedef struct bench_case {
    const char *name;
    const char *pack;
    int32_t clients;
    int32_t room_size;
    int32_t send_hz;
    int32_t warm_up_s;
    int32_t seconds;
    int32_t link_bytes_per_s; /* 0 for no limit. */
    bool follows_tenth;       /* It is ten times the case before. */
    const char *settings[SETTINGS_MAX];
} bench_case;

#define PLAYERS(spread) "maps.zone.spawn_points=[{x: 0, z: 0, spread_mm: " spread "}]"

static const bench_case cases[] = {
    {"arena-60", "arena", 256, 16, 60, 8, .seconds = 20},
    {"arena-20", "arena", 256, 16, 20, 8, .seconds = 20},
    {"zone-tenth", "zone", 200, 200, 20, 2, 50,
     .settings = {"maps.zone.bounds={min_x: -158114, min_z: -158114, max_x: 158114, max_z: 158114}",
                  "maps.zone.npc_spawns=[{npc: swarm, x: 0, z: 0, count: 1000, spread_mm: 156533}]",
                  PLAYERS("156533")}},
    {"zone", "zone", 2000, 2000, 20, 2, 5, .follows_tenth = true},
    /* Within 10 m by 10 m, where they also revive. */
    {"crowd", "zone", 2000, 2000, 20, 1, 3, .settings = {PLAYERS("5000")}},
    {"crowd-1-mbit", "zone", 2000, 2000, 20, 0, 3, 125000, .settings = {PLAYERS("5000")}},
};

typedef struct client {
    fs_connection *connection; /* NULL once it has been closed. */
    struct bench *bench;
    int64_t queued_bytes; /* On its link. */
    int32_t seq;
    bool is_welcomed;
    bool is_closed;
} client;

typedef struct tally {
    double receive_us;
    double tick_us;
    double worst_tick_us;
    uint64_t bytes;
    uint64_t writes;
} tally;

typedef struct bench {
    const bench_case *run;
    fs_core *core;
    client *clients;
    int32_t welcomed;
    int32_t ticks;
    uint64_t now_ns;
    uint64_t random;
    fs_buffer frames;
    tally spent;
} bench;

static double cpu_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* 0 where the C library does not say. */
static double heap_kib(void)
{
#ifdef __GLIBC__
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1024;
#else
    return 0;
#endif
}

static bool take_write(void *peer, fs_bytes bytes)
{
    client *self = peer;
    self->bench->welcomed += !self->is_welcomed;
    self->is_welcomed = true;
    self->bench->spent.bytes += bytes.size;
    self->bench->spent.writes++;
    if (self->bench->run->link_bytes_per_s > 0)
        self->queued_bytes += (int64_t)bytes.size;
    return self->queued_bytes == 0;
}

static void take_close(void *peer, const char *error_code)
{
    (void)error_code;
    ((client *)peer)->is_closed = true;
}

static void take_record(void *context, const fs_match_record *record)
{
    (void)context;
    (void)record;
}

static void take_commit(void *context)
{
    (void)context;
}

static fs_storage_progress report_progress(void *context)
{
    (void)context;
    return (fs_storage_progress){0};
}

static int32_t roll(bench *self, int32_t sides)
{
    return (int32_t)fs_random_below(&self->random, (uint32_t)sides);
}

/* The arena workload: of 20 commands, 16 are moves, 3 attacks and 1 a switch. */
static fs_command draw(bench *self)
{
    static const char *const forms[] = {"human", "wolf", "mist"};
    int32_t drawn = roll(self, 20);
    fs_command command = fs_command_of(drawn == 0   ? FS_COMMAND_SWITCH
                                       : drawn <= 3 ? FS_COMMAND_ATTACK
                                                    : FS_COMMAND_MOVE,
                                       0);
    if (drawn == 0)
        command.as.switch_form.form = fs_text_of(forms[roll(self, FS_COUNT(forms))]);
    else if (drawn <= 3)
        command.as.attack.facing = roll(self, FS_ANGLE_FULL);
    else
        command.as.move.dir = roll(self, FS_ANGLE_FULL);
    return command;
}

static void send_commands(bench *self)
{
    int32_t first = self->ticks % TICKS_BETWEEN_COMMANDS;
    self->frames.size = 0;
    for (int32_t i = first; i < self->run->clients; i += TICKS_BETWEEN_COMMANDS) {
        fs_command command = draw(self);
        command.seq = ++self->clients[i].seq;
        fs_message_write_command(&self->frames, &command, 0);
    }
    fs_bytes left = fs_buffer_bytes(&self->frames);
    double began_us = cpu_us();
    for (int32_t i = first; i < self->run->clients; i += TICKS_BETWEEN_COMMANDS) {
        size_t size = FS_FRAME_PREFIX_BYTES + fs_get_big_endian(left.data, FS_FRAME_PREFIX_BYTES);
        if (self->clients[i].connection)
            fs_core_receive(self->clients[i].connection, (fs_bytes){left.data, size});
        fs_bytes_skip(&left, size);
    }
    self->spent.receive_us += cpu_us() - began_us;
}

static void serve_links(bench *self)
{
    for (client *each = self->clients; each != self->clients + self->run->clients; each++) {
        if (each->connection && each->is_closed) {
            fs_core_disconnect(each->connection);
            each->connection = NULL;
        } else if (each->connection && each->queued_bytes > 0) {
            each->queued_bytes -= self->run->link_bytes_per_s / TICK_HZ;
            if (each->queued_bytes <= 0) {
                each->queued_bytes = 0;
                fs_core_drained(each->connection);
            }
        }
    }
}

static void run_tick(bench *self)
{
    double began_us = cpu_us();
    self->now_ns = fs_core_advance(self->core, (fs_core_time){.monotonic_ns = self->now_ns});
    double spent_us = cpu_us() - began_us;
    self->spent.tick_us += spent_us;
    if (spent_us > self->spent.worst_tick_us)
        self->spent.worst_tick_us = spent_us;
    self->ticks++;
    serve_links(self);
}

static void play(bench *self, int32_t seconds)
{
    self->spent = (tally){0};
    for (int32_t i = 0; i < seconds * TICK_HZ; i++) {
        send_commands(self);
        run_tick(self);
    }
}

static void join_all(bench *self)
{
    for (int32_t i = 0; i < self->run->clients; i++) {
        char room[16];
        snprintf(room, sizeof room, "r%" PRId32, i / self->run->room_size);
        fs_join_message join;
        fs_layout_mark_absent(fs_join_message_layout(), &join);
        join.protocol = FS_PROTOCOL_VERSION;
        join.room = fs_text_of(room);
        join.name = fs_text_of("player");
        self->frames.size = 0;
        fs_message_write(&self->frames, fs_join_message_layout(), &join);
        self->clients[i] = (client){fs_core_connect(self->core, &self->clients[i]), .bench = self};
        fs_core_receive(self->clients[i].connection, fs_buffer_bytes(&self->frames));
    }
    while (self->welcomed < self->run->clients)
        run_tick(self);
}

static fs_core *start_core(const bench_case *run)
{
    size_t count = 0;
    while (count < SETTINGS_MAX && run->settings[count])
        count++;
    fs_pack pack;
    fs_error error;
    if (!fs_pack_load(run->pack, &pack, &error) ||
        !fs_pack_apply_settings(&pack, run->settings, count, NULL, &error)) {
        fprintf(stderr, "%s: %s\n", run->name, error.message);
        exit(EXIT_FAILURE);
    }
    fs_core_def def = fs_core_def_default();
    def.host = (fs_core_host){.send = take_write,
                              .close = take_close,
                              .store = take_record,
                              .commit = take_commit,
                              .progress = report_progress};
    def.packs = &pack;
    def.pack_count = 1;
    def.send_hz = run->send_hz;
    /* The default would take gigabytes here. */
    def.limits.queue_bytes = 256 * 1024;
    fs_core *core = fs_core_create(&def, (fs_core_time){0});
    fs_revision_destroy(pack.revision);
    return core;
}

typedef struct cost {
    double tick_us;
    double kib;
} cost;

static cost measure(const bench_case *run, int32_t seconds)
{
    bench self = {.run = run,
                  .core = start_core(run),
                  .clients = fs_alloc((size_t)run->clients * sizeof(client))};
    double empty_kib = heap_kib();
    join_all(&self);
    double filling_s = (double)self.ticks / TICK_HZ;
    play(&self, run->warm_up_s);
    play(&self, seconds);

    double ticks = (double)seconds * TICK_HZ;
    double client_seconds = (double)seconds * run->clients;
    cost found = {(self.spent.receive_us + self.spent.tick_us) / ticks, heap_kib() - empty_kib};
    printf("%-13s %7" PRId32 " %7.1f %8.0f %8.0f %8.0f %9.1f %8.1f %9.0f %7.1f %7" PRIu64 "\n",
           run->name, run->clients, filling_s, self.spent.receive_us / ticks,
           self.spent.tick_us / ticks, self.spent.worst_tick_us,
           found.tick_us * ticks / client_seconds, found.kib / run->clients,
           (double)self.spent.bytes / client_seconds, (double)self.spent.writes / client_seconds,
           fs_core_stats_of(self.core).faults[FS_FAULT_SLOW_READER]);
    fs_core_stop(self.core);
    serve_links(&self);
    fs_core_destroy(self.core);
    fs_buffer_free(&self.frames);
    free(self.clients);
    return found;
}

int main(int argc, char **argv)
{
    int64_t seconds = 0;
    bool is_known = argc == 1;
    for (size_t i = 0; argc > 1 && i < FS_COUNT(cases); i++)
        is_known |= strcmp(argv[1], cases[i].name) == 0;
    if (!is_known || argc > 3 ||
        (argc == 3 &&
         (!fs_text_to_number(fs_text_of(argv[2]), &seconds) || seconds < 1 || seconds > 3600))) {
        fprintf(stderr, "Usage: bench_zone [CASE [SECONDS]]\nThe cases are");
        for (size_t i = 0; i < FS_COUNT(cases); i++)
            fprintf(stderr, " %s", cases[i].name);
        fprintf(stderr, "\n");
        return 2;
    }
    printf("                       filling  CPU us a tick              for each client, a second"
           "              slow\n"
           "case          clients       s  reading  ticking    worst    CPU us KiB held     bytes"
           "  writes readers\n");
    cost before = {0};
    for (size_t i = 0; i < FS_COUNT(cases); i++) {
        if (argc > 1 && strcmp(argv[1], cases[i].name) != 0)
            continue;
        cost found = measure(&cases[i], seconds ? (int32_t)seconds : cases[i].seconds);
        if (cases[i].follows_tenth && argc == 1)
            printf("  that is %.1f times the time of a tenth, and %.1f times the memory\n",
                   found.tick_us / before.tick_us, found.kib / before.kib);
        before = found;
    }
    return 0;
}
