#include "client/dictionary.h"

#include <stdlib.h>

#include "wire/string_table.h"

typedef struct wire_field {
    const char *name;
    bool is_name; /* A number in it is an index into the strings. */
    fs_view_kind kind;
} wire_field;

struct fs_wire_layout {
    const char *name;
    wire_field *fields;
    size_t field_count;
};

void fs_dictionary_free(fs_dictionary *dictionary)
{
    free(dictionary->strings);
    fs_arena_free(&dictionary->arena);
    *dictionary = (fs_dictionary){0};
}

static bool is_array_of_at_least(const msgpack_object *object, uint32_t count)
{
    return object && object->type == MSGPACK_OBJECT_ARRAY && object->via.array.size >= count;
}

/* The bytes are NULL unless the object is clean text. */
static fs_text keep_text(fs_dictionary *dictionary, const msgpack_object *object)
{
    fs_text text;
    if (!fs_object_text(object, &text) || !fs_text_is_clean(text))
        return (fs_text){0};
    return fs_text_copy(&dictionary->arena, text);
}

static fs_view_kind view_kind_of(fs_text kind)
{
    if (fs_text_is(kind, "name") || fs_text_is(kind, "text"))
        return FS_VIEW_TEXT;
    return fs_text_is(kind, "bool") ? FS_VIEW_BOOL : FS_VIEW_NUMBER;
}

static bool read_layout(fs_dictionary *dictionary, const msgpack_object *sent,
                        struct fs_wire_layout *layout)
{
    if (!is_array_of_at_least(sent, 1))
        return false;
    layout->name = keep_text(dictionary, &sent->via.array.ptr[0]).bytes;
    layout->field_count = sent->via.array.size - 1;
    if (layout->field_count > FS_VIEW_FIELDS_MAX)
        layout->field_count = FS_VIEW_FIELDS_MAX;
    layout->fields = fs_arena_alloc(&dictionary->arena, layout->field_count * sizeof(wire_field));
    for (size_t i = 0; i < layout->field_count; i++) {
        const msgpack_object *pair = &sent->via.array.ptr[1 + i];
        fs_text kind;
        if (!is_array_of_at_least(pair, 2) || !fs_object_text(&pair->via.array.ptr[1], &kind))
            return false;
        layout->fields[i] = (wire_field){keep_text(dictionary, &pair->via.array.ptr[0]).bytes,
                                         fs_text_is(kind, "name"), view_kind_of(kind)};
        if (!layout->fields[i].name)
            return false;
    }
    return layout->name != NULL;
}

static bool read_layouts(fs_dictionary *dictionary, const msgpack_object *sent,
                         fs_wire_layouts *layouts)
{
    if (!is_array_of_at_least(sent, 0) || layouts->items)
        return false;
    size_t count = sent->via.array.size;
    layouts->items = fs_arena_alloc(&dictionary->arena, count * sizeof *layouts->items);
    for (; layouts->count < count; layouts->count++)
        if (!read_layout(dictionary, &sent->via.array.ptr[layouts->count],
                         &layouts->items[layouts->count]))
            return false;
    return true;
}

bool fs_dictionary_read_layouts(fs_dictionary *dictionary, const msgpack_object *message)
{
    return read_layouts(dictionary, fs_object_get(message, "events"), &dictionary->events) &&
           read_layouts(dictionary, fs_object_get(message, "rows"), &dictionary->rows);
}

bool fs_dictionary_read_strings(fs_dictionary *dictionary, int32_t first,
                                msgpack_object_array strings)
{
    size_t total = dictionary->string_count + strings.size;
    if ((size_t)first != dictionary->string_count || total > FS_STRING_TABLE_MAX)
        return false;
    dictionary->strings =
        fs_grow(dictionary->strings, &dictionary->string_capacity, total, sizeof(fs_text));
    for (uint32_t i = 0; i < strings.size; i++) {
        fs_text text = keep_text(dictionary, &strings.ptr[i]);
        if (!text.bytes)
            return false;
        dictionary->strings[dictionary->string_count++] = text;
    }
    return true;
}

/* Adds the field to the view, unless it is nil or of a type that this client does not know. */
static bool decode_field(const fs_dictionary *dictionary, const wire_field *field,
                         const msgpack_object *value, fs_decoded_event *event)
{
    fs_view_field shown = {.name = field->name, .kind = FS_VIEW_NUMBER};
    if (value->type == MSGPACK_OBJECT_BOOLEAN) {
        shown.kind = FS_VIEW_BOOL;
        shown.number = value->via.boolean;
    } else if (fs_object_text(value, &shown.text)) {
        if (!fs_text_is_clean(shown.text))
            return false;
        /* It fits: in the frame, each text had a header where it now has a NUL. */
        char *copy = memcpy(event->text + event->text_size, shown.text.bytes, shown.text.size);
        copy[shown.text.size] = '\0';
        event->text_size += shown.text.size + 1;
        shown.kind = FS_VIEW_TEXT;
        shown.text.bytes = copy;
    } else if (!fs_object_number(value, &shown.number)) {
        return true;
    } else if (field->is_name) {
        if ((uint64_t)shown.number >= dictionary->string_count)
            return false;
        shown = (fs_view_field){
            .name = field->name, .kind = FS_VIEW_TEXT, .text = dictionary->strings[shown.number]};
    }
    event->view.fields[event->view.field_count++] = shown;
    return true;
}

bool fs_dictionary_decode(const fs_dictionary *dictionary, const fs_wire_layouts *layouts,
                          int32_t tick, msgpack_object_array values, fs_decoded_event *event)
{
    int64_t type;
    int64_t entity;
    if (values.size < 2 || !fs_object_number(&values.ptr[0], &type) ||
        !fs_object_number(&values.ptr[1], &entity) || entity < 0 || entity > INT32_MAX)
        return false;
    event->view.type = NULL;
    if ((uint64_t)type >= layouts->count)
        return true;
    const struct fs_wire_layout *layout = &layouts->items[type];
    event->view.type = layout->name;
    event->view.tick = tick;
    event->view.entity = (int32_t)entity;
    event->view.typed = layouts == &dictionary->events ? event->typed : NULL;
    event->view.field_count = 0;
    event->text_size = 0;
    for (size_t i = 0; i < layout->field_count; i++) {
        const wire_field *field = &layout->fields[i];
        if (2 + i >= values.size) /* Blanks at the end are not sent. */
            event->view.fields[event->view.field_count++] =
                (fs_view_field){.name = field->name, .kind = field->kind, .text = {"", 0}};
        else if (!decode_field(dictionary, field, &values.ptr[2 + i], event))
            return false;
    }
    return true;
}
