/* Events as structs. The build makes this file from the server's table of events.
 *
 *     const fs_client_hit_event *hit = fs_client_as_hit(event);
 *
 * Each accessor gives NULL for an event of another type. The struct lasts as long as the event.
 * Later versions add fields at the ends. One that an older server does not send is 0 or empty.
 */
#ifndef FORMSHIFT_EVENTS_H
#define FORMSHIFT_EVENTS_H

#include <formshift/client.h>

#ifdef __cplusplus
extern "C" {
#endif

/* For the accessors below. */
const void *fs_client_event_as(const fs_client_event *event, const char *type);

/* An entity has entered the world, at rest. */
typedef struct fs_client_spawned_event {
    int32_t tick;
    int32_t entity;
    const char *name; /* Its name. */
    const char *player; /* The game's own id for whoever steers it, or empty. */
    int32_t team; /* Its team. */
    const char *form; /* Its form. */
    int32_t x; /* Where it stands. */
    int32_t z; /* Where it stands. */
    int32_t facing; /* Where it faces. */
    int32_t hp; /* Its hp, which is also its maximum. */
    const char *kind; /* What it is. */
    const char *row; /* Its row of `npcs` or `matter`. */
    const char *model; /* Its row of `models`. */
    const char *model_path; /* That model's asset. */
    int32_t seq; /* The `seq` of the director's `spawn`, or 0. */
} fs_client_spawned_event;

static inline const fs_client_spawned_event *fs_client_as_spawned(const fs_client_event *event)
{
    return (const fs_client_spawned_event *)fs_client_event_as(event, "spawned");
}

/* The entity has left, with its cues. Its id is not reused. */
typedef struct fs_client_despawned_event {
    int32_t tick;
    int32_t entity;
} fs_client_despawned_event;

static inline const fs_client_despawned_event *fs_client_as_despawned(const fs_client_event *event)
{
    return (const fs_client_despawned_event *)fs_client_event_as(event, "despawned");
}

/* A command was refused and changed nothing. */
typedef struct fs_client_rejected_event {
    int32_t tick;
    int32_t entity;
    const char *command; /* Its name. */
    const char *reason; /* Why. */
    int32_t seq; /* Its `seq`, or 0. */
    bool by_director; /* It was a director's, so only directors hear of it. */
} fs_client_rejected_event;

static inline const fs_client_rejected_event *fs_client_as_rejected(const fs_client_event *event)
{
    return (const fs_client_rejected_event *)fs_client_event_as(event, "rejected");
}

/* The entity's velocity has changed, or a wall has cut a step short. */
typedef struct fs_client_moved_event {
    int32_t tick;
    int32_t entity;
    int32_t x; /* Where it stands at the end of this tick. */
    int32_t z; /* Where it stands at the end of this tick. */
    int32_t vx; /* Its velocity from now on, in mm/s. */
    int32_t vz; /* Its velocity from now on, in mm/s. */
    int32_t x_remainder; /* How far it is past `x`, in 1/`tick_hz` mm. */
    int32_t z_remainder; /* How far it is past `z`, in 1/`tick_hz` mm. */
} fs_client_moved_event;

static inline const fs_client_moved_event *fs_client_as_moved(const fs_client_event *event)
{
    return (const fs_client_moved_event *)fs_client_event_as(event, "moved");
}

/* The entity has turned. */
typedef struct fs_client_faced_event {
    int32_t tick;
    int32_t entity;
    int32_t facing; /* Where it faces. */
} fs_client_faced_event;

static inline const fs_client_faced_event *fs_client_as_faced(const fs_client_event *event)
{
    return (const fs_client_faced_event *)fs_client_event_as(event, "faced");
}

/* Blood energy has changed, other than by refilling. */
typedef struct fs_client_energy_event {
    int32_t tick;
    int32_t entity;
    int32_t energy; /* What the entity has now. */
    int32_t remainder; /* What it has beyond that, in 1/`tick_hz` of a point. */
    int32_t regen_per_s; /* How fast it refills from the next tick on. */
    int32_t max; /* Where refilling stops. */
} fs_client_energy_event;

static inline const fs_client_energy_event *fs_client_as_energy(const fs_client_event *event)
{
    return (const fs_client_energy_event *)fs_client_event_as(event, "energy");
}

/* The answer to a `switch`, or to a buffered one as it runs. */
typedef struct fs_client_switch_result_event {
    int32_t tick;
    int32_t entity;
    const char *form; /* The form asked for. */
    const char *result; /* The answer. */
    bool buffered; /* The request is kept, and runs when the cooldown ends. */
} fs_client_switch_result_event;

static inline const fs_client_switch_result_event *fs_client_as_switch_result(const fs_client_event *event)
{
    return (const fs_client_switch_result_event *)fs_client_event_as(event, "switch_result");
}

/* The form machine has entered a phase. */
typedef struct fs_client_phase_event {
    int32_t tick;
    int32_t entity;
    const char *phase; /* Which. */
    const char *form; /* The form being entered; for `idle`, the present one. */
    int32_t ends_tick; /* When the phase ends; for `idle`, when the cooldown does. */
} fs_client_phase_event;

static inline const fs_client_phase_event *fs_client_as_phase(const fs_client_event *event)
{
    return (const fs_client_phase_event *)fs_client_event_as(event, "phase");
}

/* A switch is complete, or death has reset the form. */
typedef struct fs_client_form_changed_event {
    int32_t tick;
    int32_t entity;
    const char *from; /* The form announced last. */
    const char *to; /* The new one. */
} fs_client_form_changed_event;

static inline const fs_client_form_changed_event *fs_client_as_form_changed(const fs_client_event *event)
{
    return (const fs_client_form_changed_event *)fs_client_event_as(event, "form_changed");
}

/* A direct hit has ended a Windup. */
typedef struct fs_client_switch_interrupted_event {
    int32_t tick;
    int32_t entity;
    const char *form; /* The form that was being entered. */
} fs_client_switch_interrupted_event;

static inline const fs_client_switch_interrupted_event *fs_client_as_switch_interrupted(const fs_client_event *event)
{
    return (const fs_client_switch_interrupted_event *)fs_client_event_as(event, "switch_interrupted");
}

/* The entity's skill-tree modifiers, after a `modify`. */
typedef struct fs_client_modified_event {
    int32_t tick;
    int32_t entity;
    int32_t windup_delta_ms; /* Added to the Windup. */
    int32_t cooldown_delta_ms; /* Added to the cooldown. */
    int32_t cost_discount_percent; /* Taken off the cost. */
} fs_client_modified_event;

static inline const fs_client_modified_event *fs_client_as_modified(const fs_client_event *event)
{
    return (const fs_client_modified_event *)fs_client_event_as(event, "modified");
}

/* The entity may now enter a locked form. */
typedef struct fs_client_unlocked_event {
    int32_t tick;
    int32_t entity;
    const char *form; /* Which. */
} fs_client_unlocked_event;

static inline const fs_client_unlocked_event *fs_client_as_unlocked(const fs_client_event *event)
{
    return (const fs_client_unlocked_event *)fs_client_event_as(event, "unlocked");
}

/* The entity has begun an attack. */
typedef struct fs_client_attack_started_event {
    int32_t tick;
    int32_t entity;
    int32_t attack; /* Its id. */
    const char *form; /* The form whose normal attack it is; empty for a skill. */
    int32_t strike_tick; /* When a normal attack strikes, unless it is cancelled. */
    const char *skill; /* The skill. */
    int32_t level; /* Its level. */
    int32_t target; /* The entity aimed at, or 0. */
} fs_client_attack_started_event;

static inline const fs_client_attack_started_event *fs_client_as_attack_started(const fs_client_event *event)
{
    return (const fs_client_attack_started_event *)fs_client_event_as(event, "attack_started");
}

/* The attack strikes, or a section of it arrives. Its hits follow. */
typedef struct fs_client_attack_signaled_event {
    int32_t tick;
    int32_t entity;
    int32_t attack; /* Its id. */
    int32_t section; /* From 1. */
} fs_client_attack_signaled_event;

static inline const fs_client_attack_signaled_event *fs_client_as_attack_signaled(const fs_client_event *event)
{
    return (const fs_client_attack_signaled_event *)fs_client_event_as(event, "attack_signaled");
}

/* The attack is over. Every started one finishes. */
typedef struct fs_client_attack_finished_event {
    int32_t tick;
    int32_t entity;
    int32_t attack; /* Its id. */
    bool cancelled; /* It was cut short before all of it was released. */
} fs_client_attack_finished_event;

static inline const fs_client_attack_finished_event *fs_client_as_attack_finished(const fs_client_event *event)
{
    return (const fs_client_attack_finished_event *)fs_client_event_as(event, "attack_finished");
}

/* The entity has been hurt. */
typedef struct fs_client_hit_event {
    int32_t tick;
    int32_t entity;
    int32_t by; /* The attacker, or 0 for a director. */
    int32_t damage; /* The whole damage, even if it had less hp left. */
    int32_t hp; /* What it has left. */
    int32_t attack; /* The attack's id, or 0. */
    int32_t modifiers; /* Bits: 1 critical, 2 immune, 4 absorbed, 8 periodic, 16 triggered. */
    int32_t absorbed; /* What shields took, which `damage` leaves out. */
} fs_client_hit_event;

static inline const fs_client_hit_event *fs_client_as_hit(const fs_client_event *event)
{
    return (const fs_client_hit_event *)fs_client_event_as(event, "hit");
}

/* The entity would have been hurt, but was not. */
typedef struct fs_client_missed_event {
    int32_t tick;
    int32_t entity;
    int32_t by; /* The attacker, or 0 for a director. */
    const char *reason; /* Why not. */
    int32_t attack; /* The attack's id, or 0. */
} fs_client_missed_event;

static inline const fs_client_missed_event *fs_client_as_missed(const fs_client_event *event)
{
    return (const fs_client_missed_event *)fs_client_event_as(event, "missed");
}

/* The entity's hp has reached 0. */
typedef struct fs_client_died_event {
    int32_t tick;
    int32_t entity;
    int32_t by; /* The killer, or 0 for a director. */
    int32_t revive_tick; /* When it revives, or 0 for never. */
} fs_client_died_event;

static inline const fs_client_died_event *fs_client_as_died(const fs_client_event *event)
{
    return (const fs_client_died_event *)fs_client_event_as(event, "died");
}

/* The entity is back at a spawn point or its home, at rest. */
typedef struct fs_client_revived_event {
    int32_t tick;
    int32_t entity;
    int32_t x; /* Where it stands. */
    int32_t z; /* Where it stands. */
    int32_t facing; /* Where it faces. */
    int32_t hp; /* Its hp. */
} fs_client_revived_event;

static inline const fs_client_revived_event *fs_client_as_revived(const fs_client_event *event)
{
    return (const fs_client_revived_event *)fs_client_event_as(event, "revived");
}

/* A visual effect starts or ends. */
typedef struct fs_client_gfx_event {
    int32_t tick;
    int32_t entity;
    const char *stage; /* Each but `cue` gets an `end` later. */
    const char *path; /* The game's asset. */
    int32_t instance; /* Its id. */
    const char *hook; /* Where on the model it hangs; empty for the root. */
    int32_t x; /* Where it starts; for the `end` of a flight, where that stopped. */
    int32_t z; /* The same. */
    int32_t scale_percent; /* Its size. */
    const char *color; /* For a cue, the form's `color`. */
    int32_t ends_tick; /* When it should end; 0 if that is not known. */
    bool on_weapon; /* The hook is the weapon's. */
    int32_t attack; /* The attack that a `fly`, `hit` or `ground` shows. */
    const char *flight; /* A flight's `path`. */
    int32_t target; /* The entity that a flight homes on, or that a `hit` hangs on; or 0. */
    int32_t to_x; /* Where a flight is heading. */
    int32_t to_z; /* Where a flight is heading. */
    int32_t speed_mm_per_s; /* A flight's speed. */
    int32_t height_mm; /* The top of an arc, or where a fall starts. */
} fs_client_gfx_event;

static inline const fs_client_gfx_event *fs_client_as_gfx(const fs_client_event *event)
{
    return (const fs_client_gfx_event *)fs_client_event_as(event, "gfx");
}

/* A sound starts, or is cut short. */
typedef struct fs_client_sfx_event {
    int32_t tick;
    int32_t entity;
    const char *path; /* The game's asset. */
    int32_t delay_ms; /* How long to wait before playing it. */
    bool looping; /* It repeats until stopped. A cue never does. */
    bool stop; /* Stop this entity's sound with this path. */
} fs_client_sfx_event;

static inline const fs_client_sfx_event *fs_client_as_sfx(const fs_client_event *event)
{
    return (const fs_client_sfx_event *)fs_client_event_as(event, "sfx");
}

/* The entity's skill has entered a phase. */
typedef struct fs_client_skill_phase_event {
    int32_t tick;
    int32_t entity;
    const char *skill; /* Which skill. */
    const char *phase; /* It is released as `land` starts. */
    int32_t attack; /* Its attack's id. */
    int32_t section; /* From 1. */
    int32_t ends_tick; /* When the phase ends. */
} fs_client_skill_phase_event;

static inline const fs_client_skill_phase_event *fs_client_as_skill_phase(const fs_client_event *event)
{
    return (const fs_client_skill_phase_event *)fs_client_event_as(event, "skill_phase");
}

/* A skill has been granted, or has started its cooldown. */
typedef struct fs_client_skill_event {
    int32_t tick;
    int32_t entity;
    const char *skill; /* Which. */
    int32_t level; /* 0 if it has been taken away. */
    int32_t ready_tick; /* When it may be cast. */
} fs_client_skill_event;

static inline const fs_client_skill_event *fs_client_as_skill(const fs_client_event *event)
{
    return (const fs_client_skill_event *)fs_client_event_as(event, "skill");
}

/* A status starts, or is renewed. */
typedef struct fs_client_status_applied_event {
    int32_t tick;
    int32_t entity;
    const char *status; /* Which. */
    int32_t by; /* Who applied it, or 0 for a director. */
    int32_t stacks; /* How many it has now. */
    int32_t ends_tick; /* When it expires, or 0 for never. */
    int32_t shield; /* The damage that it can absorb. */
} fs_client_status_applied_event;

static inline const fs_client_status_applied_event *fs_client_as_status_applied(const fs_client_event *event)
{
    return (const fs_client_status_applied_event *)fs_client_event_as(event, "status_applied");
}

/* A status is over. */
typedef struct fs_client_status_ended_event {
    int32_t tick;
    int32_t entity;
    const char *status; /* Which. */
    const char *reason; /* Why. */
} fs_client_status_ended_event;

static inline const fs_client_status_ended_event *fs_client_as_status_ended(const fs_client_event *event)
{
    return (const fs_client_status_ended_event *)fs_client_event_as(event, "status_ended");
}

/* The entity has gained hp. */
typedef struct fs_client_healed_event {
    int32_t tick;
    int32_t entity;
    int32_t by; /* The healer, or 0 for a director. */
    int32_t amount; /* What it gained. */
    int32_t hp; /* What it has now. */
} fs_client_healed_event;

static inline const fs_client_healed_event *fs_client_as_healed(const fs_client_event *event)
{
    return (const fs_client_healed_event *)fs_client_event_as(event, "healed");
}

/* A channel starts a clip, in place of what it was playing. */
typedef struct fs_client_action_event {
    int32_t tick;
    int32_t entity;
    int32_t channel; /* 0 upper, 1 lower, 2 wound. */
    const char *clip; /* Empty to stop the channel. */
    const char *action; /* Its action type, or row of `actions`. */
    int32_t speed_percent; /* How fast to play it. */
    int32_t blend_ms; /* How long to fade into it. */
    int32_t ends_tick; /* When it ends by itself; 0 if it loops or holds. */
    bool looping; /* It repeats. */
    bool no_fx; /* Leave out the effects that the clip itself carries. */
} fs_client_action_event;

static inline const fs_client_action_event *fs_client_as_action(const fs_client_event *event)
{
    return (const fs_client_action_event *)fs_client_event_as(event, "action");
}

/* The entity has changed its stance. */
typedef struct fs_client_stance_event {
    int32_t tick;
    int32_t entity;
    const char *stance; /* The new one. */
    const char *from; /* The old one. */
    int32_t height_mm; /* Its `y` from now on, or the top of a stance that ends by itself. */
    int32_t ends_tick; /* When it stands again, or 0. */
} fs_client_stance_event;

static inline const fs_client_stance_event *fs_client_as_stance(const fs_client_event *event)
{
    return (const fs_client_stance_event *)fs_client_event_as(event, "stance");
}

/* The weapon to draw has changed. */
typedef struct fs_client_weapon_event {
    int32_t tick;
    int32_t entity;
    const char *weapon; /* A row of `weapons`; empty for none. */
    int32_t weapon_type; /* 0 to 14; none is 10. */
    bool visible; /* Whether to draw it. */
    const char *left_hook; /* Where its left half hangs. */
    const char *right_hook; /* Where its right half hangs. */
} fs_client_weapon_event;

static inline const fs_client_weapon_event *fs_client_as_weapon(const fs_client_event *event)
{
    return (const fs_client_weapon_event *)fs_client_event_as(event, "weapon");
}

/* The entity has another shape or model. */
typedef struct fs_client_shape_changed_event {
    int32_t tick;
    int32_t entity;
    int32_t shape; /* 0 for its own body. */
    const char *model; /* The row of `models` to draw. */
    const char *model_path; /* That model's asset. */
} fs_client_shape_changed_event;

static inline const fs_client_shape_changed_event *fs_client_as_shape_changed(const fs_client_event *event)
{
    return (const fs_client_shape_changed_event *)fs_client_event_as(event, "shape_changed");
}

/* The entity is somewhere else, at rest. */
typedef struct fs_client_teleported_event {
    int32_t tick;
    int32_t entity;
    int32_t x; /* Where it stands. */
    int32_t z; /* Where it stands. */
    int32_t facing; /* Where it faces. */
} fs_client_teleported_event;

static inline const fs_client_teleported_event *fs_client_as_teleported(const fs_client_event *event)
{
    return (const fs_client_teleported_event *)fs_client_event_as(event, "teleported");
}

/* An NPC's brain has changed its state or target. */
typedef struct fs_client_mind_event {
    int32_t tick;
    int32_t entity;
    const char *mind; /* The new state. */
    int32_t target; /* Whom it fights, or 0. */
} fs_client_mind_event;

static inline const fs_client_mind_event *fs_client_as_mind(const fs_client_event *event)
{
    return (const fs_client_mind_event *)fs_client_event_as(event, "mind");
}

/* The entity, which is matter, has been taken. */
typedef struct fs_client_picked_up_event {
    int32_t tick;
    int32_t entity;
    int32_t by; /* Who took it. */
    int32_t revive_tick; /* When it is `revived`; 0 if it is `despawned` instead. */
} fs_client_picked_up_event;

static inline const fs_client_picked_up_event *fs_client_as_picked_up(const fs_client_event *event)
{
    return (const fs_client_picked_up_event *)fs_client_event_as(event, "picked_up");
}

/* The entity has been frozen or thawed. */
typedef struct fs_client_frozen_event {
    int32_t tick;
    int32_t entity;
    bool frozen; /* Which. */
} fs_client_frozen_event;

static inline const fs_client_frozen_event *fs_client_as_frozen(const fs_client_event *event)
{
    return (const fs_client_frozen_event *)fs_client_event_as(event, "frozen");
}

/* The entity has changed sides. */
typedef struct fs_client_team_changed_event {
    int32_t tick;
    int32_t entity;
    int32_t team; /* Its new team. */
} fs_client_team_changed_event;

static inline const fs_client_team_changed_event *fs_client_as_team_changed(const fs_client_event *event)
{
    return (const fs_client_team_changed_event *)fs_client_event_as(event, "team_changed");
}

/* A key of the entity, or for 0 of the room, has changed. */
typedef struct fs_client_key_event {
    int32_t tick;
    int32_t entity;
    const char *key; /* Its name. */
    int32_t number; /* Its number. */
    const char *text; /* Its text. */
    bool removed; /* It is gone. */
} fs_client_key_event;

static inline const fs_client_key_event *fs_client_as_key(const fs_client_event *event)
{
    return (const fs_client_key_event *)fs_client_event_as(event, "key");
}

/* A director's own event. */
typedef struct fs_client_custom_event {
    int32_t tick;
    int32_t entity;
    const char *name; /* As given. */
    int32_t number; /* As given. */
    const char *text; /* As given. */
} fs_client_custom_event;

static inline const fs_client_custom_event *fs_client_as_custom(const fs_client_event *event)
{
    return (const fs_client_custom_event *)fs_client_event_as(event, "custom");
}

/* The last tick. Clients get a `result` message instead. */
typedef struct fs_client_match_ended_event {
    int32_t tick;
    int32_t entity;
    const char *result; /* As given. */
} fs_client_match_ended_event;

static inline const fs_client_match_ended_event *fs_client_as_match_ended(const fs_client_event *event)
{
    return (const fs_client_match_ended_event *)fs_client_event_as(event, "match_ended");
}

/* The room has reloaded its rules. */
typedef struct fs_client_rules_changed_event {
    int32_t tick;
    int32_t entity;
    const char *revision; /* Their hash. */
} fs_client_rules_changed_event;

static inline const fs_client_rules_changed_event *fs_client_as_rules_changed(const fs_client_event *event)
{
    return (const fs_client_rules_changed_event *)fs_client_event_as(event, "rules_changed");
}

/* A reload has changed the entity's full health. */
typedef struct fs_client_max_hp_changed_event {
    int32_t tick;
    int32_t entity;
    int32_t max_hp; /* What that is now. */
    int32_t hp; /* What it has. */
} fs_client_max_hp_changed_event;

static inline const fs_client_max_hp_changed_event *fs_client_as_max_hp_changed(const fs_client_event *event)
{
    return (const fs_client_max_hp_changed_event *)fs_client_event_as(event, "max_hp_changed");
}

/* The entity's flipbook shows another frame. It starts at 0. */
typedef struct fs_client_flipbook_event {
    int32_t tick;
    int32_t entity;
    int32_t frame; /* Which. */
} fs_client_flipbook_event;

static inline const fs_client_flipbook_event *fs_client_as_flipbook(const fs_client_event *event)
{
    return (const fs_client_flipbook_event *)fs_client_event_as(event, "flipbook");
}

/* Parts of the entity's model appear or vanish. All start shown. */
typedef struct fs_client_submesh_event {
    int32_t tick;
    int32_t entity;
    const char *show; /* Their names, with commas between. */
    const char *hide; /* The same. */
} fs_client_submesh_event;

static inline const fs_client_submesh_event *fs_client_as_submesh(const fs_client_event *event)
{
    return (const fs_client_submesh_event *)fs_client_event_as(event, "submesh");
}

/* The entity's nameplate hangs at another height. */
typedef struct fs_client_anchor_event {
    int32_t tick;
    int32_t entity;
    int32_t height_mm; /* Above its feet. */
} fs_client_anchor_event;

static inline const fs_client_anchor_event *fs_client_as_anchor(const fs_client_event *event)
{
    return (const fs_client_anchor_event *)fs_client_event_as(event, "anchor");
}

/* In a zone: the entity has come into view. Its rows came just before. */
typedef struct fs_client_enter_event {
    int32_t tick;
    int32_t entity;
} fs_client_enter_event;

static inline const fs_client_enter_event *fs_client_as_enter(const fs_client_event *event)
{
    return (const fs_client_enter_event *)fs_client_event_as(event, "enter");
}

/* In a zone: the entity has gone out of view, with its cues. */
typedef struct fs_client_leave_event {
    int32_t tick;
    int32_t entity;
} fs_client_leave_event;

static inline const fs_client_leave_event *fs_client_as_leave(const fs_client_event *event)
{
    return (const fs_client_leave_event *)fs_client_event_as(event, "leave");
}

#ifdef __cplusplus
}
#endif

#endif
