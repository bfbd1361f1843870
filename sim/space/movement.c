/* Positions here are "fine": in 1/tick_hz mm. A velocity in mm/s is then a whole step a tick, so
 * nothing is lost to rounding and a client can extrapolate exactly. */
#include "space/movement.h"

#include "combat/forms.h"
#include "combat/stances.h"
#include "combat/stats.h"
#include "space/angle.h"
#include "space/grid.h"
#include "space/trails.h"
#include "world/emit.h"

enum { OPEN_MM_MAX = 16000, ROUNDING_MM = 2 };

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
static void stop_at_boxes(sweep *move, fs_near_boxes near)
{
    axis other = move->along == X ? Z : X;
    for (size_t i = 0; i < near.count; i++) {
        const fs_box *box = fs_near_box(near, i);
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

/* What may be in the way of one tick's move. */
typedef struct surroundings {
    fs_near_boxes walls;
    fs_near_boxes grates;
} surroundings;

/* Returns the new position, and zeroes `velocity` if something is in the way. */
static int64_t slide(const fs_world *world, const surroundings *near, axis along, int64_t from,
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
    stop_at_boxes(&move, near->walls);
    stop_at_boxes(&move, near->grates);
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
static inline void stand_up_to_move(fs_world *world, fs_entity *entity)
{
    if (entity->stance != FS_STANCE_STAND && entity->move_percent > 0 &&
        fs_stance_speed_percent(world->def.rules, entity) == 0 &&
        fs_check_can_act(entity) == FS_ACCEPTED)
        fs_stances_stand(world, fs_undo_edit(world, entity));
}

static int32_t least(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

/* The least of `open_mm` and the distance to each box, along the axis on which that is greater. */
static int32_t narrow(int32_t open_mm, fs_near_boxes near, fs_point place)
{
    for (size_t i = 0; i < near.count; i++) {
        const fs_box *box = fs_near_box(near, i);
        open_mm = least(open_mm, -least(least(place.x - box->min_x, box->max_x - place.x),
                                        least(place.z - box->min_z, box->max_z - place.z)));
    }
    return open_mm;
}

static void find_open_ground(fs_entity *entity, const fs_box *bounds, const surroundings *near)
{
    fs_point place = fs_position_of(entity);
    int32_t open_mm = least(least(place.x - bounds->min_x, bounds->max_x - place.x),
                            least(place.z - bounds->min_z, bounds->max_z - place.z));
    open_mm = narrow(least(open_mm, OPEN_MM_MAX), near->walls, place);
    entity->open_mm = narrow(open_mm, near->grates, place);
    entity->open_x = place.x;
    entity->open_z = place.z;
}

static inline bool stays_on_open_ground(const fs_world *world, const fs_entity *entity,
                                        fs_point velocity)
{
    int64_t spare_mm =
        entity->open_mm - world->def.rules->player.body_radius_mm - ROUNDING_MM -
        fs_axis_distance(fs_position_of(entity), (fs_point){entity->open_x, entity->open_z});
    return fs_axis_distance((fs_point){0, 0}, velocity) < spare_mm * world->def.tick_hz;
}

/* Gives the step that it can take, and zeroes the velocity on an axis on which it is stopped. */
static fs_point collide(const fs_world *world, fs_entity *entity, fs_point *velocity)
{
    const fs_map *map = world->def.map;
    int32_t scale = world->def.tick_hz;
    fs_point place = fs_position_of(entity);
    int64_t reach_mm = world->def.rules->player.body_radius_mm + ROUNDING_MM +
                       fs_axis_distance((fs_point){0, 0}, *velocity) / scale;
    reach_mm = reach_mm > OPEN_MM_MAX ? reach_mm : OPEN_MM_MAX;
    surroundings near = {
        fs_boxes_near(&world->walls, map->walls.items, map->walls.count, place, reach_mm),
        fs_boxes_near(&world->grates, map->grates.items, map->grates.count, place, reach_mm)};
    find_open_ground(entity, &map->bounds, &near);
    if (entity->form->passes_grates)
        near.grates.count = 0;
    int64_t from_x = (int64_t)entity->x * scale + entity->x_remainder;
    int64_t from_z = (int64_t)entity->z * scale + entity->z_remainder;
    int64_t to_x = slide(world, &near, X, from_x, from_z, &velocity->x);
    int64_t to_z = slide(world, &near, Z, from_z, to_x, &velocity->z);
    return (fs_point){(int32_t)(to_x - from_x), (int32_t)(to_z - from_z)};
}

static inline void take_step(int32_t step, int32_t scale, int32_t *whole, int32_t *remainder)
{
    int32_t fine = *remainder + step;
    int32_t left = fine % scale;
    *whole += fine / scale - (left < 0);
    *remainder = left < 0 ? left + scale : left;
}

/* What its push or its steering asks for in this tick. */
static inline fs_point take_velocity(fs_world *world, fs_entity *entity)
{
    fs_point pushed = {entity->push_vx, entity->push_vz};
    if (entity->push_ticks > 0) {
        if (--fs_undo_edit(world, entity)->push_ticks == 0)
            entity->push_vx = entity->push_vz = 0;
        return pushed;
    }
    int64_t speed = steered_speed(world, entity);
    if (speed <= 0)
        return pushed;
    if (speed != entity->steered_speed || entity->move_dir != entity->steered_dir) {
        fs_direction direction = fs_direction_of(entity->move_dir);
        entity->steered_speed = speed;
        entity->steered_dir = entity->move_dir;
        entity->steered_vx = velocity_along(direction.x, speed);
        entity->steered_vz = velocity_along(direction.z, speed);
    }
    return (fs_point){entity->steered_vx, entity->steered_vz};
}

static inline void advance(fs_world *world, fs_entity *entity)
{
    stand_up_to_move(world, entity);
    fs_point velocity = take_velocity(world, entity);
    if ((velocity.x | velocity.z | entity->vx | entity->vz) == 0)
        return;
    fs_point step = stays_on_open_ground(world, entity, velocity)
                        ? velocity
                        : collide(world, entity, &velocity);
    bool as_predicted = fs_is_same_point(velocity, (fs_point){entity->vx, entity->vz}) &&
                        fs_is_same_point(step, velocity);
    if (!as_predicted)
        fs_trails_note_change(world, entity);

    take_step(step.x, world->def.tick_hz, &entity->x, &entity->x_remainder);
    take_step(step.z, world->def.tick_hz, &entity->z, &entity->z_remainder);
    entity->vx = velocity.x;
    entity->vz = velocity.z;
    fs_grid_follow(world, entity);
    if (!as_predicted)
        FS_EMIT(world, MOVED, moved, entity->id, .x = entity->x, .z = entity->z, .vx = entity->vx,
                .vz = entity->vz, .x_remainder = entity->x_remainder,
                .z_remainder = entity->z_remainder);
}

void fs_movement_advance_all(fs_world *world)
{
    FS_EACH_ENTITY (fs_entity, entity, world)
        advance(world, entity);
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

void fs_movement_place(fs_world *world, fs_entity *entity, fs_point point, int32_t facing)
{
    entity->placed_tick = world->counters.tick;
    entity->x = point.x;
    entity->z = point.z;
    entity->x_remainder = entity->z_remainder = 0;
    entity->vx = entity->vz = 0;
    entity->push_vx = entity->push_vz = entity->push_ticks = 0;
    entity->facing = facing;
    fs_grid_follow(world, entity);
}
