#include "census.h"

#include <stdio.h>

void census_add_tick(census *self, const fs_replay_tick *tick)
{
    int obeyed[FS_COMMAND_COUNT] = {0};
    for (size_t i = 0; i < tick->command_count; i++)
        obeyed[tick->commands[i].kind]++;
    for (size_t i = 0; i < tick->events.count; i++) {
        const fs_event *event = &tick->events.items[i];
        fs_command_kind kind;
        self->has_emitted[event->type] = true;
        if (event->type == FS_EVENT_REJECTED &&
            fs_command_kind_named(event->as.rejected.command, &kind))
            obeyed[kind]--;
    }
    for (fs_command_kind kind = 0; kind < FS_COMMAND_COUNT; kind++)
        self->has_obeyed[kind] |= obeyed[kind] > 0;
}

void census_add_snapshot(census *self, const fs_world *world)
{
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++)
        self->has_saved[kind] |= world->pools[kind].count > 0;
}

static bool require(bool is_used, const char *lack, const fs_layout *layout)
{
    if (!is_used)
        fprintf(stderr, "No match %s `%s`.\n", lack, layout->name);
    return is_used;
}

bool census_is_complete(const census *self)
{
    bool is_complete = true;
    for (fs_command_kind kind = 0; kind < FS_COMMAND_COUNT; kind++)
        is_complete &=
            require(self->has_obeyed[kind], "obeys the command", fs_command_layout(kind));
    for (fs_event_type type = 0; type < FS_EVENT_COUNT; type++)
        if (fs_event_comes_from_steps(type))
            is_complete &=
                require(self->has_emitted[type], "gives the event", fs_event_layout(type));
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++)
        is_complete &=
            require(self->has_saved[kind], "has a snapshot with a row of", fs_pool_layout(kind));
    return is_complete;
}
