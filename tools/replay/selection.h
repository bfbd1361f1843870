/* The entities and event types that --entity and --type ask for. */
#ifndef FS_REPLAY_SELECTION_H
#define FS_REPLAY_SELECTION_H

#include "schema/event.h"

typedef struct fs_wanted_entity {
    fs_text word;
    int64_t id;       /* -1 if the word gives none. */
    bool may_be_name; /* A player can call itself wolf@7. */
    bool was_met;
} fs_wanted_entity;

/* An entity is 7, @7, wolf@7 as a transcript prints it, or a name. */
fs_wanted_entity fs_wanted_entity_of(fs_text word);

/* Zero-initialise it. It then wants everything. */
typedef struct fs_selection {
    fs_wanted_entity *entities;
    size_t entity_count;
    size_t entity_capacity;
    bool has_types;
    bool wants_type[FS_EVENT_COUNT];
} fs_selection;

void fs_selection_free(fs_selection *selection);

/* Each takes a list with commas, which must outlive the selection. */
void fs_selection_add_entities(fs_selection *selection, const char *list);
bool fs_selection_add_types(fs_selection *selection, const char *list, fs_error *error);

bool fs_selection_wants_type(const fs_selection *selection, const char *type);
/* `name` is NULL if the entity is not in the room. */
bool fs_selection_wants_entity(fs_selection *selection, int64_t id, const char *name);
/* Fails if one of its entities was never asked about, which is likely to be a misspelling. */
bool fs_selection_check_met(const fs_selection *selection, fs_error *error);

#endif
