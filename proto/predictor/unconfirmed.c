#include "predictor/unconfirmed.h"

#include <stdlib.h>

#include "predictor/unpack.h"

/* More than the server lets wait. Past it, the oldest is forgotten. */
enum { COMMANDS_MAX = 1024 };

static void drop_first(fs_unconfirmed *list, size_t count)
{
    if (count == 0)
        return;
    for (size_t i = 0; i < count; i++)
        free(list->items[i].bytes);
    list->count -= count;
    memmove(list->items, list->items + count, list->count * sizeof *list->items);
}

void fs_unconfirmed_free(fs_unconfirmed *list)
{
    drop_first(list, list->count);
    free(list->items);
}

static bool read_stamp(const fs_node *message, const char *key, int32_t *number)
{
    const fs_node *node = fs_node_find(message, fs_text_of(key));
    if (!node || node->kind != FS_NODE_NUMBER || node->number < 0 || node->number > INT32_MAX)
        return false;
    *number = (int32_t)node->number;
    return true;
}

static bool read_arguments(const fs_node *message, fs_command *command)
{
    const fs_layout *layout = fs_command_layout(command->kind);
    fs_error error;
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        const fs_node *value = fs_node_find(message, fs_text_of(field->name));
        if (!value || value->kind == FS_NODE_NULL)
            continue;
        if (value->kind == FS_NODE_LIST || value->kind == FS_NODE_MAP ||
            !(value->kind == FS_NODE_TEXT
                  ? fs_field_set_text(field, &command->as, value->text, &error)
                  : fs_field_set_number(field, &command->as, value->number, &error)))
            return false;
    }
    return fs_layout_check_given(layout, &command->as, &error);
}

static bool read_command(const fs_node *message, fs_sent_command *sent)
{
    const fs_node *op = fs_node_find(message, fs_text_of("op"));
    fs_command_kind kind;
    if (!op || !fs_command_kind_named(op->text, &kind))
        return false;
    sent->command = fs_command_of(kind, 0);
    sent->command.by_player = true;
    return read_stamp(message, "seq", &sent->command.seq) && sent->command.seq > 0 &&
           read_stamp(message, "tick", &sent->tick) && read_arguments(message, &sent->command);
}

bool fs_unconfirmed_add(fs_unconfirmed *list, fs_bytes message, fs_sighting target)
{
    fs_sent_command sent = {.target = target, .bytes = fs_alloc(message.size)};
    memcpy(sent.bytes, message.data, message.size);
    fs_arena arena = {0};
    fs_node document;
    bool is_sound = fs_unpack((fs_bytes){sent.bytes, message.size}, &arena, &document) &&
                    read_command(&document, &sent);
    fs_arena_free(&arena);
    if (!is_sound) {
        free(sent.bytes);
        return false;
    }
    sent.target.id =
        sent.command.kind == FS_COMMAND_CAST ? fs_given_or(sent.command.as.cast.target, 0) : 0;
    drop_first(list, list->count == COMMANDS_MAX);
    list->items = fs_grow(list->items, &list->capacity, list->count + 1, sizeof sent);
    list->items[list->count++] = sent;
    return true;
}

void fs_unconfirmed_drop_through(fs_unconfirmed *list, int32_t seq)
{
    size_t count = 0;
    while (count < list->count && list->items[count].command.seq <= seq)
        count++;
    drop_first(list, count);
}

bool fs_unconfirmed_remove(fs_unconfirmed *list, int32_t seq)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].command.seq != seq)
            continue;
        free(list->items[i].bytes);
        list->count--;
        memmove(list->items + i, list->items + i + 1, (list->count - i) * sizeof *list->items);
        return true;
    }
    return false;
}
