#include "presentation/anchors.h"

#include "combat/bodies.h"
#include "combat/stances.h"
#include "rules/models.h"

typedef struct anchor {
    int32_t height_mm;
    bool is_on_skeleton; /* So clips move it. */
    bool is_on_curve;    /* And one is doing so. */
} anchor;

static int32_t percent_of(int32_t mm, int32_t percent)
{
    return (int32_t)((int64_t)mm * percent / 100);
}

static int32_t half_heights(const fs_mesh_bounds *bounds, int32_t percent)
{
    return percent_of(bounds->max_y - bounds->min_y, percent) / 2;
}

static int32_t half_height_of(const fs_anchor_rules *rules, const fs_entity *entity)
{
    return entity->gender == FS_MALE ? rules->male_half_height_mm : rules->female_half_height_mm;
}

static int32_t male_lift_of(const fs_anchor_rules *rules, const fs_entity *entity)
{
    return entity->gender == FS_MALE ? rules->male_lift_mm : 0;
}

static int32_t height_on_curve(const fs_playhead *head, int64_t tick_hz)
{
    const fs_height_key *key = head->clip->heights.items;
    const fs_height_key *last = key + head->clip->heights.count - 1;
    while (key != last && key[1].at_ms * tick_hz <= head->at)
        key++;
    int64_t past = head->at - key->at_ms * tick_hz;
    if (key == last || past <= 0)
        return key->height_mm;
    return key->height_mm + (int32_t)((key[1].height_mm - key->height_mm) * past /
                                      ((key[1].at_ms - key->at_ms) * tick_hz));
}

static anchor on_skeleton(const fs_world *world, const fs_playheads *heads, int32_t resting_mm,
                          int32_t offset_mm)
{
    for (size_t i = 0; i < heads->count; i++) {
        const fs_playhead *head = &heads->items[i];
        if (head->clip && head->clip->heights.count > 0)
            return (anchor){height_on_curve(head, world->def.tick_hz) + offset_mm, true, true};
    }
    return (anchor){resting_mm + offset_mm, true, false};
}

/* An NPC's order, which but for the top bone and the last resort is also the Unity order. */
static anchor on_model(const fs_world *world, const fs_entity *entity, const fs_playheads *heads)
{
    const fs_anchor_rules *rules = &world->def.rules->anchors;
    const fs_model *model = entity->model;
    const fs_model_anchor *options = &model->anchor;
    const fs_model_hook *hook = fs_model_hook_named(model, options->hook);
    if (hook)
        return on_skeleton(world, heads, hook->height_mm,
                           options->hook_offset_mm + options->extra_mm);
    if (entity->npc && model->top_bone.name.size)
        return on_skeleton(world, heads, model->top_bone.height_mm, options->extra_mm);
    int32_t height_mm;
    if (options->uses_bounds && fs_model_bounds(model))
        height_mm = model->bounds.max_y;
    else if (entity->npc)
        height_mm = options->root_mm == FS_UNSET ? rules->npc_root_mm : options->root_mm;
    else
        height_mm = 2 * half_height_of(rules, entity) +
                    (options->lifts_men ? male_lift_of(rules, entity) : 0);
    return (anchor){.height_mm = height_mm + options->extra_mm};
}

/* Of its booth or chariot. A dummy shape is a chariot when the stance names none. */
static const fs_mesh_bounds *vehicle_bounds(const fs_rules *rules, const fs_entity *entity)
{
    const fs_stance *stance = fs_stance_of(rules, entity);
    const fs_model *model = stance ? FS_FIND(rules->models, stance->model) : NULL;
    if (!model && entity->stance == FS_STANCE_CHARIOT && (entity->shape & FS_SHAPE_DUMMY))
        model = entity->model;
    return fs_model_bounds(model);
}

static int32_t profession_lift_percent(const fs_entity *entity)
{
    if (!entity->profession)
        return 0;
    const fs_anchor_lifts *lifts = &entity->profession->anchor;
    if (entity->stance != FS_STANCE_SIT)
        return fs_is_flying(entity->stance) ? lifts->flying_percent : 0;
    return entity->gender == FS_MALE ? lifts->male_sitting_percent : lifts->female_sitting_percent;
}

static int32_t by_stance(const fs_rules *all_rules, const fs_entity *entity)
{
    const fs_anchor_rules *rules = &all_rules->anchors;
    int32_t half_mm = half_height_of(rules, entity);
    if (entity->stance == FS_STANCE_RIDE) {
        const fs_mesh_bounds *skin = fs_model_bounds(entity->model);
        return skin ? skin->max_y : 2 * half_mm;
    }
    bool is_in_booth = entity->stance == FS_STANCE_BOOTH;
    const fs_mesh_bounds *vehicle = is_in_booth || entity->stance == FS_STANCE_CHARIOT
                                        ? vehicle_bounds(all_rules, entity)
                                        : NULL;
    int32_t above_centre_mm =
        vehicle ? half_heights(vehicle, is_in_booth ? rules->booth_percent : rules->chariot_percent)
                : half_mm;
    return half_mm + above_centre_mm + (is_in_booth ? 0 : male_lift_of(rules, entity)) +
           percent_of(half_mm, profession_lift_percent(entity));
}

static int32_t above_matter(const fs_anchor_rules *rules, const fs_model *model)
{
    const fs_mesh_bounds *bounds = fs_model_bounds(model);
    if (!bounds)
        return rules->matter_mm;
    if (model->anchor.from_center)
        return (bounds->min_y + bounds->max_y) / 2 + half_heights(bounds, rules->matter_percent);
    return bounds->max_y + rules->matter_lift_mm;
}

static anchor anchor_of(const fs_world *world, const fs_entity *entity, const fs_playheads *heads)
{
    const fs_rules *rules = world->def.rules;
    if (entity->matter)
        return (anchor){.height_mm = above_matter(&rules->anchors, entity->model)};
    if (entity->model && (entity->npc || entity->model->anchor.unity_order))
        return on_model(world, entity, heads);
    return (anchor){.height_mm =
                        entity->npc ? rules->anchors.npc_root_mm : by_stance(rules, entity)};
}

bool fs_anchors_show(fs_world *world, const fs_entity *entity, const fs_playheads *heads)
{
    const fs_anchor_rules *rules = &world->def.rules->anchors;
    anchor now = anchor_of(world, entity, heads);
    bool is_paced = now.is_on_skeleton && !entity->has_new_model;
    int64_t change_mm = (int64_t)now.height_mm - entity->anchor_mm;
    if ((change_mm < 0 ? -change_mm : change_mm) < (is_paced ? rules->step_mm : 1))
        return now.is_on_curve;
    if (is_paced &&
        world->counters.tick - entity->anchor_tick < fs_world_ticks_of(world, rules->interval_ms))
        return true;
    fs_entity *edited = fs_undo_edit(world, entity);
    edited->anchor_mm = now.height_mm;
    edited->anchor_tick = world->counters.tick;
    FS_EMIT(world, ANCHOR, anchor, entity->id, .height_mm = now.height_mm);
    return now.is_on_curve;
}
