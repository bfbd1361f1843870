#include "presentation/weapons.h"

#include "combat/bodies.h"
#include "presentation/channels.h"

static bool is_hidden_by_clip(const fs_world *world, const fs_entity *entity)
{
    FS_EACH_OWNED (const fs_channel_clip, clip, &world->pools[FS_CLIPS], entity->id)
        if (clip->is_playing && clip->hides_weapon)
            return true;
    return false;
}

void fs_weapons_show(fs_world *world, const fs_entity *entity)
{
    const fs_weapon *weapon = fs_wielded_weapon(entity);
    bool is_visible = weapon && !entity->hides_weapon && !is_hidden_by_clip(world, entity);
    int32_t hanger = weapon ? entity->hanger : FS_HANGER_HAND;
    if (fs_is_same_row(weapon, entity->shown_weapon) && is_visible == entity->shown_visible &&
        hanger == entity->shown_hanger)
        return;
    if (!fs_is_same_row(weapon, entity->shown_weapon))
        fs_channels_rename_loops(world, entity);
    fs_entity *edited = fs_undo_edit(world, entity);
    edited->shown_weapon = weapon;
    edited->shown_visible = is_visible;
    edited->shown_hanger = hanger;
    const fs_timeline_rules *hooks = &world->def.rules->timeline;
    bool is_in_hand = hanger == FS_HANGER_HAND;
    FS_EMIT(world, WEAPON, weapon, entity->id, .weapon = FS_NAME_OF(weapon),
            .weapon_type = fs_weapon_type_of(weapon), .visible = is_visible,
            .left_hook = is_in_hand ? hooks->left_hand_hook : hooks->left_shoulder_hook,
            .right_hook = is_in_hand ? hooks->right_hand_hook : hooks->right_shoulder_hook);
}
