#include "rules/checks.h"

#include "rules/clip_names.h"
#include "space/walls.h"

/* Well within a world's limit on entities, so that there is always room for players. */
enum { INHABITANTS_MAX = 14000 };
/* Anything smaller was probably meant in metres. */
enum { VIEW_RADIUS_MM_MIN = 1000 };

bool fs_check_box(const void *value, fs_error *error)
{
    const fs_box *box = value;
    if (box->min_x >= box->max_x)
        return fs_fail(error, "min_x: expected less than max_x");
    if (box->min_z >= box->max_z)
        return fs_fail(error, "min_z: expected less than max_z");
    return true;
}

static bool check_place(const fs_map *map, int32_t x, int32_t z, fs_error *error)
{
    return fs_is_open_ground(map, (fs_point){x, z}) ||
           fs_fail(error, "expected a place within the bounds and in no wall");
}

bool fs_check_spawn_point(const void *owner, size_t index, fs_error *error)
{
    const fs_map *map = owner;
    const fs_spawn_point *spawn = &map->spawn_points.items[index];
    return check_place(map, spawn->x, spawn->z, error);
}

bool fs_check_npc_spawn(const void *owner, size_t index, fs_error *error)
{
    const fs_map *map = owner;
    const fs_npc_spawn *spawn = &map->npc_spawns.items[index];
    return check_place(map, spawn->x, spawn->z, error);
}

bool fs_check_matter_spawn(const void *owner, size_t index, fs_error *error)
{
    const fs_map *map = owner;
    const fs_matter_spawn *spawn = &map->matter_spawns.items[index];
    return check_place(map, spawn->x, spawn->z, error);
}

bool fs_check_map(const void *value, fs_error *error)
{
    const fs_map *map = value;
    size_t inhabitants = map->matter_spawns.count;
    for (size_t i = 0; i < map->npc_spawns.count; i++)
        inhabitants += (size_t)map->npc_spawns.items[i].count;
    if (inhabitants > INHABITANTS_MAX)
        return fs_fail(error, "expected at most %d NPCs and matter, got %zu", INHABITANTS_MAX,
                       inhabitants);
    if (map->view_radius_mm > 0 && map->view_radius_mm < VIEW_RADIUS_MM_MIN)
        return fs_fail(error, "view_radius_mm: expected 0, or at least %d", VIEW_RADIUS_MM_MIN);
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

bool fs_check_action_pattern(fs_text pattern, fs_error *error)
{
    if (pattern.size == 0)
        return fs_fail(error, "expected a pattern, since an empty clip means a stop");
    return fs_clip_pattern_check(pattern, error);
}
