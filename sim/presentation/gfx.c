#include "presentation/gfx.h"

#include "combat/bodies.h"
#include "combat/flights.h"
#include "presentation/sounds.h"
#include "space/movement.h"

/* Starts the event's gfx, and remembers enough to end it. With a full pool it is left out. */
static void begin(fs_world *world, int32_t owner, fs_gfx_event event, const fs_flight_note *flight)
{
    fs_lasting_gfx *gfx = event.path.size ? fs_storage_add(world, FS_GFX, owner) : NULL;
    if (!gfx)
        return;
    gfx->stage = event.stage;
    gfx->start_tick = world->counters.tick;
    gfx->ends_tick = event.ends_tick;
    gfx->attack = event.attack;
    gfx->flight = flight ? flight->flight.id : 0;
    gfx->flight_path = flight ? flight->skill->flight.path : FS_FLIGHT_NONE;
    gfx->target = event.target;
    gfx->to_x = event.to_x;
    gfx->to_z = event.to_z;
    gfx->speed_mm_per_s = event.speed_mm_per_s;
    gfx->height_mm = event.height_mm;
    gfx->x = event.x;
    gfx->z = event.z;
    gfx->scale_percent = event.scale_percent;
    gfx->on_weapon = event.on_weapon;
    gfx->hook = fs_label_of(event.hook);
    gfx->path = fs_phrase_of(event.path);
    event.instance = gfx->id;
    fs_emit(world, FS_EVENT_GFX, owner)->as.gfx = event;
}

static void end(fs_world *world, size_t index, fs_point place)
{
    fs_pool *pool = &world->pools[FS_GFX];
    const fs_lasting_gfx *gfx = fs_pool_row(pool, index);
    fs_text path = fs_storage_keep_text(world, gfx->path.text);
    fs_text hook = fs_storage_keep_text(world, gfx->hook.text);
    FS_EMIT(world, GFX, gfx, gfx->owner, .stage = FS_GFX_END, .path = path, .instance = gfx->id,
            .hook = hook, .x = place.x, .z = place.z, .scale_percent = gfx->scale_percent,
            .ends_tick = world->counters.tick, .on_weapon = gfx->on_weapon);
    fs_pool_remove_run(pool, index, 1);
}

/* Moves `index` on to the owner's next gfx, and gives that, or NULL. */
static const fs_lasting_gfx *next_of(const fs_world *world, int32_t owner, size_t *index)
{
    const fs_pool *pool = &world->pools[FS_GFX];
    *index = fs_pool_next_of(pool, owner, *index);
    return *index < pool->count ? fs_pool_row(pool, *index) : NULL;
}

void fs_gfx_end_due(fs_world *world)
{
    const fs_pool *pool = &world->pools[FS_GFX];
    for (size_t i = 0; i < pool->count;) {
        const fs_lasting_gfx *gfx = fs_pool_row(pool, i);
        if ((gfx->stage == FS_GFX_HIT || gfx->stage == FS_GFX_GROUND) &&
            gfx->ends_tick <= world->counters.tick)
            end(world, i, (fs_point){gfx->x, gfx->z});
        else
            i++;
    }
}

static void end_flight(fs_world *world, const fs_flight *flight)
{
    size_t i = 0;
    for (const fs_lasting_gfx *gfx; (gfx = next_of(world, flight->owner, &i));) {
        if (gfx->flight == flight->id)
            end(world, i, (fs_point){flight->x, flight->z});
        else
            i++;
    }
}

static void show_release(fs_world *world, const fs_flight_note *note, fs_gfx_event event)
{
    const fs_flight_rules *rules = &note->skill->flight;
    if (rules->path == FS_FLIGHT_NONE)
        return;
    event.stage = FS_GFX_FLY;
    event.path = note->skill->gfx.fly;
    event.hook = note->skill->gfx.fly_hook;
    event.ends_tick = world->counters.tick + fs_flight_ticks(world, rules, &note->flight);
    event.flight = fs_text_of(fs_flight_path_names[rules->path]);
    event.target = rules->homing ? note->target : 0;
    event.to_x = note->flight.to_x;
    event.to_z = note->flight.to_z;
    event.speed_mm_per_s = rules->speed_mm_per_s;
    event.height_mm = rules->path == FS_FLIGHT_PARABOLIC || rules->path == FS_FLIGHT_FALLING
                          ? rules->height_mm
                          : 0;
    begin(world, note->flight.owner, event, note);
}

/* 0 if the target has gone, or has stepped out of the way. */
static int32_t target_reached(const fs_world *world, const fs_flight_note *note)
{
    const fs_entity *target = note->target ? fs_world_entity(world, note->target) : NULL;
    fs_point place = {note->flight.x, note->flight.z};
    return target && fs_is_within(place, fs_position_of(target),
                                  world->def.rules->player.body_radius_mm)
               ? target->id
               : 0;
}

static void show_arrival(fs_world *world, const fs_flight_note *note, fs_gfx_event event)
{
    const fs_skill_gfx *gfx = &note->skill->gfx;
    int32_t caster = note->flight.owner;
    int32_t target = target_reached(world, note);
    fs_gfx_event hit = event;
    hit.stage = FS_GFX_HIT;
    hit.path = gfx->hit;
    hit.hook = target ? gfx->hit_hook : (fs_text){0};
    hit.target = target;
    hit.ends_tick = world->counters.tick + fs_world_ticks_of(world, gfx->hit_ms);
    begin(world, caster, hit, NULL);

    event.stage = FS_GFX_GROUND;
    event.path = gfx->ground;
    event.ends_tick = world->counters.tick + fs_world_ticks_of(world, gfx->ground_ms);
    begin(world, caster, event, NULL);
    fs_sounds_play(world, target ? target : caster, note->skill->sfx.hit, 0);
}

void fs_gfx_show_flight(fs_world *world, const fs_flight_note *note)
{
    fs_gfx_event event = {.x = note->flight.x,
                          .z = note->flight.z,
                          .scale_percent = note->skill->gfx.scale_percent,
                          .attack = note->flight.attack};
    if (note->moment == FS_FLIGHT_RELEASED) {
        show_release(world, note, event);
        return;
    }
    end_flight(world, &note->flight);
    if (note->moment == FS_FLIGHT_ARRIVED)
        show_arrival(world, note, event);
}

static bool fits_shape(const fs_state_gfx *wanted, const fs_entity *entity)
{
    return wanted->path.size && (wanted->shape_mask & 1 << (entity->shape >> 6));
}

static bool has_same_key(const fs_lasting_gfx *gfx, const fs_state_gfx *wanted)
{
    return gfx->on_weapon == wanted->on_weapon && fs_text_is(wanted->path, gfx->path.text) &&
           fs_text_is(wanted->hook, gfx->hook.text);
}

static bool is_unwanted_state(const fs_world *world, const fs_lasting_gfx *gfx)
{
    if (gfx->stage != FS_GFX_STATE)
        return false;
    const fs_entity *entity = fs_world_entity(world, gfx->owner);
    FS_EACH_OWNED (const fs_active_status, active, &world->pools[FS_STATUSES], gfx->owner)
        if (has_same_key(gfx, &active->status->gfx) && fits_shape(&active->status->gfx, entity))
            return false;
    return true;
}

static bool is_shown(const fs_world *world, int32_t owner, const fs_state_gfx *wanted)
{
    size_t i = 0;
    for (const fs_lasting_gfx *gfx; (gfx = next_of(world, owner, &i)); i++)
        if (gfx->stage == FS_GFX_STATE && has_same_key(gfx, wanted))
            return true;
    return false;
}

void fs_gfx_show_statuses(fs_world *world, int32_t entity_id)
{
    size_t i = 0;
    for (const fs_lasting_gfx *gfx; (gfx = next_of(world, entity_id, &i));) {
        if (is_unwanted_state(world, gfx))
            end(world, i, (fs_point){gfx->x, gfx->z});
        else
            i++;
    }
    const fs_entity *entity = fs_world_entity(world, entity_id);
    FS_EACH_OWNED (const fs_active_status, active, &world->pools[FS_STATUSES], entity_id) {
        const fs_state_gfx *wanted = &active->status->gfx;
        if (fits_shape(wanted, entity) && !is_shown(world, entity_id, wanted))
            begin(world, entity_id,
                  (fs_gfx_event){.stage = FS_GFX_STATE,
                                 .path = wanted->path,
                                 .hook = wanted->hook,
                                 .x = entity->x,
                                 .z = entity->z,
                                 .scale_percent = wanted->scale_percent,
                                 .on_weapon = wanted->on_weapon},
                  NULL);
    }
}
