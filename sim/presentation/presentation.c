#include "presentation/presentation.h"

#include "presentation/channels.h"
#include "presentation/cues.h"
#include "presentation/directions.h"
#include "presentation/gfx.h"
#include "presentation/reactions.h"
#include "presentation/weapons.h"

static bool changes_state_gfx(fs_event_type type)
{
    return type == FS_EVENT_STATUS_APPLIED || type == FS_EVENT_STATUS_ENDED ||
           type == FS_EVENT_SHAPE_CHANGED || type == FS_EVENT_DESPAWNED;
}

void fs_presentation_derive(fs_world *world, const fs_command *commands, size_t command_count)
{
    size_t gameplay_event_count = world->event_count;
    for (size_t i = 0; i < gameplay_event_count; i++) {
        const fs_event *event = &world->events[i];
        if (event->type == FS_EVENT_MOVED)
            continue;
        fs_entity *entity = fs_world_entity(world, event->entity);
        if (entity) {
            fs_cues_react(world, entity, event);
            fs_reactions_react(world, entity, event);
        }
        if (event->type == FS_EVENT_PICKED_UP)
            fs_reactions_pick_up(world, event->as.picked_up.by);
        if (changes_state_gfx(event->type))
            fs_gfx_show_statuses(world, event->entity);
    }
    for (size_t i = 0; i < world->note_count; i++)
        fs_gfx_show_flight(world, &world->notes[i]);
    for (size_t i = 0; i < command_count; i++)
        if (fs_is_direction(commands[i].kind))
            fs_directions_follow(world, &commands[i]);
    fs_channels_advance(world);
    fs_gfx_end_due(world);
    FS_EACH (fs_entity, entity, &world->pools[FS_ENTITIES])
        fs_weapons_show(world, entity);
}
