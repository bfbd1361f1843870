/* Models, shapes and weapons. They are gameplay, because clip names and lengths depend on them. */
#ifndef FS_COMBAT_BODIES_H
#define FS_COMBAT_BODIES_H

#include "rules/clip_names.h"
#include "world/emit.h"

/* A shape is two bits of type and six of model id. */
enum { FS_SHAPE_TYPE_MASK = 0xc0, FS_SHAPE_PROFESSION = 0x40, FS_SHAPE_DUMMY = 0x80 };

/* The row `name` names; `current` if it is absent, and NULL if it is empty. Clears `*is_known` if
 * the table lacks it. */
const void *fs_choose_row(const fs_rules *rules, const char *table, fs_text name,
                          const void *current, bool *is_known);

const fs_model *fs_profession_model(const fs_rules *rules, const fs_profession *profession,
                                    int32_t gender);
/* None while it is transformed, and its fashion weapon if that may stand in. */
const fs_weapon *fs_wielded_weapon(const fs_entity *entity);
fs_performer fs_performer_of(const fs_entity *entity);

void fs_bodies_set_appearance(fs_entity *entity, const fs_appearance_command *appearance);
fs_answer fs_bodies_equip(const fs_world *world, fs_entity *entity, const fs_equip_command *equip);
fs_answer fs_bodies_set_model(fs_world *world, fs_entity *entity, const fs_set_model_command *set);
fs_answer fs_bodies_transform(fs_world *world, fs_entity *entity, int32_t shape);
/* Works out its shape and model again, and announces a change. */
void fs_bodies_refresh(fs_world *world, fs_entity *entity);

#endif
