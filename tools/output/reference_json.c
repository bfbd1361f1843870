#include "output/reference_json.h"

#include "wire/messages.h"
#include "wire/setup.h"

static const char *const audience_names[] = {
    [FS_FOR_ALL] = "all", [FS_FOR_OWNER] = "owner", [FS_FOR_NOBODY] = "nobody"};

static const char *kind_of(const fs_field *field)
{
    if (field->is_fraction)
        return "fraction";
    if (!field->nested)
        return fs_setup_kind_of(field);
    if (field->type == FS_FIELD_GROUP)
        return "group";
    return field->type == FS_FIELD_LIST ? "list" : "table";
}

/* Numbers that only the server writes have no stated range. */
static void add_limits(json_t *described, const fs_field *field)
{
    if ((field->type == FS_FIELD_INT && (field->min || field->max)) || fs_field_is_list(field)) {
        json_object_set_new(described, "min", json_integer(field->min));
        json_object_set_new(described, "max", json_integer(field->is_fraction ? 1 : field->max));
    }
}

static json_t *describe_field(const fs_field *field)
{
    json_t *choices = field->choices ? json_array() : NULL;
    for (size_t i = 0; field->choices && field->choices[i]; i++)
        json_array_append_new(choices, json_string(field->choices[i]));
    json_t *described = json_pack(
        "{ss ss ss sb ss so* ss*}", "name", field->name, "doc", field->doc ? field->doc : "",
        "audience", audience_names[field->audience], "required", field->required, "kind",
        kind_of(field), "choices", choices, "of", field->nested ? field->nested()->name : NULL);
    add_limits(described, field);
    return described;
}

static json_t *describe(const fs_layout *layout)
{
    json_t *fields = json_array();
    for (size_t i = 0; i < layout->field_count; i++)
        json_array_append_new(fields, describe_field(&layout->fields[i]));
    return json_pack("{ss ss ss sb sb so}", "name", layout->name ? layout->name : "", "doc",
                     layout->doc ? layout->doc : "", "audience", audience_names[layout->audience],
                     "director_only", layout->director_only, "presentation",
                     layout->is_presentation, "fields", fields);
}

static json_t *describe_command(fs_command_kind kind)
{
    const fs_layout *layout = fs_command_layout(kind);
    json_t *described = describe(layout);
    json_object_update_new(described,
                           json_pack("{sb sb sb}", "works_on_dead", layout->works_on_dead,
                                     "works_on_room", layout->works_on_room, "needs_entity",
                                     !layout->works_on_room && kind != FS_COMMAND_SPAWN));
    return described;
}

/* Each struct is listed once, after the first that holds it. */
static void add_rules(json_t *list, const fs_layout *layout)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *name = json_object_get(json_array_get(list, i), "name");
        if (strcmp(json_string_value(name), layout->name) == 0)
            return;
    }
    json_array_append_new(list, describe(layout));
    for (size_t i = 0; i < layout->field_count; i++)
        if (layout->fields[i].nested)
            add_rules(list, layout->fields[i].nested());
}

static json_t *add_list(json_t *reference, const char *key)
{
    json_t *list = json_array();
    json_object_set_new(reference, key, list);
    return list;
}

json_t *fs_reference_json(void)
{
    json_t *reference = json_pack("{so}", "stamp", describe(fs_stamp_layout()));
    json_t *commands = add_list(reference, "commands");
    for (fs_command_kind kind = 0; kind < FS_COMMAND_COUNT; kind++)
        json_array_append_new(commands, describe_command(kind));
    json_t *events = add_list(reference, "events");
    for (fs_event_type type = 0; type < FS_EVENT_COUNT; type++)
        json_array_append_new(events, describe(fs_event_layout(type)));
    json_t *rows = add_list(reference, "rows");
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++)
        json_array_append_new(rows, describe(fs_pool_layout(kind)));

    json_t *messages = add_list(reference, "messages");
    json_t *errors = add_list(reference, "errors");
#define MESSAGE(op, ...) json_array_append_new(messages, describe(fs_##op##_message_layout()));
#define FAULT(constant, code, doc)                                                                 \
    json_array_append_new(errors, json_pack("{ss ss}", "code", #code, "doc", doc));
#include "wire/messages.def"

    add_rules(add_list(reference, "rules"), fs_rules_layout());
    return reference;
}
