#include "replay/counterparts.h"

#include <stdlib.h>

typedef struct fs_id_pair {
    int32_t recorded;
    int32_t second; /* 0 if its spawn was refused. */
} id_pair;

/* An id that no entity gets in practice, so that a command with it is refused. */
enum { NOBODY = FS_ID_MAX };

void fs_counterparts_free(fs_counterparts *counterparts)
{
    free(counterparts->pairs);
}

static void add_pair(fs_counterparts *self, int32_t recorded, int32_t second)
{
    self->pairs = fs_grow(self->pairs, &self->capacity, self->count + 1, sizeof(id_pair));
    self->pairs[self->count++] = (id_pair){recorded, second};
    self->has_shifted |= recorded != second;
}

static int compare_to_pair(const void *id, const void *pair)
{
    int32_t recorded = ((const id_pair *)pair)->recorded;
    return (*(const int32_t *)id > recorded) - (*(const int32_t *)id < recorded);
}

static int32_t second_id(const fs_counterparts *self, int32_t id)
{
    if (!self->has_shifted || id <= 0)
        return id;
    const id_pair *pair =
        self->count ? bsearch(&id, self->pairs, self->count, sizeof *pair, compare_to_pair) : NULL;
    return pair ? pair->second : NOBODY;
}

/* A player's is refused like any other command that only directors have. */
static bool is_spawn(const fs_command *command)
{
    return command->kind == FS_COMMAND_SPAWN && !command->by_player;
}

/* Each spawn has one answer, in the order of the commands, and those of the map come last. Takes
 * the events up to the next, and gives it; or NULL if it is a refusal, or there is none. */
static const fs_event *take_spawned(fs_events *events)
{
    while (events->count > 0) {
        const fs_event *event = events->items++;
        events->count--;
        if (event->type == FS_EVENT_SPAWNED)
            return event;
        if (event->type == FS_EVENT_REJECTED && event->as.rejected.by_director &&
            fs_text_is(event->as.rejected.command, "spawn"))
            break;
    }
    return NULL;
}

static void translate_ids(const fs_counterparts *self, fs_command *command)
{
    const fs_layout *layout = fs_command_layout(command->kind);
    command->entity = second_id(self, command->entity);
    for (size_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].is_entity) {
            int32_t *id = fs_field_at(&layout->fields[i], &command->as);
            *id = second_id(self, *id);
        }
    }
}

size_t fs_counterparts_translate(fs_counterparts *counterparts, const fs_replay_tick *recorded,
                                 const fs_world *second, fs_command *commands)
{
    fs_events answers = recorded->events;
    int32_t last_id = second->counters.last_entity_id;
    size_t count = 0;
    for (size_t i = 0; i < recorded->command_count; i++) {
        fs_command command = recorded->commands[i];
        if (is_spawn(&command)) {
            const fs_event *spawned = take_spawned(&answers);
            if (!spawned)
                continue;
            command.entity = last_id = spawned->entity > last_id ? spawned->entity : last_id + 1;
            add_pair(counterparts, spawned->entity, command.entity);
        } else {
            translate_ids(counterparts, &command);
        }
        commands[count++] = command;
    }
    return count;
}

/* Takes the events up to the next spawn of that row. If there is none, it takes nothing. */
static const fs_event *take_spawned_of(fs_events *events, fs_text row)
{
    for (fs_events rest = *events; rest.count > 0;) {
        const fs_event *spawned = take_spawned(&rest);
        if (spawned && fs_text_compare(spawned->as.spawned.row, row) == 0) {
            *events = rest;
            return spawned;
        }
    }
    return NULL;
}

/* The map's NPCs and matter are paired by their rows, in order. */
static void pair_inhabitants(fs_counterparts *self, fs_events recorded, fs_events second)
{
    fs_text exhausted_row = {0};
    while (recorded.count > 0) {
        const fs_event *original = take_spawned(&recorded);
        if (!original || fs_text_compare(original->as.spawned.row, exhausted_row) == 0)
            continue;
        const fs_event *other = take_spawned_of(&second, original->as.spawned.row);
        if (other)
            add_pair(self, original->entity, other->entity);
        else
            exhausted_row = original->as.spawned.row;
        self->has_shifted |= !other;
    }
    while (second.count > 0)
        self->has_shifted |= take_spawned(&second) != NULL;
}

static void forget_departed(fs_counterparts *self, const fs_world *second)
{
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++)
        if (fs_world_entity(second, self->pairs[i].second))
            self->pairs[kept++] = self->pairs[i];
    self->count = self->settled_count = kept;
}

void fs_counterparts_settle(fs_counterparts *counterparts, const fs_replay_tick *recorded,
                            const fs_world *second, fs_events second_events)
{
    for (size_t i = counterparts->settled_count; i < counterparts->count; i++) {
        if (!take_spawned(&second_events)) {
            counterparts->pairs[i].second = 0;
            counterparts->has_shifted = true;
        }
    }
    if (recorded->events.tick == 0) {
        fs_events answers = recorded->events;
        for (size_t i = 0; i < recorded->command_count; i++)
            if (is_spawn(&recorded->commands[i]))
                take_spawned(&answers);
        pair_inhabitants(counterparts, answers, second_events);
    }
    if (counterparts->count > counterparts->settled_count)
        forget_departed(counterparts, second);
}
