#include "presentation/submeshes.h"

#include "world/emit.h"

enum { HIDDEN_MAX = 256 };

typedef struct name_set {
    fs_text names[HIDDEN_MAX];
    size_t count;
} name_set;

/* The lists of an event that has not been sent. */
typedef struct changes {
    fs_world *world;
    int32_t entity;
    fs_phrase show;
    fs_phrase hide;
} changes;

/* The count if it is not there. */
static size_t place_in(const name_set *set, fs_text name)
{
    size_t place = 0;
    while (place < set->count && fs_text_compare(set->names[place], name) != 0)
        place++;
    return place;
}

static void add_all(name_set *set, const fs_submesh *submeshes, size_t count)
{
    for (size_t i = 0; i < count && set->count < HIDDEN_MAX; i++)
        if (place_in(set, submeshes[i].name) == set->count)
            set->names[set->count++] = submeshes[i].name;
}

/* Whether it was there. */
static bool take_out(name_set *set, fs_text name)
{
    size_t place = place_in(set, name);
    if (place == set->count)
        return false;
    memmove(&set->names[place], &set->names[place + 1], (--set->count - place) * sizeof(fs_text));
    return true;
}

static void apply_entries(name_set *hidden, const fs_model_clip *clip, int64_t frame)
{
    for (size_t i = 0; i < clip->visibility.count; i++) {
        const fs_visibility_entry *entry = &clip->visibility.items[i];
        if (frame < entry->start_frame ||
            (entry->end_frame != FS_UNSET && frame > entry->end_frame))
            continue;
        add_all(hidden, entry->hide.items, entry->hide.count);
        for (size_t s = 0; s < entry->show.count; s++)
            take_out(hidden, entry->show.items[s].name);
    }
}

static void send(changes *pending)
{
    if (!pending->show.text[0] && !pending->hide.text[0])
        return;
    fs_text show = fs_storage_keep_text(pending->world, pending->show.text);
    fs_text hide = fs_storage_keep_text(pending->world, pending->hide.text);
    FS_EMIT(pending->world, SUBMESH, submesh, pending->entity, .show = show, .hide = hide);
    pending->show.text[0] = pending->hide.text[0] = '\0';
}

static void note(changes *pending, fs_phrase *list, const char *name)
{
    if (strlen(list->text) + 1 + strlen(name) > FS_PATH_BYTES_MAX)
        send(pending);
    char *end = list->text + strlen(list->text);
    if (end != list->text)
        *end++ = ',';
    memcpy(end, name, strlen(name) + 1);
}

/* Makes the entity's rows those of `hidden`, which it uses up. */
static void settle(fs_world *world, int32_t entity, name_set *hidden)
{
    fs_pool *pool = &world->pools[FS_HIDDEN_SUBMESHES];
    changes pending;
    pending.world = world;
    pending.entity = entity;
    pending.show.text[0] = pending.hide.text[0] = '\0';
    for (size_t i = fs_pool_first_of(pool, entity); i < pool->count;) {
        fs_hidden_submesh *row = fs_pool_row(pool, i);
        if (row->owner != entity)
            break;
        if (take_out(hidden, fs_text_of(row->name.text))) {
            i++;
        } else {
            note(&pending, &pending.show, row->name.text);
            fs_pool_remove(pool, row);
        }
    }
    for (size_t i = 0; i < hidden->count; i++) {
        fs_hidden_submesh *row = fs_storage_add(world, FS_HIDDEN_SUBMESHES, entity);
        if (!row)
            break;
        row->name = fs_label_of(hidden->names[i]);
        note(&pending, &pending.hide, row->name.text);
    }
    send(&pending);
}

static const fs_playhead *first_with_entries(const fs_playheads *heads)
{
    for (size_t i = 0; i < heads->count; i++)
        if (heads->items[i].clip && heads->items[i].clip->visibility.count > 0)
            return &heads->items[i];
    return NULL;
}

bool fs_submeshes_show(fs_world *world, const fs_entity *entity, const fs_playheads *heads)
{
    const fs_visibility_rules *rules = &world->def.rules->visibility;
    const fs_playhead *head = first_with_entries(heads);
    name_set hidden;
    hidden.count = 0;
    if (entity->model)
        add_all(&hidden, entity->model->hidden.items, entity->model->hidden.count);
    if (head) {
        int64_t frame_percent = head->at * rules->frames_per_s * 100 / 1000 / world->def.tick_hz;
        /* A clip's first frames often undo what its last did, which would flicker on each loop. */
        if (head->has_looped && frame_percent < rules->loop_hold_percent && !entity->has_new_model)
            return true;
        apply_entries(&hidden, head->clip, frame_percent / 100);
    }
    settle(world, entity->id, &hidden);
    return head != NULL;
}
