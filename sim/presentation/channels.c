#include "presentation/channels.h"

#include "world/emit.h"

static const fs_channel_clip *first_on(const fs_world *world, int32_t entity, int32_t channel)
{
    FS_EACH_OWNED (const fs_channel_clip, clip, &world->pools[FS_CLIPS], entity)
        if (clip->channel == channel)
            return clip;
    return NULL;
}

const fs_channel_clip *fs_channels_playing(const fs_world *world, int32_t entity, int32_t channel)
{
    return first_on(world, entity, channel);
}

bool fs_channels_is_due(const fs_world *world, const fs_channel_clip *clip)
{
    return clip->is_playing && clip->ticks > 0 &&
           clip->start_tick + clip->ticks <= world->counters.tick;
}

static void start(fs_world *world, const fs_channel_clip *row)
{
    fs_channel_clip *clip = fs_storage_revise(world, FS_CLIPS, row);
    if (!clip)
        return;
    clip->is_playing = true;
    clip->start_tick = world->counters.tick;
    fs_entity *entity = fs_undo_edit(world, fs_world_entity(world, clip->owner));
    entity->is_restyled = true;
    entity->clips_due_tick = 0;
    fs_text name = fs_storage_keep_text(world, clip->clip.text);
    fs_text action = fs_storage_keep_text(world, clip->action.text);
    FS_EMIT(world, ACTION, action, clip->owner, .channel = clip->channel, .clip = name,
            .action = action, .speed_percent = clip->speed_percent, .blend_ms = clip->blend_ms,
            .ends_tick = clip->ticks ? clip->start_tick + clip->ticks : 0, .looping = clip->looping,
            .no_fx = clip->no_fx);
}

static fs_channel_clip *add(fs_world *world, const fs_entity *entity, const fs_channel_clip *clip)
{
    fs_channel_clip *row = fs_storage_add(world, FS_CLIPS, entity->id);
    if (row) {
        int32_t id = row->id;
        *row = *clip;
        row->id = id;
        row->owner = entity->id;
    }
    return row;
}

/* Whether there was anything to remove. */
static bool clear(fs_world *world, int32_t entity, int32_t channel)
{
    bool had_any = false;
    for (const fs_channel_clip *clip; (clip = first_on(world, entity, channel)); had_any = true)
        fs_pool_remove(&world->pools[FS_CLIPS], clip);
    return had_any;
}

void fs_channels_play(fs_world *world, const fs_entity *entity, const fs_channel_clip *clip)
{
    fs_pool *clips = &world->pools[FS_CLIPS];
    clips->bookmark = fs_pool_first_of(clips, entity->id);
    clear(world, entity->id, clip->channel);
    fs_channel_clip *row = add(world, entity, clip);
    if (row)
        start(world, row);
}

/* False if there is nothing to play: matter has no body to rest, and a model may lack the clip. */
static bool rest(fs_world *world, const fs_entity *entity, int32_t channel)
{
    if (channel != FS_CHANNEL_LOWER || entity->matter || entity->overrides > 0)
        return false;
    fs_channel_clip resting = fs_actions_resting_clip(world, entity);
    if (!resting.clip.text[0])
        return false;
    fs_channels_play(world, entity, &resting);
    return true;
}

/* The resting clip, if that is all that the channel holds. */
static const fs_channel_clip *only_resting(const fs_world *world, const fs_entity *entity,
                                           int32_t channel)
{
    const fs_channel_clip *only = NULL;
    FS_EACH_OWNED (const fs_channel_clip, clip, &world->pools[FS_CLIPS], entity->id) {
        if (clip->channel != channel)
            continue;
        if (only)
            return NULL;
        only = clip;
    }
    return only && only->is_resting ? only : NULL;
}

static bool is_up_to_date(const fs_world *world, const fs_entity *entity,
                          const fs_channel_clip *resting)
{
    fs_channel_clip wanted = fs_actions_resting_clip(world, entity);
    return strcmp(resting->clip.text, wanted.clip.text) == 0 &&
           resting->looping == wanted.looping && resting->hides_weapon == wanted.hides_weapon;
}

/* Ends the playing clip. Clients know when it ends, so an emptied channel needs no event. */
static void move_on(fs_world *world, const fs_entity *entity, int32_t channel)
{
    fs_pool_remove(&world->pools[FS_CLIPS], first_on(world, entity->id, channel));
    const fs_channel_clip *next = first_on(world, entity->id, channel);
    if (next)
        start(world, next);
    else
        rest(world, entity, channel);
}

bool fs_channels_queue(fs_world *world, const fs_entity *entity, const fs_channel_clip *clip,
                       bool force_stop)
{
    const fs_channel_clip *resting = only_resting(world, entity, clip->channel);
    bool gives_way = force_stop || (resting && resting->looping);
    size_t count = 0;
    bool inherits_no_fx = false;
    FS_EACH_OWNED (const fs_channel_clip, other, &world->pools[FS_CLIPS], entity->id) {
        count += other->channel == clip->channel;
        inherits_no_fx |= other->channel == clip->channel && other->passes_no_fx_on;
    }
    fs_channel_clip *row = count < FS_CLIPS_PER_CHANNEL_MAX ? add(world, entity, clip) : NULL;
    if (!row)
        return false;
    row->no_fx |= inherits_no_fx;
    if (count == 0)
        start(world, row);
    else if (gives_way)
        move_on(world, entity, clip->channel);
    return true;
}

void fs_channels_stop(fs_world *world, const fs_entity *entity, int32_t channel)
{
    /* One tick may reset it twice, as when death ends a status's shape. */
    const fs_channel_clip *resting = only_resting(world, entity, channel);
    if (resting && resting->start_tick == world->counters.tick && entity->overrides == 0 &&
        is_up_to_date(world, entity, resting))
        return;
    bool had_any = clear(world, entity->id, channel);
    if (!rest(world, entity, channel) && had_any)
        FS_EMIT(world, ACTION, action, entity->id, .channel = channel,
                .blend_ms = world->def.rules->timeline.blend_ms);
}

void fs_channels_rest(fs_world *world, const fs_entity *entity)
{
    const fs_channel_clip *playing = first_on(world, entity->id, FS_CHANNEL_LOWER);
    if (entity->overrides == 0 &&
        !(playing && playing->is_resting && is_up_to_date(world, entity, playing)))
        fs_channels_stop(world, entity, FS_CHANNEL_LOWER);
}

void fs_channels_rename_loops(fs_world *world, const fs_entity *entity)
{
    const fs_channel_clip *lower = first_on(world, entity->id, FS_CHANNEL_LOWER);
    if (!lower || lower->is_resting)
        fs_channels_rest(world, entity);
    FS_EACH_OWNED (const fs_channel_clip, clip, &world->pools[FS_CLIPS], entity->id) {
        if (!clip->looping || clip->is_resting)
            continue;
        fs_channel_clip renamed =
            fs_actions_clip(world, entity, fs_text_of(clip->action.text), FS_ATTACK_SPEED_NORMAL);
        if (strcmp(renamed.clip.text, clip->clip.text) == 0)
            continue;
        fs_channel_clip *revised = fs_storage_revise(world, FS_CLIPS, clip);
        if (!revised)
            return;
        revised->clip = renamed.clip;
        if (revised->is_playing)
            start(world, revised);
    }
}

/* Gives a tick before which none of the clips that are left will be due. */
static int32_t end_due_clips(fs_world *world, const fs_entity *entity)
{
    const fs_pool *clips = &world->pools[FS_CLIPS];
    int32_t due_tick = INT32_MAX;
    for (size_t i = fs_pool_first_of(clips, entity->id);
         i < clips->count && fs_pool_owner_at(clips, i) == entity->id;) {
        const fs_channel_clip *clip = fs_pool_row(clips, i);
        if (fs_channels_is_due(world, clip)) {
            move_on(world, entity, clip->channel);
            due_tick = 0;
            continue;
        }
        if (clip->is_playing && clip->ticks > 0 && clip->start_tick + clip->ticks < due_tick)
            due_tick = clip->start_tick + clip->ticks;
        i++;
    }
    return due_tick;
}

void fs_channels_advance(fs_world *world)
{
    FS_EACH_ENTITY (fs_entity, entity, world)
        if (entity->clips_due_tick <= world->counters.tick)
            entity->clips_due_tick = end_due_clips(world, entity);
}
