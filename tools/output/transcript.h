/* Prints events, one a line: as JSON, or as text with entities' names for their ids. */
#ifndef FS_OUTPUT_TRANSCRIPT_H
#define FS_OUTPUT_TRANSCRIPT_H

#include <stdio.h>

#include "client/mirror.h"
#include "world/world.h"

typedef struct fs_transcript {
    FILE *out;
    bool is_json;
    /* Picks the events to print, and finds their entities in the mirror. NULL prints all. */
    bool (*is_wanted)(void *context, const fs_mirror *mirror, const fs_client_event *event);
    void *context;
    fs_mirror mirror;
} fs_transcript;

void fs_transcript_free(fs_transcript *transcript);

/* For a transcript that starts after the entities were spawned. */
void fs_transcript_meet(fs_transcript *transcript, const fs_world *world);

/* These take the transcript as `void *`, so that they can be callbacks. */
void fs_transcript_print(void *transcript, const fs_client_event *event);
void fs_transcript_print_tick(void *transcript, fs_events events);

#endif
