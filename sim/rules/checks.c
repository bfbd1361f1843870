#include "rules/checks.h"

#include "rules/clip_names.h"
#include "space/walls.h"

/* Well within a world's limit on entities, so that there is always room for players. */
enum { INHABITANTS_MAX = 14000 };

bool fs_check_box(const void *value, fs_error *error)
{
    const fs_box *box = value;
    if (box->min_x >= box->max_x)
        return fs_fail(error, "expected min_x to be less than max_x");
    if (box->min_z >= box->max_z)
        return fs_fail(error, "expected min_z to be less than max_z");
    return true;
}

static bool check_place(const fs_map *map, const char *list, size_t index, fs_point point,
                        fs_error *error)
{
    return fs_is_open_ground(map, point) ||
           fs_fail(error, "expected %s[%zu] within the bounds and in no wall", list, index);
}

bool fs_check_map(const void *value, fs_error *error)
{
    const fs_map *map = value;
    for (size_t i = 0; i < map->spawn_points.count; i++) {
        const fs_spawn_point *spawn = &map->spawn_points.items[i];
        if (!check_place(map, "spawn_points", i, (fs_point){spawn->x, spawn->z}, error))
            return false;
    }
    for (size_t i = 0; i < map->matter_spawns.count; i++) {
        const fs_matter_spawn *spawn = &map->matter_spawns.items[i];
        if (!check_place(map, "matter_spawns", i, (fs_point){spawn->x, spawn->z}, error))
            return false;
    }
    size_t inhabitants = map->matter_spawns.count;
    for (size_t i = 0; i < map->npc_spawns.count; i++) {
        const fs_npc_spawn *spawn = &map->npc_spawns.items[i];
        inhabitants += (size_t)spawn->count;
        if (!check_place(map, "npc_spawns", i, (fs_point){spawn->x, spawn->z}, error))
            return false;
    }
    if (inhabitants > INHABITANTS_MAX)
        return fs_fail(error, "expected at most %d NPCs and matter, got %zu", INHABITANTS_MAX,
                       inhabitants);
    if (map->spawn_points.count == 0 && !fs_is_open_ground(map, fs_box_middle(&map->bounds)))
        return fs_fail(error, "expected spawn_points, because the middle of the map is in a wall");
    return true;
}

bool fs_check_effect(const void *value, fs_error *error)
{
    const fs_effect *effect = value;
    bool does_something = effect->damage || effect->damage_per_level || effect->damage_percent ||
                          effect->heal || effect->heal_per_level || effect->heal_percent ||
                          effect->energy || effect->apply_status.size ||
                          effect->remove_status.size || effect->knockback_mm || effect->dash_mm ||
                          effect->transform != FS_UNSET;
    return does_something ||
           fs_fail(error, "it does nothing; expected one of damage, heal, energy, apply_status, "
                          "remove_status, knockback_mm, dash_mm, transform");
}

bool fs_check_stance(const void *value, fs_error *error)
{
    static const fs_field name = {.type = FS_FIELD_ENUM, .choices = fs_stance_kind_names};
    int32_t kind;
    if (!fs_field_set_text(&name, &kind, ((const fs_stance *)value)->row.name, error))
        return fs_fail_in(error, "as a stance's name, ");
    return kind != FS_STANCE_STAND ||
           fs_fail(error, "standing is always allowed, and takes no row");
}

bool fs_check_timeline(const void *value, fs_error *error)
{
    const fs_timeline_rules *timeline = value;
    if (timeline->action_clip.size == 0)
        return fs_fail(error, "action_clip: expected a pattern, since an empty clip means a stop");
    return (fs_clip_pattern_check(timeline->cast_clip, error) ||
            fs_fail_in(error, "cast_clip: ")) &&
           (fs_clip_pattern_check(timeline->launch_clip, error) ||
            fs_fail_in(error, "launch_clip: ")) &&
           (fs_clip_pattern_check(timeline->land_clip, error) ||
            fs_fail_in(error, "land_clip: ")) &&
           (fs_clip_pattern_check(timeline->action_clip, error) ||
            fs_fail_in(error, "action_clip: "));
}

bool fs_check_rules(const void *value, fs_error *error)
{
    const fs_rules *rules = value;
    const fs_model *dummies[64] = {0};
    for (size_t i = 0; i < rules->models.count; i++) {
        const fs_model *model = &rules->models.items[i];
        if (model->dummy_id == FS_UNSET)
            continue;
        if (dummies[model->dummy_id])
            return fs_fail(error, "models.%.*s.dummy_id: %.*s has it too",
                           FS_TEXT_ARGS(model->row.name),
                           FS_TEXT_ARGS(dummies[model->dummy_id]->row.name));
        dummies[model->dummy_id] = model;
    }
    return true;
}
