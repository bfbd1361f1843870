#include "combat/flights.h"

#include "combat/arrivals.h"
#include "combat/attacks.h"
#include "combat/stats.h"
#include "rules/clip_names.h"
#include "space/angle.h"
#include "space/movement.h"

static void note(fs_world *world, int moment, const fs_flight *flight, const fs_attack *attack)
{
    if (fs_storage_has(world, FS_LACKS_NOTES, world->note_count < world->note_capacity))
        world->notes[world->note_count++] =
            (fs_flight_note){moment, *flight, attack->skill, attack->target};
}

void fs_flights_prepare(fs_world *world, fs_attack *attack)
{
    for (int32_t section = 1; section <= fs_skill_section_count(attack->skill); section++) {
        fs_flight *flight = fs_storage_add(world, FS_FLIGHTS, attack->owner);
        if (!flight)
            return;
        flight->attack = attack->id;
        flight->section = section;
        attack->sections_left++;
    }
}

/* An attack takes all its flights as it starts, so they are together, in the order of attacks. */
static size_t first_of_attack(const fs_pool *flights, int32_t attack_id)
{
    const fs_flight *rows = flights->rows;
    size_t low = 0;
    for (size_t high = flights->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (rows[middle].attack < attack_id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* NULL past the attack's last. */
static fs_flight *flight_at(const fs_pool *flights, size_t index, int32_t attack_id)
{
    fs_flight *flight = (fs_flight *)flights->rows + index;
    return index < flights->count && flight->attack == attack_id ? flight : NULL;
}

void fs_flights_release(fs_world *world, const fs_entity *caster)
{
    const fs_pool *flights = &world->pools[FS_FLIGHTS];
    size_t i = first_of_attack(flights, caster->skill_attack);
    for (fs_flight *flight; (flight = flight_at(flights, i, caster->skill_attack)); i++) {
        if (flight->section != caster->skill_section)
            continue;
        const fs_attack *attack = fs_world_attack(world, flight->attack);
        fs_point goal =
            attack->aim == FS_AIM_NONE ? fs_position_of(caster) : (fs_point){attack->x, attack->z};
        bool falls = attack->skill->flight.path == FS_FLIGHT_FALLING;
        flight->is_released = true;
        flight->release_tick = world->counters.tick;
        flight->from_x = caster->x;
        flight->from_z = caster->z;
        flight->facing = fs_angle_towards(caster, goal);
        flight->to_x = goal.x;
        flight->to_z = goal.z;
        flight->x = falls ? goal.x : caster->x;
        flight->z = falls ? goal.z : caster->z;
        note(world, FS_FLIGHT_RELEASED, flight, attack);
    }
}

int32_t fs_flights_drop_unreleased(fs_world *world, int32_t attack_id)
{
    fs_pool *flights = &world->pools[FS_FLIGHTS];
    int32_t dropped = 0;
    size_t i = first_of_attack(flights, attack_id);
    for (const fs_flight *flight; (flight = flight_at(flights, i, attack_id));) {
        if (flight->is_released) {
            i++;
            continue;
        }
        fs_attack *attack = fs_world_attack(world, attack_id);
        attack->sections_left--;
        attack->was_cancelled = true;
        fs_pool_remove_run(flights, i, 1);
        dropped++;
    }
    return dropped;
}

static int32_t ticks_to_cover(const fs_world *world, int64_t distance_mm, int64_t speed_mm_per_s)
{
    return fs_clamp((distance_mm * world->def.tick_hz + speed_mm_per_s - 1) / speed_mm_per_s, 1,
                    FS_TIMER_MAX);
}

int32_t fs_flight_ticks(const fs_world *world, const fs_flight_rules *rules,
                        const fs_flight *flight)
{
    if (rules->path == FS_FLIGHT_NONE || rules->path == FS_FLIGHT_INSTANT)
        return 0;
    int64_t distance_mm = rules->path == FS_FLIGHT_FALLING
                              ? rules->height_mm
                              : fs_length_of((int64_t)flight->to_x - flight->from_x,
                                             (int64_t)flight->to_z - flight->from_z);
    return ticks_to_cover(world, distance_mm, rules->speed_mm_per_s);
}

static int64_t rounded_quotient(int64_t dividend, int64_t divisor)
{
    return (dividend + (dividend < 0 ? -divisor : divisor) / 2) / divisor;
}

static void place_at_goal(fs_flight *flight)
{
    flight->x = flight->to_x;
    flight->z = flight->to_z;
    flight->x_remainder = flight->z_remainder = 0;
}

/* One tick along the ground, in 1/tick_hz mm. True if that reaches the goal. */
static bool fly(const fs_world *world, fs_flight *flight, int64_t step)
{
    int32_t scale = world->def.tick_hz;
    int64_t x = (int64_t)flight->x * scale + flight->x_remainder;
    int64_t z = (int64_t)flight->z * scale + flight->z_remainder;
    int64_t dx = (int64_t)flight->to_x * scale - x;
    int64_t dz = (int64_t)flight->to_z * scale - z;
    /* A goal this far off is not reached in this tick, and only its direction matters. */
    while (dx > FS_UNIT || dx < -FS_UNIT || dz > FS_UNIT || dz < -FS_UNIT) {
        dx /= 2;
        dz /= 2;
    }
    int64_t distance = fs_length_of(dx, dz);
    /* Half a millimetre of slack, so that rounding along the way never costs a tick. */
    if (distance <= step + scale / 2) {
        place_at_goal(flight);
        return true;
    }
    fs_split_fine(x + rounded_quotient(dx * step, distance), scale, &flight->x,
                  &flight->x_remainder);
    fs_split_fine(z + rounded_quotient(dz * step, distance), scale, &flight->z,
                  &flight->z_remainder);
    return false;
}

static fs_flight_progress advance(const fs_world *world, fs_flight *flight, const fs_attack *attack,
                                  const fs_box **wall)
{
    const fs_flight_rules *rules = &attack->skill->flight;
    int32_t age = world->counters.tick - flight->release_tick;
    bool is_at_once = rules->path == FS_FLIGHT_NONE || rules->path == FS_FLIGHT_INSTANT;
    if (attack->aim == FS_AIM_UNIT && (rules->homing || is_at_once)) {
        flight->to_x = attack->x;
        flight->to_z = attack->z;
    }
    fs_flight before = *flight;
    bool has_arrived = is_at_once;
    if (rules->path == FS_FLIGHT_FALLING || is_at_once) {
        place_at_goal(flight);
        has_arrived = age >= fs_flight_ticks(world, rules, flight);
    } else if (age > 0) {
        has_arrived = fly(world, flight, rules->speed_mm_per_s);
    }
    if (rules->path != FS_FLIGHT_FALLING)
        *wall = fs_world_wall_between(world, (fs_point){before.x, before.z},
                                      (fs_point){flight->x, flight->z});
    if (*wall) {
        *flight = before;
        return FS_PROGRESS_WALLED;
    }
    if (has_arrived)
        return FS_PROGRESS_ARRIVED;
    return age >= fs_world_ticks_of(world, rules->max_ms) ? FS_PROGRESS_OUTRUN : FS_PROGRESS_FLYING;
}

void fs_flights_advance(fs_world *world)
{
    fs_pool *flights = &world->pools[FS_FLIGHTS];
    size_t kept = 0;
    FS_EACH (fs_flight, flight, flights) {
        fs_attack *attack = fs_world_attack(world, flight->attack);
        const fs_box *wall = NULL;
        fs_flight_progress made =
            flight->is_released ? advance(world, flight, attack, &wall) : FS_PROGRESS_FLYING;
        if (made == FS_PROGRESS_FLYING) {
            ((fs_flight *)flights->rows)[kept++] = *flight;
            continue;
        }
        attack->sections_left--;
        FS_OBSERVE(world, FLIGHT_END, .attack = attack, .flight = {flight, made, wall});
        note(world, made == FS_PROGRESS_ARRIVED ? FS_FLIGHT_ARRIVED : FS_FLIGHT_STOPPED, flight,
             attack);
        if (made == FS_PROGRESS_ARRIVED)
            fs_arrivals_arrive(world, attack, flight);
        else
            fs_arrivals_fall_short(
                world, attack, made == FS_PROGRESS_WALLED ? FS_MISS_BEHIND_WALL : FS_MISS_OUTRUN);
    }
    flights->count = kept;
}
