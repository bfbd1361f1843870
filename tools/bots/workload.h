/* What each bot sends. */
#ifndef FS_BOTS_WORKLOAD_H
#define FS_BOTS_WORKLOAD_H

#include "schema/field.h"

/* Weights: each command's share is its weight over their sum. */
typedef struct fs_command_mix {
    double move;
    double attack;
    double switch_form;
    double face;
    double cast;
} fs_command_mix;

/* The ways in which a visit can end. */
typedef enum fs_visit_end {
    FS_VISIT_END_LEAVE,
    FS_VISIT_END_VANISH,
    FS_VISIT_END_RESET,
    FS_VISIT_END_RESUME,
    FS_VISIT_END_HALF_FRAME,
    FS_VISIT_END_STALL,
    FS_VISIT_END_LURK,
    FS_VISIT_END_FLOOD,
    FS_VISIT_END_RUBBISH,
    FS_VISIT_END_COUNT
} fs_visit_end;

extern const char *const fs_visit_end_names[FS_VISIT_END_COUNT];

enum { FS_WORKLOAD_SKILLS_MAX = 64 };

typedef struct fs_workload {
    int32_t room_size;
    double commands_per_s;
    fs_command_mix mix;
    /* The share of moves, turns and attacks that aim at the nearest enemy, and not at random. */
    int32_t chase_percent;
    fs_label skills[FS_WORKLOAD_SKILLS_MAX]; /* A cast is one of these, at random. */
    size_t skill_count;
    double visit_s;                     /* On average; 0 if bots stay to the end. */
    double endings[FS_VISIT_END_COUNT]; /* Weights. */
} fs_workload;

static inline double fs_mix_total(const fs_command_mix *mix)
{
    return mix->move + mix->attack + mix->switch_form + mix->face + mix->cast;
}

/* Rooms of 16, and each second 8 moves, 1.5 attacks and 0.5 switches, all at random. */
fs_workload fs_workload_arena(void);

/* `source` is "arena", or a YAML file. What the file leaves out is as in the arena. */
bool fs_workload_load(const char *source, fs_workload *workload, fs_error *error);

#endif
