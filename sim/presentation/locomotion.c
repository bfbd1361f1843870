#include "presentation/locomotion.h"

#include "combat/life.h"
#include "combat/stats.h"
#include "presentation/channels.h"
#include "presentation/gaits.h"
#include "presentation/sounds.h"

static bool is_combat(const fs_event *event)
{
    if (event->type == FS_EVENT_HIT)
        return !(event->as.hit.modifiers & FS_HIT_PERIODIC);
    return event->type == FS_EVENT_ATTACK_STARTED || event->type == FS_EVENT_MISSED;
}

void fs_locomotion_react(const fs_world *world, fs_entity *entity, const fs_event *event)
{
    if (event->type == FS_EVENT_DIED) {
        entity->is_dancing = false;
        entity->combat_ends_tick = 0;
    } else if (fs_is_alive(entity) && is_combat(event)) {
        entity->combat_ends_tick =
            world->counters.tick + fs_world_ticks_of(world, world->def.rules->locomotion.combat_ms);
    }
}

fs_answer fs_locomotion_dance(fs_entity *entity, bool is_dancing)
{
    fs_answer answer = is_dancing ? fs_check_can_act(entity) : FS_ACCEPTED;
    if (answer == FS_ACCEPTED)
        entity->is_dancing = is_dancing;
    return answer;
}

fs_answer fs_locomotion_override(fs_world *world, fs_entity *entity, bool releases)
{
    if (!releases && entity->overrides == FS_OVERRIDES_MAX)
        return FS_REFUSED_FULL;
    if (!releases)
        entity->overrides++;
    else if (entity->overrides > 0 && --entity->overrides == 0)
        fs_channels_rest(world, entity);
    return FS_ACCEPTED;
}

/* A clip that ends by itself plays out, unless the body sets off and its feet would slide. */
static bool gives_way(const fs_world *world, const fs_channel_clip *clip, bool sets_off)
{
    if (!clip || clip->is_resting)
        return true;
    return clip->start_tick != world->counters.tick && (clip->ticks == 0 || sets_off);
}

void fs_locomotion_show(fs_world *world, fs_entity *entity, fs_gait gait)
{
    fs_gait before = (fs_gait)entity->gait;
    entity->gait = gait;
    bool is_moving = fs_gait_is_moving(gait);
    if (gait != before && gives_way(world, fs_channels_playing(world, entity->id, FS_CHANNEL_LOWER),
                                    is_moving && !fs_gait_is_moving(before)))
        fs_channels_rest(world, entity);
    fs_text sound = is_moving && entity->model ? entity->model->locomotion.run_sound : (fs_text){0};
    entity->run_sound = fs_sounds_loop(world, entity->id, entity->run_sound, sound);
}
