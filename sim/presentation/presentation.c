#include "presentation/presentation.h"

#include "presentation/anchors.h"
#include "presentation/channels.h"
#include "presentation/cues.h"
#include "presentation/directions.h"
#include "presentation/flipbooks.h"
#include "presentation/gaits.h"
#include "presentation/gfx.h"
#include "presentation/locomotion.h"
#include "presentation/reactions.h"
#include "presentation/sounds.h"
#include "presentation/submeshes.h"
#include "presentation/weapons.h"
#include "world/undo.h"

static bool changes_state_gfx(fs_event_type type)
{
    return type == FS_EVENT_STATUS_APPLIED || type == FS_EVENT_STATUS_ENDED ||
           type == FS_EVENT_SHAPE_CHANGED || type == FS_EVENT_DESPAWNED;
}

static void react(fs_world *world, fs_entity *entity, const fs_event *event)
{
    entity->has_new_model |=
        event->type == FS_EVENT_SPAWNED || event->type == FS_EVENT_SHAPE_CHANGED;
    entity->is_restyled |= event->type == FS_EVENT_STANCE;
    fs_cues_react(world, entity, event);
    fs_locomotion_react(world, entity, event);
    fs_reactions_react(world, entity, event);
}

/* A change of gender or profession may have no event of its own, and still move the anchor. */
static void note_new_body(fs_world *world, const fs_command *command)
{
    fs_entity *entity = fs_undo_edit(world, fs_world_entity(world, command->entity));
    if (entity)
        entity->is_restyled = true;
}

/* Any model may have changed under its old name. */
static void note_new_rules(fs_world *world)
{
    FS_EACH_ENTITY (const fs_entity, entity, world) {
        fs_undo_edit(world, entity)->has_new_model = true;
        fs_channels_rename_loops(world, entity);
    }
}

static void show_tracks(fs_world *world, const fs_entity *entity)
{
    bool has_changed = entity->is_restyled || entity->has_new_model;
    if (has_changed)
        fs_playheads_attach(world, entity);
    else if (!entity->is_animated)
        return;
    fs_pool_seek(&world->pools[FS_HIDDEN_SUBMESHES], entity->id);
    fs_playheads heads = fs_playheads_of(world, entity);
    bool is_animated = fs_flipbooks_show(world, entity, &heads);
    is_animated |= fs_submeshes_show(world, entity, &heads);
    is_animated |= fs_anchors_show(world, entity, &heads);
    if (!has_changed && is_animated)
        return;
    fs_entity *edited = fs_undo_edit(world, entity);
    edited->is_animated = is_animated;
    edited->is_restyled = edited->has_new_model = false;
}

static void show_bodies(fs_world *world)
{
    world->pools[FS_CLIPS].bookmark = world->pools[FS_HIDDEN_SUBMESHES].bookmark = 0;
    FS_EACH_ENTITY (const fs_entity, entity, world) {
        fs_gait gait = entity->matter ? (fs_gait)entity->gait : fs_gait_of(world, entity);
        bool has_new_gait = gait != (fs_gait)entity->gait || entity->has_new_model;
        bool is_armed = entity->weapon || entity->fashion_weapon || entity->shown_weapon;
        if (!has_new_gait && !is_armed && !entity->is_restyled && !entity->is_animated)
            continue;
        fs_pool_seek(&world->pools[FS_CLIPS], entity->id);
        if (has_new_gait)
            fs_locomotion_show(world, fs_undo_edit(world, entity), gait);
        if (is_armed)
            fs_weapons_show(world, entity);
        show_tracks(world, entity);
    }
}

void fs_presentation_derive(fs_world *world, const fs_command *commands, size_t command_count)
{
    size_t gameplay_event_count = world->event_count;
    bool has_new_rules = false;
    for (size_t i = 0; i < gameplay_event_count; i++) {
        const fs_event *event = &world->events[i];
        if (event->type == FS_EVENT_MOVED)
            continue;
        fs_entity *entity = fs_undo_edit(world, fs_world_entity(world, event->entity));
        if (entity)
            react(world, entity, event);
        has_new_rules |= event->type == FS_EVENT_RULES_CHANGED;
        if (event->type == FS_EVENT_DESPAWNED)
            fs_sounds_end_loops(world, event->entity);
        if (event->type == FS_EVENT_PICKED_UP)
            fs_reactions_pick_up(world, event->as.picked_up.by);
        if (changes_state_gfx(event->type))
            fs_gfx_show_statuses(world, event->entity);
    }
    if (has_new_rules)
        note_new_rules(world);
    for (size_t i = 0; i < world->note_count; i++)
        fs_gfx_show_flight(world, &world->notes[i]);
    for (size_t i = 0; i < command_count; i++) {
        if (fs_is_direction(commands[i].kind))
            fs_directions_follow(world, &commands[i]);
        else if (commands[i].kind == FS_COMMAND_SET_MODEL)
            note_new_body(world, &commands[i]);
    }
    fs_channels_advance(world);
    fs_gfx_end_due(world);
    show_bodies(world);
}
