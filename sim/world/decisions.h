/* What a step tells an observer, from inside the code that decides. Events say what happened, and
 * these say why. They are no part of the state, and all that they point at lasts only for the call.
 */
#ifndef FS_WORLD_DECISIONS_H
#define FS_WORLD_DECISIONS_H

#include "space/shapes.h"
#include "world/emit.h"

/* What cuts an attack, a skill or a switch short. */
typedef struct fs_cause {
    enum {
        FS_CAUSE_HIT,
        FS_CAUSE_DEATH,
        FS_CAUSE_STATUS,
        FS_CAUSE_SWITCH,
        FS_CAUSE_CANCEL,
        FS_CAUSE_FREEZE,
        FS_CAUSE_DESPAWN,
    } kind;
    const fs_blow *blow; /* That hit, killed, or applied the status. */
    const fs_status *status;
} fs_cause;

/* The first check that a request for a switch fails, in the order of the checks. */
typedef enum fs_obstacle {
    FS_OBSTACLE_UNKNOWN_FORM,
    FS_OBSTACLE_LOCKED,
    FS_OBSTACLE_SWITCHING,
    FS_OBSTACLE_COOLDOWN,
    FS_OBSTACLE_SECOND_REQUEST,
    FS_OBSTACLE_CANNOT_ACT,
    FS_OBSTACLE_SAME_FORM,
    FS_OBSTACLE_ENERGY,
    FS_OBSTACLE_NONE,
} fs_obstacle;

/* Who looks for targets, and where. */
typedef struct fs_search {
    int32_t attack;
    int32_t by;
    int32_t team;
    fs_side side;
    int32_t facing;
    fs_area area;
    int32_t rewind_ticks;
    bool is_for_effect; /* Not for the attack itself. */
} fs_search;

/* What a search makes of one entity. */
typedef struct fs_target_sighting {
    enum {
        FS_SIGHTED_DEAD,
        FS_SIGHTED_WRONG_SIDE,
        FS_SIGHTED_OUTSIDE,
        FS_SIGHTED_BEHIND_WALL,
        FS_SIGHTED_IN_REACH, /* Never reported: it becomes one of the rest. */
        FS_SIGHTED_TAKEN,
        FS_SIGHTED_TAKEN_WITHOUT_SLOT, /* It is invulnerable, and will be `missed`. */
        FS_SIGHTED_PASSED_OVER,        /* It is invulnerable, and not among the nearest. */
        FS_SIGHTED_NO_SLOT,
    } verdict;
    fs_coverage coverage;
    const fs_box *wall;
    fs_point place;
    int32_t place_tick; /* It stood there at the end of this tick. */
} fs_target_sighting;

typedef enum fs_flight_progress {
    FS_PROGRESS_FLYING,
    FS_PROGRESS_ARRIVED,
    FS_PROGRESS_WALLED,
    FS_PROGRESS_OUTRUN,
} fs_flight_progress;

/* Each says which members of fs_decision it sets. */
typedef enum fs_decision_kind {
    /* A try at a step begins. If the last was at the same tick, all that it reported is void. */
    FS_DECIDED_TRY,
    FS_DECIDED_COMMAND,       /* command: it is about to apply. An NPC's are included. */
    FS_DECIDED_ANSWER,        /* command, answer: a direction gets a second, which counts. */
    FS_DECIDED_AIM,           /* entity, aim: a cast is checked against its range and the map. */
    FS_DECIDED_SWITCH,        /* entity, request: outside a command, it is the buffered one. */
    FS_DECIDED_INTERRUPTION,  /* entity, cause: its switch is about to end. */
    FS_DECIDED_BUFFER_LOSS,   /* entity, cause: its buffered switch is about to be dropped. */
    FS_DECIDED_ATTACK,        /* entity, attack: it has begun. */
    FS_DECIDED_CANCEL_STRIKE, /* entity, attack, cause */
    FS_DECIDED_CANCEL_SKILL,  /* entity, cause, sections_dropped: it still holds the skill. */
    FS_DECIDED_TARGET_LOSS,   /* entity, attack: it has died, or is about to leave. */
    FS_DECIDED_FLIGHT_END,    /* attack, flight */
    FS_DECIDED_SEARCH,        /* search: a sighting of each entity follows, the taken first. */
    FS_DECIDED_SIGHTING,      /* entity, search, sighting */
    FS_DECIDED_SEARCH_END,    /* search */
    FS_DECIDED_LANDING,       /* blow, entity: the victim, or NULL if none is alive. */
    FS_DECIDED_HIT,           /* blow, entity, hit */
    FS_DECIDED_MISS,          /* blow, entity, miss */
} fs_decision_kind;

typedef struct fs_decision {
    fs_decision_kind kind;
    const fs_entity *entity;
    const fs_command *command;
    const fs_attack *attack;
    const fs_cause *cause;
    const fs_search *search;
    const fs_blow *blow;
    union {
        fs_answer answer;
        struct fs_aim_check {
            fs_point goal;
            int64_t reach_mm;
            const fs_box *wall;
        } aim;
        struct {
            fs_text form_name;
            const fs_form *form;
            fs_obstacle obstacle;
            bool is_buffered;
        } request;
        int32_t sections_dropped;
        struct {
            const fs_flight *row;
            fs_flight_progress progress;
            const fs_box *wall;
        } flight;
        fs_target_sighting sighting;
        const fs_hit_event *hit;
        fs_miss_reason miss;
    };
} fs_decision;

static inline bool fs_is_observed(const fs_world *world)
{
    return world->def.observer.see != NULL;
}

/* With no observer, the arguments are not evaluated. */
#define FS_OBSERVE(world, constant, ...)                                                           \
    do {                                                                                           \
        if (fs_is_observed(world))                                                                 \
            (world)->def.observer.see((world)->def.observer.context, world,                        \
                                      &(fs_decision){.kind = FS_DECIDED_##constant, __VA_ARGS__}); \
    } while (false)

#endif
