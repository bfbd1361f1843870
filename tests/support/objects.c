#include "support/objects.h"

#include <stdarg.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "client/event_view.h"

static json_t *kept;
static fs_arena texts;

json_t *object_keep(json_t *value)
{
    if (!kept)
        kept = json_array();
    json_array_append_new(kept, value);
    return value;
}

static const char *shown(const json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    const char *copy = fs_text_copy(&texts, fs_text_of(text ? text : "nothing")).bytes;
    free(text);
    return copy;
}

static json_t *parse(const char *text, size_t size)
{
    json_error_t error;
    json_t *value = json_loadb(text, size, JSON_REJECT_DUPLICATES, &error);
    ck_assert_msg(value, "%s in: %.*s", error.text, (int)size, text);
    return object_keep(value);
}

json_t *object_parse(const char *pattern)
{
    char *text = (char *)fs_text_copy(&texts, fs_text_of(pattern)).bytes;
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return parse(text, strlen(text));
}

json_t *object_of_event(const fs_client_event *event)
{
    json_t *object = json_pack("{s:i, s:s, s:i}", "tick", event->tick, "type", event->type,
                               "entity", event->entity);
    for (size_t i = 0; i < event->field_count; i++) {
        const fs_view_field *field = &event->fields[i];
        json_t *value;
        if (field->kind == FS_VIEW_TEXT)
            value = json_stringn(field->text.size ? field->text.bytes : "", field->text.size);
        else if (field->kind == FS_VIEW_BOOL)
            value = json_boolean(field->number);
        else
            value = json_integer(field->number);
        json_object_set_new(object, field->name, value);
    }
    return object;
}

json_t *objects_of_lines(const char *text)
{
    json_t *list = object_keep(json_array());
    while (*text) {
        size_t size = strcspn(text, "\n");
        json_array_append(list, parse(text, size));
        text += size + (text[size] == '\n');
    }
    return list;
}

static bool is_like(const json_t *object, json_t *pattern)
{
    for (void *at = json_object_iter(pattern); at; at = json_object_iter_next(pattern, at))
        if (!json_equal(json_object_get(object, json_object_iter_key(at)),
                        json_object_iter_value(at)))
            return false;
    return true;
}

json_t *objects_like(const json_t *list, const char *pattern, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(text, sizeof text, pattern, arguments);
    va_end(arguments);
    json_t *wanted = object_parse(text);
    json_t *found = object_keep(json_array());
    for (size_t i = 0; i < json_array_size(list); i++)
        if (is_like(json_array_get(list, i), wanted))
            json_array_append(found, json_array_get(list, i));
    return found;
}

json_t *objects_only(const char *file, int line, const json_t *list)
{
    ck_assert_msg(json_array_size(list) == 1, "%s:%d: expected one, got %.3000s", file, line,
                  shown(list));
    return json_array_get(list, 0);
}

const char *objects_column(const json_t *list, const char *field)
{
    fs_buffer column = {0};
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *value = json_object_get(json_array_get(list, i), field);
        fs_buffer_print(&column, "%s%s", i ? " " : "",
                        json_is_string(value) ? json_string_value(value) : shown(value));
    }
    fs_text copy = fs_text_copy(&texts, (fs_text){(const char *)column.data, column.size});
    fs_buffer_free(&column);
    return copy.bytes;
}

int object_int(const json_t *object, const char *field)
{
    const json_t *value = json_object_get(object, field);
    if (!json_is_integer(value))
        ck_abort_msg("expected a number `%s` in %.3000s", field, shown(object));
    return (int)json_integer_value(value);
}

const char *object_text(const json_t *object, const char *field)
{
    const json_t *value = json_object_get(object, field);
    if (!json_is_string(value))
        ck_abort_msg("expected text `%s` in %.3000s", field, shown(object));
    return json_string_value(value);
}

void assert_same_objects(const json_t *actual, const json_t *expected)
{
    ck_assert_msg(json_array_size(expected) > 0, "there is nothing to compare");
    for (size_t i = 0; i < json_array_size(actual) || i < json_array_size(expected); i++)
        if (!json_equal(json_array_get(actual, i), json_array_get(expected, i)))
            ck_abort_msg("item %zu is %s; expected %s", i, shown(json_array_get(actual, i)),
                         shown(json_array_get(expected, i)));
}
