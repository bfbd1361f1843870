#include "replay/contrast.h"

#include <stdlib.h>

#include "output/differences.h"
#include "output/fields.h"

enum { LISTED_MAX = FS_REPORTED_DIFFERENCES_MAX };

/* A command or an event. */
typedef struct item {
    const fs_layout *layout;
    int32_t entity;
    const void *fields;
} item;

typedef struct sequence {
    const fs_replay_tick *tick;
    bool is_of_commands;
    size_t next;
} sequence;

/* The last two tell of what the commands or the state show better. */
static bool is_left_out(const fs_event *event)
{
    return fs_event_layout(event->type)->is_presentation || event->type == FS_EVENT_RULES_CHANGED ||
           (event->type == FS_EVENT_REJECTED && fs_text_is(event->as.rejected.command, "spawn"));
}

/* Its layout is NULL past the end. */
static item take(sequence *from)
{
    const fs_replay_tick *tick = from->tick;
    if (from->is_of_commands && from->next < tick->command_count) {
        const fs_command *command = &tick->commands[from->next++];
        return (item){fs_command_layout(command->kind), command->entity, &command->as};
    }
    while (!from->is_of_commands && from->next < tick->events.count) {
        const fs_event *event = &tick->events.items[from->next++];
        if (!is_left_out(event))
            return (item){fs_event_layout(event->type), event->entity, &event->as};
    }
    return (item){0};
}

static bool is_same_item(item a, item b)
{
    if (a.layout != b.layout || a.entity != b.entity)
        return false;
    for (size_t i = 0; a.layout && i < a.layout->field_count; i++) {
        const fs_field *field = &a.layout->fields[i];
        if (fs_field_is_text(field)
                ? fs_text_compare(fs_field_text(field, a.fields), fs_field_text(field, b.fields)) !=
                      0
                : fs_field_number(field, a.fields) != fs_field_number(field, b.fields))
            return false;
    }
    return true;
}

/* Gives the first two that differ. False if there are none. */
static bool find_mismatch(const fs_contrast *contrast, bool is_of_commands, item found[2])
{
    sequence a = {&contrast->ticks[0], is_of_commands, 0};
    sequence b = {&contrast->ticks[1], is_of_commands, 0};
    do {
        found[0] = take(&a);
        found[1] = take(&b);
        if (!is_same_item(found[0], found[1]))
            return true;
    } while (found[0].layout);
    return false;
}

bool fs_contrast_has_parted(const fs_contrast *contrast)
{
    item found[2];
    return contrast->worlds[0]->counters.checksum != contrast->worlds[1]->counters.checksum ||
           find_mismatch(contrast, true, found) || find_mismatch(contrast, false, found);
}

bool fs_contrast_is_visible(const fs_contrast *contrast)
{
    item found[2];
    return find_mismatch(contrast, false, found) ||
           fs_differences_find(contrast->worlds[0], contrast->worlds[1], FS_VISIBLE_FIELDS, NULL,
                               0) > 0;
}

static json_t *json_of_item(item shown, bool is_command)
{
    json_t *object = json_pack("{s:s, s:i}", is_command ? "command" : "type", shown.layout->name,
                               "entity", shown.entity);
    json_object_update_new(object, fs_fields_json(shown.layout, shown.fields, is_command));
    return object;
}

/* Adds to the count of such items, and returns it. */
static json_int_t add_to_count(json_t *counts, const json_t *counted, int change)
{
    char *key = json_dumps(counted, JSON_COMPACT);
    json_int_t count = json_integer_value(json_object_get(counts, key)) + change;
    json_object_set_new(counts, key, json_integer(count));
    free(key);
    return count;
}

static json_t *only_on_side(const fs_contrast *contrast, size_t side, bool is_of_commands)
{
    json_t *counts = json_object();
    json_t *listed = json_array();
    sequence other = {&contrast->ticks[1 - side], is_of_commands, 0};
    for (item next = take(&other); next.layout; next = take(&other)) {
        json_t *object = json_of_item(next, is_of_commands);
        add_to_count(counts, object, 1);
        json_decref(object);
    }
    sequence own = {&contrast->ticks[side], is_of_commands, 0};
    for (item next = take(&own); next.layout && json_array_size(listed) < LISTED_MAX;
         next = take(&own)) {
        json_t *object = json_of_item(next, is_of_commands);
        if (add_to_count(counts, object, -1) < 0)
            json_array_append(listed, object);
        json_decref(object);
    }
    json_decref(counts);
    return listed;
}

/* For each side, those that the other lacks; or if only their order differs, the first that is out
 * of place. */
static json_t *unmatched_items(const fs_contrast *contrast, bool is_of_commands)
{
    json_t *lists[] = {only_on_side(contrast, 0, is_of_commands),
                       only_on_side(contrast, 1, is_of_commands)};
    item found[2];
    if (json_array_size(lists[0]) + json_array_size(lists[1]) == 0 &&
        find_mismatch(contrast, is_of_commands, found) && found[0].layout && found[1].layout)
        for (size_t side = 0; side < 2; side++)
            json_array_append_new(lists[side], json_of_item(found[side], is_of_commands));
    return json_pack("{s:o, s:o}", contrast->sides[0], lists[0], contrast->sides[1], lists[1]);
}

static void print_items(const fs_contrast *contrast, bool is_of_commands, FILE *out)
{
    json_t *unmatched = unmatched_items(contrast, is_of_commands);
    const char *name_key = is_of_commands ? "command" : "type";
    for (size_t side = 0; side < 2; side++) {
        const json_t *list = json_object_get(unmatched, contrast->sides[side]);
        for (size_t i = 0; i < json_array_size(list); i++) {
            json_t *object = json_array_get(list, i);
            fprintf(out, "  %s %s: ", contrast->sides[side], is_of_commands ? "command" : "event");
            fs_print_entity(out, contrast->worlds[side],
                            (int32_t)json_integer_value(json_object_get(object, "entity")));
            fprintf(out, " %s", json_string_value(json_object_get(object, name_key)));
            json_object_del(object, "entity");
            json_object_del(object, name_key);
            fs_fields_print(out, object,
                            is_of_commands ? FS_ALL_ON_ONE_LINE : FS_BRIEF_ON_ONE_LINE);
        }
    }
    json_decref(unmatched);
}

static fs_difference_list find_differences(const fs_contrast *contrast, fs_compared compared,
                                           fs_difference listed[LISTED_MAX])
{
    const fs_world *const *worlds = contrast->worlds;
    return (fs_difference_list){
        .items = listed,
        .listed_max = LISTED_MAX,
        .count = fs_differences_find(worlds[0], worlds[1], compared, listed, LISTED_MAX),
        .sides = {contrast->sides[0], contrast->sides[1]},
        .names = worlds[0],
    };
}

void fs_contrast_print(const fs_contrast *contrast, fs_compared compared, FILE *out)
{
    fs_difference listed[LISTED_MAX];
    fs_difference_list differences = find_differences(contrast, compared, listed);
    print_items(contrast, true, out);
    print_items(contrast, false, out);
    fs_differences_print(&differences, out);
}

json_t *fs_contrast_json(const fs_contrast *contrast, fs_compared compared)
{
    fs_difference listed[LISTED_MAX];
    fs_difference_list differences = find_differences(contrast, compared, listed);
    return json_pack(
        "{s:i, s:o, s:o, s:o, s:I}", "tick", contrast->ticks[0].events.tick, "commands",
        unmatched_items(contrast, true), "events", unmatched_items(contrast, false), "differences",
        fs_differences_json(&differences), "difference_count", (json_int_t)differences.count);
}
