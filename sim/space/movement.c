/* Positions here are "fine": in 1/tick_hz mm. A velocity in mm/s is then a whole step a tick, so
 * nothing is lost to rounding and a client can extrapolate exactly. */
#include "space/movement.h"

#include "combat/forms.h"
#include "combat/stances.h"
#include "combat/stats.h"
#include "space/angle.h"
#include "space/trails.h"
#include "world/emit.h"

typedef enum axis { X, Z } axis;

/* One axis of one tick's move. The body is a square to the walls, so it slides along them. */
typedef struct sweep {
    axis along;
    int64_t scale; /* Fine units to the millimetre. */
    int64_t radius;
    int64_t from;
    int64_t beside; /* The position on the other axis. */
    int64_t to;     /* Shortened by each obstacle. */
} sweep;

static int64_t low_edge(const fs_box *box, axis along, int64_t scale)
{
    return (along == X ? box->min_x : box->min_z) * scale;
}

static int64_t high_edge(const fs_box *box, axis along, int64_t scale)
{
    return (along == X ? box->max_x : box->max_z) * scale;
}

/* A body that starts too close, after a spawn or a switch, stays put rather than jumping back. */
static void stop_before(sweep *move, int64_t edge)
{
    if (move->to > move->from && move->to > edge - move->radius)
        move->to = edge - move->radius > move->from ? edge - move->radius : move->from;
    else if (move->to < move->from && move->to < edge + move->radius)
        move->to = edge + move->radius < move->from ? edge + move->radius : move->from;
}

/* A box that the body's centre is already in does not stop it, so nobody is trapped in a grate. */
static void stop_at_boxes(sweep *move, const fs_box *boxes, size_t count)
{
    axis other = move->along == X ? Z : X;
    for (size_t i = 0; i < count; i++) {
        const fs_box *box = &boxes[i];
        if (move->beside <= low_edge(box, other, move->scale) - move->radius ||
            move->beside >= high_edge(box, other, move->scale) + move->radius)
            continue;
        int64_t low = low_edge(box, move->along, move->scale);
        int64_t high = high_edge(box, move->along, move->scale);
        if (move->to > move->from && move->from <= low)
            stop_before(move, low);
        else if (move->to < move->from && move->from >= high)
            stop_before(move, high);
    }
}

/* Returns the new position, and zeroes `velocity` if something is in the way. */
static int64_t slide(const fs_world *world, const fs_entity *entity, axis along, int64_t from,
                     int64_t beside, int32_t *velocity)
{
    if (*velocity == 0)
        return from;
    const fs_map *map = world->def.map;
    int64_t scale = world->def.tick_hz;
    sweep move = {.along = along,
                  .scale = scale,
                  .radius = world->def.rules->player.body_radius_mm * scale,
                  .from = from,
                  .beside = beside,
                  .to = from + *velocity};
    stop_before(&move, *velocity > 0 ? high_edge(&map->bounds, along, scale)
                                     : low_edge(&map->bounds, along, scale));
    stop_at_boxes(&move, map->walls.items, map->walls.count);
    if (!entity->form->passes_grates)
        stop_at_boxes(&move, map->grates.items, map->grates.count);
    if (move.to != from + *velocity)
        *velocity = 0;
    return move.to;
}

/* To the nearest mm/s, and the same in both directions. `speed` is scaled by two percentages. */
static int32_t velocity_along(int64_t unit_component, int64_t speed)
{
    /* The speed takes up to 34 bits, so the component gives up two of its own. */
    const int64_t divisor = (int64_t)(FS_UNIT / 4) * 100 * 100;
    int64_t product = unit_component / 4 * speed;
    return (int32_t)((product + (product < 0 ? -divisor : divisor) / 2) / divisor);
}

void fs_split_fine(int64_t fine, int32_t scale, int32_t *whole, int32_t *remainder)
{
    int64_t floored = fine / scale - (fine % scale < 0);
    *whole = (int32_t)floored;
    *remainder = (int32_t)(fine - floored * scale);
}

/* Scaled by two percentages. */
static int64_t steered_speed(const fs_world *world, const fs_entity *entity)
{
    if (entity->move_percent == 0 || fs_check_can_move(entity) != FS_ACCEPTED)
        return 0;
    const fs_rules *rules = world->def.rules;
    return (int64_t)fs_full_speed(rules, entity) * entity->move_percent *
           fs_forms_speed_percent(entity);
}

/* One that cannot act keeps its `move`, as it would standing, and gets up once it can. */
static void stand_up_to_move(fs_world *world, fs_entity *entity)
{
    if (entity->stance != FS_STANCE_STAND && entity->move_percent > 0 &&
        fs_stance_speed_percent(world->def.rules, entity) == 0 &&
        fs_check_can_act(entity) == FS_ACCEPTED)
        fs_stances_stand(world, entity);
}

void fs_movement_advance(fs_world *world, fs_entity *entity)
{
    stand_up_to_move(world, entity);
    int32_t vx = entity->push_vx;
    int32_t vz = entity->push_vz;
    int64_t speed = entity->push_ticks > 0 ? 0 : steered_speed(world, entity);
    if (speed > 0) {
        fs_direction direction = fs_direction_of(entity->move_dir);
        vx = velocity_along(direction.x, speed);
        vz = velocity_along(direction.z, speed);
    }
    if (entity->push_ticks > 0 && --entity->push_ticks == 0)
        entity->push_vx = entity->push_vz = 0;
    if (vx == 0 && vz == 0 && entity->vx == 0 && entity->vz == 0)
        return;

    int32_t scale = world->def.tick_hz;
    int64_t from_x = (int64_t)entity->x * scale + entity->x_remainder;
    int64_t from_z = (int64_t)entity->z * scale + entity->z_remainder;
    int64_t to_x = slide(world, entity, X, from_x, from_z, &vx);
    int64_t to_z = slide(world, entity, Z, from_z, to_x, &vz);
    bool as_predicted =
        vx == entity->vx && vz == entity->vz && to_x == from_x + vx && to_z == from_z + vz;
    if (!as_predicted)
        fs_trails_note_change(world, entity);

    fs_split_fine(to_x, scale, &entity->x, &entity->x_remainder);
    fs_split_fine(to_z, scale, &entity->z, &entity->z_remainder);
    entity->vx = vx;
    entity->vz = vz;
    if (!as_predicted)
        FS_EMIT(world, MOVED, moved, entity->id, .x = entity->x, .z = entity->z, .vx = vx, .vz = vz,
                .x_remainder = entity->x_remainder, .z_remainder = entity->z_remainder);
}

int32_t fs_angle_towards(const fs_entity *entity, fs_point point)
{
    if (fs_is_same_point(point, fs_position_of(entity)))
        return entity->facing;
    return fs_angle_of((int64_t)point.x - entity->x, (int64_t)point.z - entity->z);
}

void fs_movement_push(const fs_world *world, fs_entity *entity, int32_t angle, int32_t distance_mm,
                      int32_t ms)
{
    const int64_t full = 100 * 100;
    entity->push_ticks = fs_world_ticks_of(world, ms);
    int64_t speed = full * distance_mm * world->def.tick_hz / entity->push_ticks;
    if (speed > full * FS_SPEED_MAX)
        speed = full * FS_SPEED_MAX;
    fs_direction direction = fs_direction_of(angle);
    entity->push_vx = velocity_along(direction.x, speed);
    entity->push_vz = velocity_along(direction.z, speed);
}

void fs_movement_steer(fs_world *world, fs_entity *entity, const fs_move_command *move)
{
    entity->move_dir = fs_given_or(move->dir, entity->move_dir);
    entity->move_percent = fs_given_or(move->speed_percent, 100);
    stand_up_to_move(world, entity);
}

void fs_movement_face(fs_world *world, fs_entity *entity, int32_t facing)
{
    if (facing == entity->facing)
        return;
    entity->facing = facing;
    FS_EMIT(world, FACED, faced, entity->id, .facing = facing);
}

void fs_movement_place(const fs_world *world, fs_entity *entity, fs_point point, int32_t facing)
{
    entity->placed_tick = world->counters.tick;
    entity->x = point.x;
    entity->z = point.z;
    entity->x_remainder = entity->z_remainder = 0;
    entity->vx = entity->vz = 0;
    entity->push_vx = entity->push_vz = entity->push_ticks = 0;
    entity->facing = facing;
}
