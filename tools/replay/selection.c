#include "replay/selection.h"

#include <stdlib.h>

#include "data/spelling.h"

void fs_selection_free(fs_selection *selection)
{
    free(selection->entities);
}

/* Leaves `list` NULL after the last. */
static fs_text next_word(const char **list)
{
    fs_text word = {*list, strcspn(*list, ",")};
    *list = word.bytes[word.size] ? word.bytes + word.size + 1 : NULL;
    return word;
}

fs_wanted_entity fs_wanted_entity_of(fs_text word)
{
    size_t start = word.size;
    while (start > 0 && word.bytes[start - 1] != '@')
        start--;
    uint64_t id;
    bool has_id =
        fs_text_to_bits((fs_text){word.bytes + start, word.size - start}, &id) && id <= FS_ID_MAX;
    return (fs_wanted_entity){
        .word = word, .id = has_id ? (int64_t)id : -1, .may_be_name = !has_id || start > 1};
}

void fs_selection_add_entities(fs_selection *selection, const char *list)
{
    while (list) {
        fs_wanted_entity wanted = fs_wanted_entity_of(next_word(&list));
        selection->entities = fs_grow(selection->entities, &selection->entity_capacity,
                                      selection->entity_count + 1, sizeof(fs_wanted_entity));
        selection->entities[selection->entity_count++] = wanted;
    }
}

static bool refuse_type(fs_text word, fs_error *error)
{
    fs_spelling spelling = fs_spelling_of(word);
    fs_error_set(error, "unknown event type \"%.*s\"; expected one of", FS_QUOTE_ARGS(word));
    for (fs_event_type type = 0; type < FS_EVENT_COUNT; type++) {
        fs_error_append(error, "%s %s", type ? "," : "", fs_event_layout(type)->name);
        fs_spelling_consider(&spelling, fs_text_of(fs_event_layout(type)->name));
    }
    fs_spelling_append(&spelling, error);
    return false;
}

bool fs_selection_add_types(fs_selection *selection, const char *list, fs_error *error)
{
    while (list) {
        fs_text word = next_word(&list);
        fs_event_type type = fs_event_type_named(word);
        if (type == FS_EVENT_COUNT)
            return refuse_type(word, error);
        selection->has_types = selection->wants_type[type] = true;
    }
    return true;
}

bool fs_selection_wants_type(const fs_selection *selection, const char *type)
{
    return !selection->has_types || selection->wants_type[fs_event_type_named(fs_text_of(type))];
}

bool fs_selection_wants_entity(fs_selection *selection, int64_t id, const char *name)
{
    bool is_wanted = selection->entity_count == 0;
    for (size_t i = 0; i < selection->entity_count; i++) {
        fs_wanted_entity *wanted = &selection->entities[i];
        if (wanted->id == id || (wanted->may_be_name && name && fs_text_is(wanted->word, name)))
            is_wanted = wanted->was_met = true;
    }
    return is_wanted;
}

bool fs_selection_check_met(const fs_selection *selection, fs_error *error)
{
    for (size_t i = 0; i < selection->entity_count; i++) {
        const fs_wanted_entity *wanted = &selection->entities[i];
        if (!wanted->was_met && (wanted->id != 0 || wanted->may_be_name))
            return fs_fail(error, "--entity: no entity has the %s \"%.*s\"",
                           wanted->id < 0        ? "name"
                           : wanted->may_be_name ? "name or id"
                                                 : "id",
                           FS_QUOTE_ARGS(wanted->word));
    }
    return true;
}
