#include "replay/terms.h"

#include <assert.h>
#include <inttypes.h>

void fs_terms_note_start(fs_terms *terms, const fs_replay *replay)
{
    const fs_world *world = fs_replay_world(replay);
    if (!world)
        return;
    terms->is_known = true;
    terms->pack = fs_replay_report_of(replay)->pack;
    terms->revision = fs_replay_report_of(replay)->revision;
    terms->map = fs_label_of(world->def.map->row.name);
    terms->world = world->def;
}

static void note_director_command(fs_terms *terms, const fs_command *command)
{
    terms->director_commands[command->kind]++;
    if (command->kind != FS_COMMAND_SPAWN)
        return;
    const fs_layout *layout = fs_command_layout(FS_COMMAND_SPAWN);
    assert(layout->field_count <= FS_TERMS_SPAWN_ARGUMENTS_MAX);
    for (size_t i = 0; i < layout->field_count; i++)
        terms->spawn_arguments[i] += fs_field_is_given(&layout->fields[i], &command->as);
}

void fs_terms_note_tick(fs_terms *terms, const fs_replay_tick *tick)
{
    for (size_t i = 0; i < tick->command_count; i++)
        if (!tick->commands[i].by_player)
            note_director_command(terms, &tick->commands[i]);
    for (size_t i = 0; i < tick->events.count; i++) {
        const fs_event *event = &tick->events.items[i];
        if (event->type != FS_EVENT_RULES_CHANGED)
            continue;
        if (terms->reloads < FS_TERMS_RELOADED_MAX)
            terms->reloaded[terms->reloads] = fs_label_of(event->as.rules_changed.revision);
        terms->reloads++;
    }
}

static json_t *json_of_reloaded(const fs_terms *terms)
{
    json_t *hashes = json_array();
    for (int64_t i = 0; i < terms->reloads && i < FS_TERMS_RELOADED_MAX; i++)
        json_array_append_new(hashes, json_string(terms->reloaded[i].text));
    return hashes;
}

static void add_count(json_t *object, const char *name, int64_t count)
{
    if (count > 0)
        json_object_set_new(object, name, json_integer(count));
}

static json_t *json_of_director_commands(const fs_terms *terms)
{
    json_t *counts = json_object();
    for (fs_command_kind kind = 0; kind < FS_COMMAND_COUNT; kind++)
        add_count(counts, fs_command_layout(kind)->name, terms->director_commands[kind]);
    return counts;
}

static json_t *json_of_spawn_arguments(const fs_terms *terms)
{
    const fs_layout *layout = fs_command_layout(FS_COMMAND_SPAWN);
    json_t *counts = json_object();
    for (size_t i = 0; i < layout->field_count; i++)
        add_count(counts, layout->fields[i].name, terms->spawn_arguments[i]);
    return counts;
}

void fs_terms_add_to_json(const fs_terms *terms, json_t *object)
{
    if (!terms->is_known)
        return;
    const fs_world_def *world = &terms->world;
    json_object_set_new(object, "pack", fs_json_text(fs_text_of(terms->pack.text)));
    json_object_set_new(object, "revision", json_string(terms->revision.text));
    json_object_set_new(object, "reloads", json_integer(terms->reloads));
    json_object_set_new(object, "reloaded", json_of_reloaded(terms));
    json_object_set_new(object, "rules_version", json_integer(world->rules_version));
    json_object_set_new(object, "map", fs_json_text(fs_text_of(terms->map.text)));
    json_object_set_new(object, "seed", json_sprintf("%" PRIu64, world->seed));
    json_object_set_new(object, "tick_hz", json_integer(world->tick_hz));
    json_object_set_new(object, "limits",
                        json_pack("{s:i, s:i, s:i}", "entities", world->entities_max, "attacks",
                                  world->attacks_max, "rows", world->rows_max));
    json_object_set_new(object, "director_commands", json_of_director_commands(terms));
    json_object_set_new(object, "spawn_arguments", json_of_spawn_arguments(terms));
}
