/* The revisions that one world runs under, or still holds rows of. */
#ifndef FS_RECORD_SHELF_H
#define FS_RECORD_SHELF_H

#include "record/revision.h"
#include "world/world.h"

/* Zero-initialise it. It must not move while a world uses it. */
typedef struct fs_shelf {
    fs_revision **revisions;
    size_t count;
    size_t capacity;
} fs_shelf;

/* Holds the revision, and gives the def its rules and a way to find the shelf's others. */
void fs_shelf_open(fs_shelf *shelf, const fs_revision *revision, fs_world_def *def);
/* Holds another, for a coming `reload`. */
void fs_shelf_add(fs_shelf *shelf, const fs_revision *revision);
/* Lets go of those that the world does not need. Call it before each of the above. */
void fs_shelf_clear_unused(fs_shelf *shelf, const fs_world *world);
void fs_shelf_free(fs_shelf *shelf);

#endif
