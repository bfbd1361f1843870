#include "output/reference.h"

#include <inttypes.h>

#include "base/name_map.h"
#include "wire/messages.h"
#include "wire/setup.h"

static const char *audience_note(fs_audience audience)
{
    return audience == FS_FOR_OWNER ? " Owner and directors only." : "";
}

static void print_expected(FILE *out, const fs_field *field)
{
    fs_error expected = {{0}};
    if (field->is_entity)
        fs_error_set(&expected, "an entity");
    else if (field->type == FS_FIELD_INT && !field->is_fraction)
        fs_error_set(&expected, "%" PRId32 " to %" PRId32, field->min, field->max);
    else
        fs_field_append_expected(field, &expected);
    fputs(expected.message, out);
}

/* For what is sent to the server: the values that each field takes. */
static void print_input(FILE *out, const fs_layout *layout)
{
    if (layout->field_count > 0)
        fputs("\n| field | takes | |\n|---|---|---|\n", out);
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        fprintf(out, "| `%s` | ", field->name);
        print_expected(out, field);
        fprintf(out, " | %s%s |\n", field->required ? "Required. " : "", field->doc);
    }
}

/* For what the server sends: how each field travels. */
static void print_output(FILE *out, const char *title, const fs_layout *layout)
{
    fprintf(out, "\n### %s`%s`\n\n%s%s\n", title, layout->name, layout->doc,
            audience_note(layout->audience));
    if (layout->field_count > 0)
        fputs("\n| field | kind | |\n|---|---|---|\n", out);
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        fprintf(out, "| `%s` | %s | %s%s", field->name, fs_setup_kind_of(field), field->doc,
                audience_note(field->audience));
        for (size_t c = 0; field->choices && field->choices[c]; c++)
            fprintf(out, "%s`%s`%s", c ? ", " : " One of ", field->choices[c],
                    field->choices[c + 1] ? "" : ".");
        fputs(" |\n", out);
    }
}

static void print_fallback(FILE *out, const fs_field *field)
{
    if (field->required)
        fputs("required", out);
    else if (field->type == FS_FIELD_INT)
        fprintf(out, "%" PRId32, field->fallback);
    else if (field->type == FS_FIELD_BOOL)
        fputs(field->fallback ? "true" : "false", out);
    else if (field->type == FS_FIELD_ENUM)
        fputs(field->choices[field->fallback], out);
    else if (field->fallback_text)
        fputs(field->fallback_text, out);
}

/* Each struct is printed once, after the first that holds it. */
static void print_rules(FILE *out, const fs_layout *layout, fs_name_map *printed)
{
    if (fs_name_map_find(printed, fs_text_of(layout->name)))
        return;
    fs_name_map_add(printed, fs_text_of(layout->name), printed);
    fprintf(out, "\n### %s\n\n| field | takes | if left out | |\n|---|---|---|---|\n",
            layout->name);
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        fprintf(out, "| `%s` | ", field->name);
        if (field->refers_to)
            fprintf(out, "a name in `%s`", field->refers_to);
        else if (field->type != FS_FIELD_GROUP)
            print_expected(out, field);
        if (field->nested)
            fprintf(out, "%s[%s](#%s)", field->type == FS_FIELD_GROUP ? "" : ": ",
                    field->nested()->name, field->nested()->name);
        fputs(" | ", out);
        print_fallback(out, field);
        fs_error safe = {{0}};
        fs_field_append_safe_ranges(field, &safe);
        fprintf(out, " | %s%s |\n", field->doc, safe.message);
    }
    for (size_t i = 0; i < layout->field_count; i++)
        if (layout->fields[i].nested)
            print_rules(out, layout->fields[i].nested(), printed);
}

static void print_commands(FILE *out)
{
    fputs("\n## Commands\n\nOn the wire, any command may also carry these.\n", out);
    print_input(out, fs_stamp_layout());
    for (fs_command_kind kind = 0; kind < FS_COMMAND_COUNT; kind++) {
        const fs_layout *layout = fs_command_layout(kind);
        fprintf(out, "\n### `%s`\n\n%s%s%s%s\n", layout->name, layout->doc,
                layout->director_only ? " Directors only." : "",
                layout->works_on_dead ? " It works on the dead." : "",
                layout->works_on_room ? " It works on the room." : "");
        print_input(out, layout);
    }
}

static void print_message(FILE *out, const fs_layout *layout)
{
    fprintf(out, "\n### `%s`\n\n%s\n", layout->name, layout->doc);
    print_input(out, layout);
}

static void print_messages(FILE *out)
{
    fputs("\n## Messages\n", out);
#define MESSAGE(op, ...) print_message(out, fs_##op##_message_layout());
#define FAULT(...)
#include "wire/messages.def"
    fputs("\n## Error codes\n\n| code | |\n|---|---|\n", out);
#define MESSAGE(...)
#define FAULT(constant, code, doc) fprintf(out, "| `%s` | %s |\n", #code, doc);
#include "wire/messages.def"
}

void fs_reference_print(FILE *out)
{
    fputs("# Reference\n\n"
          "`formshift reference` prints this page from the program's own tables. Lengths are\n"
          "millimetres, and angles are hundredths of a degree.\n\n"
          "[Commands](#commands) · [Events](#events) · [Snapshot rows](#snapshot-rows) ·\n"
          "[Messages](#messages) · [Error codes](#error-codes) · [Rule fields](#rule-fields)\n",
          out);
    print_commands(out);
    fputs("\n## Events\n\nEvery event also has `tick`, `type` and `entity`.\n", out);
    for (fs_event_type type = 0; type < FS_EVENT_COUNT; type++)
        print_output(out, "", fs_event_layout(type));
    fputs("\n## Snapshot rows\n\nA timer counts ticks from the snapshot's tick.\n", out);
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++)
        if (fs_pool_layout(kind)->audience != FS_FOR_NOBODY)
            print_output(out, "Row ", fs_pool_layout(kind));
    print_messages(out);
    fputs("\n## Rule fields\n\nA pack is one `rules`, and may also have `extends`.\n", out);
    fs_name_map printed = {0};
    print_rules(out, fs_rules_layout(), &printed);
    fs_name_map_free(&printed);
}
