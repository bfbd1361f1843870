#include "combat/bodies.h"

#include "combat/stances.h"

const void *fs_choose_row(const fs_rules *rules, const char *table, fs_text name,
                          const void *current, bool *is_known)
{
    if (name.size == 0)
        return name.bytes ? NULL : current;
    const fs_row *row = fs_rules_row(rules, table, name);
    if (!row)
        *is_known = false;
    return row;
}

const fs_model *fs_profession_model(const fs_rules *rules, const fs_profession *profession,
                                    int32_t gender)
{
    if (!profession)
        return NULL;
    return FS_FIND(rules->models, gender == FS_FEMALE ? profession->female : profession->male);
}

const fs_weapon *fs_wielded_weapon(const fs_entity *entity)
{
    if (entity->shape != 0)
        return NULL;
    const fs_weapon *fashion = entity->fashion_mode ? entity->fashion_weapon : NULL;
    bool may_stand_in = fashion && (fashion->action_mask & 1 << fs_weapon_type_of(entity->weapon));
    return may_stand_in ? fashion : entity->weapon;
}

fs_performer fs_performer_of(const fs_entity *entity)
{
    return (fs_performer){fs_wielded_weapon(entity), (fs_stance_kind)entity->stance, entity->model};
}

void fs_bodies_set_appearance(fs_entity *entity, const fs_appearance_command *appearance)
{
    entity->fashion_mode = fs_given_or(appearance->fashion_mode, entity->fashion_mode);
    entity->hanger = fs_given_or(appearance->hanger, entity->hanger);
    if (appearance->show_weapon != FS_ABSENT)
        entity->hides_weapon = !appearance->show_weapon;
}

fs_answer fs_bodies_equip(const fs_world *world, fs_entity *entity, const fs_equip_command *equip)
{
    const fs_rules *rules = world->def.rules;
    bool is_known = true;
    const fs_weapon *weapon =
        fs_choose_row(rules, "weapons", equip->weapon, entity->weapon, &is_known);
    const fs_weapon *fashion =
        fs_choose_row(rules, "weapons", equip->fashion_weapon, entity->fashion_weapon, &is_known);
    if (!is_known)
        return FS_REFUSED_UNKNOWN_NAME;
    entity->weapon = weapon;
    entity->fashion_weapon = fashion;
    entity->attack_speed = fs_given_or(equip->attack_speed, entity->attack_speed);
    return FS_ACCEPTED;
}

fs_answer fs_bodies_set_model(fs_world *world, fs_entity *entity, const fs_set_model_command *set)
{
    const fs_rules *rules = world->def.rules;
    bool is_known = true;
    int32_t gender = fs_given_or(set->gender, entity->gender);
    const fs_profession *profession =
        fs_choose_row(rules, "professions", set->profession, entity->profession, &is_known);
    const fs_model *usual =
        profession ? fs_profession_model(rules, profession, gender) : entity->own_model;
    const fs_model *model = fs_choose_row(rules, "models", set->model, usual, &is_known);
    if (!is_known)
        return FS_REFUSED_UNKNOWN_NAME;
    entity->gender = gender;
    entity->profession = profession;
    entity->own_model = model;
    fs_stances_fit_profession(world, entity);
    fs_bodies_refresh(world, entity);
    return FS_ACCEPTED;
}

/* Old data has no type bits, and meant the profession's shape. */
static int32_t with_legacy_fix(int32_t shape)
{
    return shape != 0 && (shape & FS_SHAPE_TYPE_MASK) == 0 ? shape | FS_SHAPE_PROFESSION : shape;
}

fs_answer fs_bodies_transform(fs_world *world, fs_entity *entity, int32_t shape)
{
    if ((shape & FS_SHAPE_TYPE_MASK) == FS_SHAPE_TYPE_MASK)
        return FS_REFUSED_INVALID_SHAPE;
    entity->own_shape = with_legacy_fix(shape);
    fs_bodies_refresh(world, entity);
    return FS_ACCEPTED;
}

/* NULL if the tables have no model for the shape. */
static const fs_model *model_of_shape(const fs_rules *rules, const fs_entity *entity, int32_t shape)
{
    const fs_profession *profession = entity->profession;
    if ((shape & FS_SHAPE_PROFESSION) && profession)
        return FS_FIND(rules->models, entity->gender == FS_FEMALE ? profession->female_transform
                                                                  : profession->male_transform);
    for (size_t i = 0; (shape & FS_SHAPE_DUMMY) && i < rules->models.count; i++)
        if (rules->models.items[i].dummy_id == (shape & ~FS_SHAPE_TYPE_MASK))
            return &rules->models.items[i];
    return NULL;
}

void fs_bodies_refresh(fs_world *world, fs_entity *entity)
{
    int32_t shape = entity->own_shape;
    FS_EACH_OWNED (const fs_active_status, active, &world->pools[FS_STATUSES], entity->id)
        if (active->status->shape != 0)
            shape = with_legacy_fix(active->status->shape);
    const fs_model *model = model_of_shape(world->def.rules, entity, shape);
    if (!model)
        model = entity->own_model;
    bool is_unchanged = shape == entity->shape && fs_is_same_row(model, entity->model);
    entity->shape = shape;
    entity->model = model;
    if (is_unchanged)
        return;
    FS_EMIT(world, SHAPE_CHANGED, shape_changed, entity->id, .shape = shape,
            .model = FS_NAME_OF(model), .model_path = model ? model->path : (fs_text){0});
}
