#include "presentation/actions.h"

#include <stdlib.h>

#include "combat/bodies.h"
#include "combat/stats.h"
#include "presentation/gaits.h"

typedef enum manner { ONCE, LOOPS, HOLDS } manner;

typedef struct action_type {
    const char *name;
    int32_t channel;
    manner manner;
} action_type;

/* Sorted by name. A row of `actions` that is not here plays once on the upper channel. */
static const action_type types[] = {
    {"attack_1", FS_CHANNEL_UPPER, ONCE},
    {"attack_2", FS_CHANNEL_UPPER, ONCE},
    {"attack_3", FS_CHANNEL_UPPER, ONCE},
    {"attack_4", FS_CHANNEL_UPPER, ONCE},
    {"attack_toss", FS_CHANNEL_UPPER, ONCE},
    {"booth", FS_CHANNEL_LOWER, LOOPS},
    {"chariot", FS_CHANNEL_LOWER, LOOPS},
    {"dance", FS_CHANNEL_LOWER, LOOPS},
    {"exp_angry", FS_CHANNEL_UPPER, ONCE},
    {"exp_dance", FS_CHANNEL_UPPER, ONCE},
    {"exp_fashionweapon", FS_CHANNEL_UPPER, ONCE},
    {"exp_laugh", FS_CHANNEL_UPPER, ONCE},
    {"exp_nod", FS_CHANNEL_UPPER, ONCE},
    {"exp_salute", FS_CHANNEL_UPPER, ONCE},
    {"exp_shakehead", FS_CHANNEL_UPPER, ONCE},
    {"exp_shrug", FS_CHANNEL_UPPER, ONCE},
    {"exp_victory", FS_CHANNEL_UPPER, ONCE},
    {"exp_wave", FS_CHANNEL_UPPER, ONCE},
    {"fightstand", FS_CHANNEL_LOWER, LOOPS},
    {"flysword", FS_CHANNEL_LOWER, LOOPS},
    {"grounddie", FS_CHANNEL_LOWER, HOLDS},
    {"jump_land", FS_CHANNEL_LOWER, ONCE},
    {"jump_loop", FS_CHANNEL_LOWER, LOOPS},
    {"jump_start", FS_CHANNEL_LOWER, ONCE},
    {"landon", FS_CHANNEL_LOWER, ONCE},
    {"pickup", FS_CHANNEL_UPPER, ONCE},
    {"pickup_matter", FS_CHANNEL_UPPER, ONCE},
    {"revive", FS_CHANNEL_LOWER, ONCE},
    {"ride", FS_CHANNEL_LOWER, LOOPS},
    {"run", FS_CHANNEL_LOWER, LOOPS},
    {"sit", FS_CHANNEL_LOWER, LOOPS},
    {"stand", FS_CHANNEL_LOWER, LOOPS},
    {"takeoff", FS_CHANNEL_LOWER, ONCE},
    {"using_target_item", FS_CHANNEL_UPPER, ONCE},
    {"walk", FS_CHANNEL_LOWER, LOOPS},
    {"wing", FS_CHANNEL_LOWER, LOOPS},
    {"wounded", FS_CHANNEL_WOUND, ONCE},
};

static int compare_name_to_type(const void *name, const void *type)
{
    return fs_text_compare(*(const fs_text *)name, fs_text_of(((const action_type *)type)->name));
}

static const action_type *type_named(fs_text name)
{
    return bsearch(&name, types, FS_COUNT(types), sizeof *types, compare_name_to_type);
}

bool fs_actions_exists(const fs_rules *rules, fs_text action)
{
    return type_named(action) || FS_FIND(rules->actions, action);
}

/* Names are copied without their hashes, which nothing unhashed needs. */
static fs_channel_clip clip_of(const fs_world *world, fs_text name, const fs_action *row,
                               int32_t attack_speed)
{
    fs_channel_clip clip = {.speed_percent = attack_speed * 100 / FS_ATTACK_SPEED_NORMAL,
                            .blend_ms = world->def.rules->timeline.blend_ms,
                            .no_fx = row && row->no_fx,
                            .hides_weapon = row && row->hides_weapon};
    if (name.size > 0)
        memcpy(clip.action.text, name.bytes, name.size);
    return clip;
}

fs_channel_clip fs_actions_clip(const fs_world *world, const fs_entity *entity, fs_text action,
                                int32_t attack_speed)
{
    const fs_rules *rules = world->def.rules;
    fs_phrase gait_clip;
    bool is_gait = fs_gaits_name_clip(rules, entity, &action, &gait_clip);
    const fs_action *row = FS_FIND(rules->actions, action);
    fs_channel_clip clip = clip_of(world, action, row, attack_speed);
    if (is_gait)
        clip.clip = gait_clip;
    else if (row)
        clip.clip = fs_clip_of_action(rules, row, fs_performer_of(entity));
    else
        memcpy(clip.clip.text, action.bytes, action.size);

    const action_type *type = type_named(action);
    clip.channel = type ? type->channel : FS_CHANNEL_UPPER;
    clip.looping = type && type->manner == LOOPS;
    if (!type || type->manner == ONCE) {
        int32_t ms = fs_clip_length_ms(rules, entity->model, fs_text_of(clip.clip.text),
                                       rules->timeline.clip_ms);
        clip.ticks = fs_clamp(fs_ticks_at_speed(world, ms, attack_speed), 1, FS_TIMER_MAX);
    }
    return clip;
}

fs_channel_clip fs_actions_resting_clip(const fs_world *world, const fs_entity *entity)
{
    fs_channel_clip clip =
        fs_actions_clip(world, entity, fs_gaits_action(world, entity), FS_ATTACK_SPEED_NORMAL);
    clip.is_resting = true;
    return clip;
}

fs_channel_clip fs_actions_skill_clip(const fs_world *world, const fs_entity *entity,
                                      const fs_skill *skill, fs_skill_phase phase, int32_t section,
                                      int32_t attack_speed)
{
    const fs_rules *rules = skill->row.rules;
    fs_performer performer = fs_performer_of(entity);
    int32_t speed = phase == FS_SKILL_CAST ? FS_ATTACK_SPEED_NORMAL : attack_speed;
    fs_channel_clip clip =
        clip_of(world, skill->action, FS_FIND(rules->actions, skill->action), speed);
    clip.channel = FS_CHANNEL_UPPER;
    clip.clip = fs_clip_of_skill(rules, skill, phase, section, performer);
    clip.ticks =
        fs_ticks_at_speed(world, fs_skill_phase_ms(rules, skill, phase, section, performer), speed);
    /* The land carries straight on from the launch. */
    if (phase == FS_SKILL_LAND)
        clip.blend_ms = 0;
    return clip;
}
