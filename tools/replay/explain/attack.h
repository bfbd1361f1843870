/* Follows an attack through the simulation's decisions, and says what it did to whom. */
#ifndef FS_EXPLAIN_ATTACK_H
#define FS_EXPLAIN_ATTACK_H

#include "replay/explain/findings.h"

/* An entity is near an attack if it is within this much of its range. */
enum { FS_NEAR_MM = 5000 };

typedef struct fs_attack_watch {
    int32_t attack;   /* 0 for all. */
    json_t *draft;    /* The findings of the tick that was tried last. */
    json_t *placings; /* By entity: how it was last put somewhere. */

    /* The rest lasts for one try. */
    const fs_command *command;
    fs_point flight_end;
    json_t *slots;     /* The findings of those that have taken one, in this search. */
    int32_t far_count; /* In this search. */
    json_t
        *waiting[2]; /* Of those taken, until their blows land: by an attack, and by an effect. */
    json_t *landing; /* Of the victim of the blow that is landing, until it is hit or missed. */
} fs_attack_watch;

void fs_attack_watch_open(fs_attack_watch *watch, int32_t attack);
void fs_attack_watch_close(fs_attack_watch *watch);
/* For an fs_observer. */
void fs_attack_watch_see(void *watch, const fs_world *world, const fs_decision *decision);
/* Call it after each tick. */
void fs_attack_watch_confirm(fs_attack_watch *watch, fs_events events);

#endif
