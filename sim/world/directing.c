#include "world/directing.h"

#include "combat/attacks.h"
#include "combat/spawning.h"
#include "combat/stats.h"
#include "combat/statuses.h"
#include "space/movement.h"

static void freeze_one(fs_world *world, fs_entity *entity, bool is_frozen)
{
    if (entity->is_frozen == is_frozen || entity->matter)
        return;
    entity->is_frozen = is_frozen;
    FS_EMIT(world, FROZEN, frozen, entity->id, .frozen = is_frozen);
    if (is_frozen)
        fs_attacks_cancel(world, entity, &(fs_cause){.kind = FS_CAUSE_FREEZE});
}

void fs_directing_freeze(fs_world *world, fs_entity *entity, bool is_frozen)
{
    if (entity) {
        freeze_one(world, entity, is_frozen);
        return;
    }
    fs_storage_sweep(world);
    FS_EACH_ENTITY (const fs_entity, each, world)
        freeze_one(world, fs_undo_edit(world, each), is_frozen);
}

void fs_directing_set_team(fs_world *world, fs_entity *entity, int32_t team)
{
    if (entity->team == team)
        return;
    entity->team = team;
    FS_EMIT(world, TEAM_CHANGED, team_changed, entity->id, .team = team);
}

fs_answer fs_directing_teleport(fs_world *world, fs_entity *entity,
                                const fs_teleport_command *teleport)
{
    fs_point place = {teleport->x, teleport->z};
    fs_answer answer = fs_spawning_check_place(world, place);
    if (answer != FS_ACCEPTED)
        return answer;
    fs_movement_place(world, entity, place, fs_given_or(teleport->facing, entity->facing));
    fs_spawning_settle(entity);
    FS_EMIT(world, TELEPORTED, teleported, entity->id, .x = place.x, .z = place.z,
            .facing = entity->facing);
    return FS_ACCEPTED;
}

fs_answer fs_directing_apply_status(fs_world *world, fs_entity *entity,
                                    const fs_apply_status_command *apply)
{
    const fs_status *status = FS_FIND(world->def.rules->statuses, apply->status);
    if (!status)
        return FS_REFUSED_UNKNOWN_NAME;
    const fs_blow source = {.level = fs_given_or(apply->level, 1)};
    return fs_statuses_apply(world, entity, status, &source, false) ? FS_ACCEPTED : FS_REFUSED_FULL;
}

static fs_stored_key *find_key(const fs_world *world, int32_t owner, fs_text name)
{
    FS_EACH_OWNED (fs_stored_key, key, &world->pools[FS_KEYS], owner)
        if (fs_text_is(name, key->key.text))
            return key;
    return NULL;
}

fs_answer fs_directing_set_key(fs_world *world, int32_t owner, const fs_set_key_command *set)
{
    fs_pool *keys = &world->pools[FS_KEYS];
    fs_stored_key *key = find_key(world, owner, set->key);
    if (set->number == FS_ABSENT && set->add == FS_ABSENT && !set->text.bytes) {
        if (key) {
            fs_pool_remove(keys, key);
            FS_EMIT(world, KEY, key, owner, .key = set->key, .removed = true);
        }
        return FS_ACCEPTED;
    }
    if (key)
        key = fs_storage_revise(world, FS_KEYS, key);
    else if (fs_pool_count_of(keys, owner) < FS_KEYS_PER_OWNER_MAX)
        key = fs_storage_add(world, FS_KEYS, owner);
    if (!key)
        return FS_REFUSED_FULL;
    key->key = fs_label_of(set->key);
    key->number =
        fs_clamp((int64_t)fs_given_or(set->number, key->number) + fs_given_or(set->add, 0),
                 -INT32_MAX, INT32_MAX);
    if (set->text.bytes)
        key->text = fs_phrase_of(set->text);
    fs_text text = fs_storage_keep_text(world, key->text.text);
    FS_EMIT(world, KEY, key, owner, .key = set->key, .number = key->number, .text = text);
    return FS_ACCEPTED;
}

void fs_directing_emit(fs_world *world, int32_t owner, const fs_emit_command *emit)
{
    FS_EMIT(world, CUSTOM, custom, owner, .name = emit->name,
            .number = fs_given_or(emit->number, 0), .text = emit->text);
}

void fs_directing_end_match(fs_world *world, fs_text result)
{
    world->counters.has_ended = true;
    world->counters.result = fs_phrase_of(result);
    FS_EMIT(world, MATCH_ENDED, match_ended, 0, .result = result);
}
