#include "record/shelf.h"

#include <stdlib.h>

#include "world/reloading.h"

static const fs_rules *find(const void *context, fs_text hash)
{
    const fs_shelf *shelf = context;
    for (size_t i = 0; i < shelf->count; i++)
        if (fs_text_is(hash, shelf->revisions[i]->hash))
            return &shelf->revisions[i]->rules;
    return NULL;
}

static void hold(fs_shelf *shelf, const fs_revision *revision)
{
    shelf->revisions =
        fs_grow(shelf->revisions, &shelf->capacity, shelf->count + 1, sizeof(fs_revision *));
    shelf->revisions[shelf->count++] = fs_revision_share(revision);
}

void fs_shelf_open(fs_shelf *shelf, const fs_revision *revision, fs_world_def *def)
{
    hold(shelf, revision);
    def->rules = &revision->rules;
    def->find_rules = find;
    def->shelf = shelf;
}

void fs_shelf_clear_unused(fs_shelf *shelf, const fs_world *world)
{
    size_t kept = 0;
    for (size_t i = 0; i < shelf->count; i++) {
        if (fs_reloading_holds(world, &shelf->revisions[i]->rules))
            shelf->revisions[kept++] = shelf->revisions[i];
        else
            fs_revision_destroy(shelf->revisions[i]);
    }
    shelf->count = kept;
}

void fs_shelf_add(fs_shelf *shelf, const fs_revision *revision)
{
    if (!find(shelf, fs_text_of(revision->hash)))
        hold(shelf, revision);
}

void fs_shelf_free(fs_shelf *shelf)
{
    for (size_t i = 0; i < shelf->count; i++)
        fs_revision_destroy(shelf->revisions[i]);
    free(shelf->revisions);
    *shelf = (fs_shelf){0};
}
