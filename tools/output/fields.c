#include "output/fields.h"

#include <inttypes.h>

#include "record/payloads.h"

enum { WRAP_COLUMNS = 72 };

static json_t *json_of_field(const fs_field *field, const void *value)
{
    if (field->type == FS_FIELD_INT)
        return json_integer(fs_field_number(field, value));
    if (field->type == FS_FIELD_BOOL)
        return json_boolean(fs_field_number(field, value));
    if (field->type == FS_FIELD_BITS)
        return json_string(fs_checksum_text_of(*(const uint64_t *)fs_field_in(field, value)).text);
    return fs_json_text(fs_field_text(field, value));
}

json_t *fs_fields_json(const fs_layout *layout, const void *value, bool only_given)
{
    json_t *object = json_object();
    for (const fs_field *field = layout->fields; field < layout->fields + layout->field_count;
         field++)
        if (!only_given || fs_field_is_given(field, value))
            json_object_set_new(object, field->name, json_of_field(field, value));
    return object;
}

bool fs_zero_is_telling(const char *field)
{
    static const char *const telling[] = {"x",  "z",      "vx",         "vz",     "facing",
                                          "hp", "damage", "energy",     "number", "channel",
                                          "by", "shape",  "weapon_type"};
    for (size_t i = 0; i < FS_COUNT(telling); i++)
        if (strcmp(field, telling[i]) == 0)
            return true;
    return false;
}

int fs_print_word(FILE *out, fs_text text)
{
    if (!memchr(text.bytes, ' ', text.size) && !memchr(text.bytes, '"', text.size))
        return fprintf(out, "%.*s", FS_TEXT_ARGS(text));
    json_t *quoted = fs_json_text(text);
    json_dumpf(quoted, out, JSON_ENCODE_ANY);
    json_decref(quoted);
    return (int)text.size + 2;
}

static bool means_none(const char *name, const json_t *value)
{
    if (json_is_integer(value))
        return json_integer_value(value) == 0 && !fs_zero_is_telling(name);
    return json_is_string(value) ? json_string_length(value) == 0 : json_is_false(value);
}

static int print_value(FILE *out, const json_t *value)
{
    if (json_is_string(value))
        return fs_print_word(out, fs_text_of(json_string_value(value)));
    if (json_is_integer(value))
        return fprintf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    return fprintf(out, "%s", json_is_true(value) ? "true" : "false");
}

void fs_fields_print(FILE *out, json_t *fields, fs_fields_style style)
{
    int width = WRAP_COLUMNS;
    for (void *at = json_object_iter(fields); at; at = json_object_iter_next(fields, at)) {
        const char *name = json_object_iter_key(at);
        const json_t *value = json_object_iter_value(at);
        if (style != FS_ALL_ON_ONE_LINE && means_none(name, value))
            continue;
        if (style == FS_BRIEF_BELOW && width >= WRAP_COLUMNS)
            width = fprintf(out, "\n ");
        width += fprintf(out, " %s=", name);
        width += print_value(out, value);
    }
    fputc('\n', out);
}

void fs_print_entity(FILE *out, const fs_world *world, int32_t id)
{
    const fs_entity *entity = world ? fs_world_entity(world, id) : NULL;
    if (id == 0)
        fputs("room", out);
    else
        fprintf(out, "entity %" PRId32, id);
    if (entity && entity->name.text[0])
        fprintf(out, " (%s)", entity->name.text);
}
