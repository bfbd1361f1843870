#include "plan.h"

#include <stdio.h>

#include "packs.h"
#include "run.h"
#include "support/jwt.h"

run_plan plan;

static void draw_room(planned_room *room, size_t number)
{
    snprintf(room->name, sizeof room->name, "r%c", (char)('1' + number));
    room->pack = (size_t)PICK(0, 0, 0, 1, 2, 2);
    const fs_rules *rules = &packs_at(room->pack, 0)->revision->rules;
    room->map = fs_label_of(rules->maps.items[roll(rules->maps.count)].row.name);
    room->is_live = chance(2);
    room->may_end = chance(3);
    room->may_remove = chance(3);
    room->is_noisy = chance(6);
}

static void draw_core(fs_core_def *core)
{
    *core = fs_core_def_default();
    core->tick_hz = chance(8) ? between(FS_CORE_TICK_HZ_MIN, FS_CORE_TICK_HZ_MAX)
                              : PICK(10, 10, 15, 20, 30, 60);
    core->send_hz = chance(2) ? 0 : between(2, core->tick_hz);
    core->slices = PICK(1, 1, 2, FS_CORE_SLICES_MAX);
    core->hold_s = PICK(0, 2, 5, 10, 10, 30);
    core->secrets.current = (fs_bytes){(const uint8_t *)JWT_SECRET, sizeof JWT_SECRET - 1};
    core->is_open = chance(2);
    roll_bytes(core->token_key, sizeof core->token_key);
}

/* Unless it is cramped, a client that behaves stays within all of them. */
static void draw_limits(fs_limits *limits)
{
    limits->frame_bytes = PICK(4096, limits->frame_bytes);
    limits->frame_depth = PICK(4, limits->frame_depth);
    limits->commands_per_s = PICK(60, limits->commands_per_s);
    limits->join_s = PICK(2, limits->join_s);
    limits->queue_bytes = PICK(32 * 1024, 32 * 1024, limits->queue_bytes);
    limits->lateness_ms = PICK(5, limits->lateness_ms);
    if (!plan.is_cramped)
        return;
    limits->room_size = between(1, 5);
    limits->rooms = between(1, ROOMS_MAX);
    limits->connections = between(3, CLIENTS_MAX);
}

void plan_draw(void)
{
    plan = (run_plan){.is_cramped = chance(5)};
    draw_core(&plan.core);
    draw_limits(&plan.core.limits);
    /* Fast rooms cost more, so they get less time. */
    plan.length_ns = ms_between(10000, plan.core.tick_hz > 30 ? 20000 : 50000);
    plan.client_count = (size_t)between(2, CLIENTS_MAX);
    plan.room_count = (size_t)between(1, ROOMS_MAX);
    for (size_t i = 0; i < plan.room_count; i++)
        draw_room(&plan.rooms[i], i);
    plan.core_count = PICK(1, 1, 2, CORES_MAX);
    plan.move_ms_max = PICK(0, 20, 600);
    plan.rude_percent = PICK(0, 20, 50);
    plan.latency_ms_max = PICK(0, 20, 150);
    plan.disk_lag_ms_max = PICK(0, 30, 1500);
    plan.disk_queue_bytes_max = (size_t)PICK(8 * 1024, INT32_MAX, INT32_MAX);
    narrate("%d cores of %d slices; %d Hz, sent at %d; a hold of %d s; %zu clients in %zu rooms%s",
            plan.core_count, plan.core.slices, plan.core.tick_hz, plan.core.send_hz,
            plan.core.hold_s, plan.client_count, plan.room_count,
            plan.is_cramped ? "; cramped" : "");
}
