#include "presentation/reactions.h"

#include "combat/life.h"
#include "combat/stances.h"
#include "presentation/channels.h"
#include "presentation/sounds.h"

static void play(fs_world *world, const fs_entity *entity, const char *action)
{
    fs_channel_clip clip =
        fs_actions_clip(world, entity, fs_text_of(action), FS_ATTACK_SPEED_NORMAL);
    fs_channels_play(world, entity, &clip);
}

static void reset_channels(fs_world *world, const fs_entity *entity, bool spares_lower)
{
    for (int32_t channel = 0; channel <= FS_CHANNEL_MAX; channel++)
        if (channel != FS_CHANNEL_LOWER || !spares_lower)
            fs_channels_stop(world, entity, channel);
}

static void stop_if_showing(fs_world *world, const fs_entity *entity, int32_t attack)
{
    const fs_channel_clip *playing = fs_channels_playing(world, entity->id, FS_CHANNEL_UPPER);
    if (playing && playing->attack == attack)
        fs_channels_stop(world, entity, FS_CHANNEL_UPPER);
}

static void swing(fs_world *world, fs_entity *entity, int32_t attack)
{
    static const char *const cycle[] = {"attack_1", "attack_2", "attack_3", "attack_4"};
    fs_channel_clip clip = fs_actions_clip(world, entity, fs_text_of(cycle[entity->attack_cycle]),
                                           entity->latest_attack_speed);
    entity->attack_cycle = (entity->attack_cycle + 1) % (int32_t)FS_COUNT(cycle);
    clip.attack = attack;
    fs_channels_play(world, entity, &clip);
    if (!clip.no_fx)
        fs_sounds_swing(world, entity, clip.blend_ms);
}

static void on_skill_phase(fs_world *world, const fs_entity *entity, const fs_skill *skill,
                           const fs_skill_phase_event *event)
{
    if (event->phase == FS_SKILL_CANCELLED) {
        stop_if_showing(world, entity, event->attack);
        fs_sounds_stop(world, entity->id, skill->sfx.cast);
    }
    if (event->phase == FS_SKILL_CANCELLED || event->phase == FS_SKILL_DONE)
        return;
    fs_channel_clip clip = fs_actions_skill_clip(world, entity, skill, (fs_skill_phase)event->phase,
                                                 event->section, entity->latest_attack_speed);
    clip.ticks = event->ends_tick - world->counters.tick;
    clip.attack = event->attack;
    if (clip.clip.text[0] && clip.ticks > 0)
        fs_channels_play(world, entity, &clip);
    if (event->phase != FS_SKILL_LAND)
        fs_sounds_play(world, entity->id,
                       event->phase == FS_SKILL_CAST ? skill->sfx.cast : skill->sfx.launch, 0);
}

/* A clip for the change, if it has one. The resting clip follows by itself. */
static void on_stance(fs_world *world, const fs_entity *entity, const fs_stance_event *event)
{
    if (event->stance == FS_STANCE_JUMP)
        play(world, entity, "jump_start");
    else if (fs_is_flying(event->stance) != fs_is_flying(event->from))
        play(world, entity, fs_is_flying(event->stance) ? "takeoff" : "landon");
    else if (event->from == FS_STANCE_JUMP)
        play(world, entity, "jump_land");
    else
        fs_channels_stop(world, entity, FS_CHANNEL_LOWER);
}

static void react_alive(fs_world *world, fs_entity *entity, const fs_event *event)
{
    if (event->type == FS_EVENT_STANCE && entity->overrides == 0)
        on_stance(world, entity, &event->as.stance);
    else if (event->type == FS_EVENT_REVIVED && entity->overrides == 0)
        play(world, entity, "revive");
    else if (event->type == FS_EVENT_HIT &&
             !(event->as.hit.modifiers & (FS_HIT_PERIODIC | FS_HIT_IMMUNE)))
        play(world, entity, "wounded");
}

void fs_reactions_react(fs_world *world, fs_entity *entity, const fs_event *event)
{
    if (entity->matter)
        return;
    if (event->type == FS_EVENT_SPAWNED || event->type == FS_EVENT_DIED ||
        event->type == FS_EVENT_SHAPE_CHANGED)
        reset_channels(world, entity, event->type == FS_EVENT_DIED && entity->overrides > 0);
    else if (event->type == FS_EVENT_ATTACK_STARTED && event->as.attack_started.skill.size == 0)
        swing(world, entity, event->as.attack_started.attack);
    else if (event->type == FS_EVENT_ATTACK_FINISHED && event->as.attack_finished.cancelled)
        stop_if_showing(world, entity, event->as.attack_finished.attack);
    else if (event->type == FS_EVENT_SKILL_PHASE)
        on_skill_phase(world, entity, (const fs_skill *)event->row, &event->as.skill_phase);
    else if (fs_is_alive(entity))
        react_alive(world, entity, event);
}

void fs_reactions_pick_up(fs_world *world, int32_t taker_id)
{
    const fs_entity *taker = fs_living_entity(world, taker_id);
    if (taker && !fs_channels_playing(world, taker_id, FS_CHANNEL_UPPER))
        play(world, taker, "pickup_matter");
}
