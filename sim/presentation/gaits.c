#include "presentation/gaits.h"

#include "combat/bodies.h"
#include "combat/life.h"
#include "rules/models.h"

typedef struct naming {
    const char *action;
    size_t own_name; /* Its offset in fs_model_locomotion. */
    const char *usual_names[2];
    fs_gait stand_in;
} naming;

#define OWN(member) offsetof(fs_model_locomotion, member)

static const naming namings[] = {
    [FS_GAIT_IDLE] = {"stand", OWN(idle), {"idle", "idle_01"}, FS_GAIT_IDLE},
    [FS_GAIT_COMBAT_IDLE] = {"fightstand", OWN(combat_idle), {"combat_idle"}, FS_GAIT_IDLE},
    [FS_GAIT_DANCE] = {"dance", OWN(dance), {"dance"}, FS_GAIT_IDLE},
    [FS_GAIT_WALK] = {"walk", OWN(walk), {"walk"}, FS_GAIT_RUN},
    [FS_GAIT_RUN] = {"run", OWN(run), {"run"}, FS_GAIT_WALK},
    [FS_GAIT_DEAD] = {"grounddie", OWN(death), {"death"}, FS_GAIT_DEAD},
};

/* Each component was rounded, so it gets half a unit back. Otherwise a body at exactly the
 * threshold would walk in some directions. */
static bool runs(const fs_rules *rules, const fs_entity *entity)
{
    int64_t threshold = entity->model ? entity->model->locomotion.run_threshold_mm_per_s : FS_UNSET;
    if (threshold == FS_UNSET)
        threshold = rules->locomotion.run_threshold_mm_per_s;
    int64_t twice_x = 2 * (int64_t)(entity->vx < 0 ? -entity->vx : entity->vx) + 1;
    int64_t twice_z = 2 * (int64_t)(entity->vz < 0 ? -entity->vz : entity->vz) + 1;
    return twice_x * twice_x + twice_z * twice_z >= 4 * threshold * threshold;
}

fs_gait fs_gait_of(const fs_world *world, const fs_entity *entity)
{
    if (!fs_is_alive(entity))
        return FS_GAIT_DEAD;
    if (entity->stance != FS_STANCE_STAND)
        return FS_GAIT_STANCE;
    if (entity->vx != 0 || entity->vz != 0)
        return runs(world->def.rules, entity) ? FS_GAIT_RUN : FS_GAIT_WALK;
    if (entity->is_dancing)
        return FS_GAIT_DANCE;
    return world->counters.tick < entity->combat_ends_tick ? FS_GAIT_COMBAT_IDLE : FS_GAIT_IDLE;
}

fs_text fs_gaits_action(const fs_world *world, const fs_entity *entity)
{
    fs_gait gait = fs_gait_of(world, entity);
    if (gait != FS_GAIT_STANCE)
        return fs_text_of(namings[gait].action);
    return fs_text_of(entity->stance == FS_STANCE_JUMP ? "jump_loop"
                                                       : fs_stance_kind_names[entity->stance]);
}

static bool take(const fs_model *model, fs_text name, fs_phrase *clip)
{
    if (name.size == 0 || !fs_model_may_play(model, name))
        return false;
    memcpy(clip->text, name.bytes, name.size);
    return true;
}

/* The name that the model gives, or else the one that the gait's row of `actions` does. */
static bool take_given(const fs_rules *rules, const fs_entity *entity, const naming *gait,
                       fs_phrase *clip)
{
    const fs_model *model = entity->model;
    if (model &&
        take(model, *(const fs_text *)((const char *)&model->locomotion + gait->own_name), clip))
        return true;
    const fs_action *row = FS_FIND(rules->actions, fs_text_of(gait->action));
    if (!row)
        return false;
    fs_phrase patterned = fs_clip_of_action(rules, row, fs_performer_of(entity));
    return take(model, fs_text_of(patterned.text), clip);
}

static bool take_usual(const fs_model *model, const naming *gait, fs_phrase *clip)
{
    for (size_t i = 0; i < FS_COUNT(gait->usual_names); i++)
        if (take(model, fs_model_spelling_of(model, fs_text_of(gait->usual_names[i])), clip))
            return true;
    return false;
}

/* Gives the gait whose clip was taken. */
static const naming *choose(const fs_rules *rules, const fs_entity *entity, const naming *gait,
                            fs_phrase *clip)
{
    const fs_model *model = entity->model;
    const naming *stand_in = &namings[gait->stand_in];
    /* With no list to check it against, a usual name is a guess, and any given name is safer. */
    bool lists_clips = model && model->clips.count > 0;
    if (take_given(rules, entity, gait, clip) || (lists_clips && take_usual(model, gait, clip)))
        return gait;
    if (take_given(rules, entity, stand_in, clip) ||
        (lists_clips && take_usual(model, stand_in, clip)))
        return stand_in;
    take_usual(model, gait, clip);
    return gait;
}

bool fs_gaits_name_clip(const fs_rules *rules, const fs_entity *entity, fs_text *action,
                        fs_phrase *clip)
{
    for (size_t i = 0; i < FS_COUNT(namings); i++) {
        if (fs_text_is(*action, namings[i].action)) {
            *clip = (fs_phrase){0};
            *action = fs_text_of(choose(rules, entity, &namings[i], clip)->action);
            return true;
        }
    }
    return false;
}
