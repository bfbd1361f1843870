/* How the parts of a step report what happened. */
#ifndef FS_WORLD_EMIT_H
#define FS_WORLD_EMIT_H

#include <assert.h>

#include "world/storage.h"

/* Adds an event, for the caller to fill in. */
static inline fs_event *fs_emit(fs_world *world, fs_event_type type, int32_t entity)
{
    bool has_room =
        fs_storage_has(world, FS_LACKS_EVENTS, world->event_count < world->event_capacity);
    fs_event *event = has_room ? &world->events[world->event_count++] : &world->overflow;
    event->type = type;
    event->entity = entity;
    event->row = NULL;
    return event;
}

#define FS_EMIT(world, constant, member, entity, ...)                                              \
    (fs_emit(world, FS_EVENT_##constant, entity)->as.member = (fs_##member##_event){__VA_ARGS__})

/* Gives the event that was emitted last its row. */
static inline void fs_emit_row(fs_world *world, const fs_row *row)
{
    if (!(world->shortages & UINT32_C(1) << FS_LACKS_EVENTS))
        world->events[world->event_count - 1].row = row;
}

static inline fs_rejected_event fs_rejection(const fs_command *command, fs_refusal reason)
{
    return (fs_rejected_event){.command = fs_text_of(fs_command_layout(command->kind)->name),
                               .reason = reason,
                               .seq = command->seq,
                               .by_director = !command->by_player};
}

/* What a check or a command gives: an fs_refusal, or this. */
enum { FS_ACCEPTED = -1 };
typedef int32_t fs_answer;

static inline void fs_reject(fs_world *world, const fs_command *command, fs_answer reason)
{
    fs_emit(world, FS_EVENT_REJECTED, command->entity)->as.rejected =
        fs_rejection(command, (fs_refusal)reason);
}

#endif
