/* Standing, sitting, jumping, flying and riding. */
#ifndef FS_COMBAT_STANCES_H
#define FS_COMBAT_STANCES_H

#include "world/emit.h"

/* NULL while it stands. */
const fs_stance *fs_stance_of(const fs_rules *rules, const fs_entity *entity);

static inline int32_t fs_stance_speed_percent(const fs_rules *rules, const fs_entity *entity)
{
    const fs_stance *stance =
        entity->stance == FS_STANCE_STAND ? NULL : fs_stance_of(rules, entity);
    return stance ? stance->speed_percent : 100;
}

fs_answer fs_stances_take(fs_world *world, fs_entity *entity, fs_stance_kind kind);
void fs_stances_stand(fs_world *world, fs_entity *entity);
/* One tick of a stance that ends by itself. */
void fs_stances_update(fs_world *world, fs_entity *entity);
/* Stands it up if its profession does not allow its stance. */
void fs_stances_fit_profession(fs_world *world, fs_entity *entity);

static inline bool fs_is_flying(int32_t stance)
{
    return stance == FS_STANCE_WING || stance == FS_STANCE_FLYSWORD;
}

#endif
