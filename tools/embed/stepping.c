/* Checks and queues commands, and runs them. */
#include <inttypes.h>

#include "base/numbers.h"
#include "embedded.h"
#include "record/payloads.h"

static bool has_ended(const fs_sim *sim)
{
    return sim->world->counters.has_ended || sim->world->counters.tick >= FS_TICK_MAX;
}

static bool set_argument(const fs_sim_argument *argument, fs_command *command, fs_error *error)
{
    const fs_layout *layout = fs_command_layout(command->kind);
    const fs_field *field = fs_layout_find(layout, fs_text_of(argument->name));
    if (!field) {
        fs_error_set(error, "unknown argument \"%.80s\"; it takes ", argument->name);
        fs_layout_append_names(layout, error);
        return false;
    }
    if (fs_field_is_given(field, &command->as))
        return fs_fail(error, "%s: given twice", field->name);
    return (argument->text
                ? fs_field_set_text(field, &command->as, fs_text_of(argument->text), error)
                : fs_field_set_number(field, &command->as, argument->number, error)) ||
           fs_fail_in(error, "%s: ", field->name);
}

static bool queue(fs_sim *sim, fs_command command, const fs_sim_argument *arguments,
                  fs_error *error)
{
    const fs_layout *layout = fs_command_layout(command.kind);
    for (const fs_sim_argument *next = arguments; next && next->name; next++)
        if (!set_argument(next, &command, error))
            return fs_fail_in(error, "%s: ", layout->name);
    if (!fs_layout_check_given(layout, &command.as, error))
        return fs_fail_in(error, "%s: ", layout->name);
    if (has_ended(sim))
        return fs_fail(error, "the match has ended");
    if (sim->command_count == FS_TICK_ITEMS_MAX)
        return fs_fail(error, "a tick holds at most %d commands", FS_TICK_ITEMS_MAX);

    fs_embed_copy_text(layout, &command.as, &sim->command_text);
    sim->commands =
        fs_grow(sim->commands, &sim->command_capacity, sim->command_count + 1, sizeof command);
    sim->commands[sim->command_count++] = command;
    return true;
}

/* The world refuses an id past its limit. */
static int32_t next_id(const fs_sim *sim)
{
    return fs_clamp(sim->last_claimed_id, sim->world->counters.last_entity_id, FS_ID_MAX) + 1;
}

int32_t fs_sim_spawn(fs_sim *sim, const fs_sim_argument *arguments, fs_sim_error *error)
{
    fs_error problem;
    int32_t id = next_id(sim);
    if (!queue(sim, fs_command_of(FS_COMMAND_SPAWN, id), arguments, &problem)) {
        fs_embed_report(&problem, error);
        return 0;
    }
    sim->last_claimed_id = id;
    return id;
}

static bool find_kind(const char *name, int32_t entity, fs_command_kind *kind, fs_error *error)
{
    if (!fs_command_kind_named(fs_text_of(name), kind)) {
        fs_error_set(error, "unknown command \"%.80s\"; expected one of ", name ? name : "");
        fs_command_append_names(error);
        return false;
    }
    if (*kind == FS_COMMAND_SPAWN)
        return fs_fail(error, "spawn: call fs_sim_spawn, which gives the entity's id");
    if (*kind == FS_COMMAND_RELOAD)
        return fs_fail(error, "reload: an embedded world keeps the rules that it began with");
    int32_t lowest = fs_command_layout(*kind)->works_on_room ? 0 : 1;
    return (entity >= lowest && entity <= FS_ID_MAX) ||
           fs_fail(error, "%s: expected an entity from %" PRId32 " to %d, got %" PRId32, name,
                   lowest, FS_ID_MAX, entity);
}

bool fs_sim_queue(fs_sim *sim, const char *command, int32_t entity,
                  const fs_sim_argument *arguments, fs_sim_error *error)
{
    fs_error problem;
    fs_command_kind kind;
    if (find_kind(command, entity, &kind, &problem) &&
        queue(sim, fs_command_of(kind, entity), arguments, &problem))
        return true;
    fs_embed_report(&problem, error);
    return false;
}

bool fs_sim_step(fs_sim *sim)
{
    sim->event_count = 0;
    fs_arena_free(&sim->event_text);
    if (has_ended(sim))
        return false;

    fs_events events = fs_world_step(sim->world, sim->commands, sim->command_count);
    sim->events = fs_grow(sim->events, &sim->event_capacity, events.count, sizeof *sim->events);
    for (; sim->event_count < events.count; sim->event_count++) {
        fs_sim_event *kept = &sim->events[sim->event_count];
        *kept = (fs_sim_event){events.tick, events.items[sim->event_count]};
        fs_embed_copy_text(fs_event_layout(kept->event.type), &kept->event.as, &sim->event_text);
    }
    sim->command_count = 0;
    fs_arena_free(&sim->command_text);
    return true;
}
