/* What an operator may see of a core's rooms, and do to them. Call these between ticks. */
#ifndef FS_CORE_OPERATING_H
#define FS_CORE_OPERATING_H

#include "core/core.h"

typedef struct fs_room_summary {
    fs_label name;
    fs_label match;
    fs_label pack;
    fs_label map;
    int32_t ticks;
    size_t role_counts[FS_ROLE_DIRECTOR + 1]; /* With the players that are held. */
} fs_room_summary;

typedef struct fs_client_summary {
    int32_t id; /* From 1, within its room. */
    fs_role role;
    fs_label name;
    fs_label player;
    int32_t entity;
    bool is_connected;
    int32_t round_trip_ms; /* FS_ABSENT if it has answered no ping. */
} fs_client_summary;

/* Appends an fs_room_summary for each room. */
void fs_operating_list_rooms(const fs_core *core, fs_buffer *summaries);

/* These are false if the core has no such room. The first appends fs_client_summary. */
bool fs_operating_describe_room(const fs_core *core, fs_text name, fs_room_summary *summary,
                                fs_buffer *clients);
/* As a director's `end_match` does. The result must be fit for that command. */
bool fs_operating_end_room(fs_core *core, fs_text name, fs_text result);

/* The client gets `kicked` and cannot resume. False if there is no such room or client. */
bool fs_operating_kick(fs_core *core, fs_text room_name, int32_t client_id, const char *reason);

#endif
