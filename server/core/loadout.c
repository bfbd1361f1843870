#include "core/loadout.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/claims.h"

enum { UNLOCKED_FORMS_MAX = 64 };

struct fs_loadout {
    json_t *claim; /* The commands' text points into it. */
    fs_command spawn;
    fs_command modify;
    fs_buffer skill_list; /* As a spawn takes it. */
};

static const fs_field *argument_of(fs_command_kind kind, const char *name)
{
    return fs_layout_find(fs_command_layout(kind), fs_text_of(name));
}

static bool read_argument(fs_command *command, const char *name, const json_t *value,
                          fs_error *error)
{
    return fs_claim_read(argument_of(command->kind, name), value, &command->as, error);
}

static bool read_skill(fs_buffer *list, const char *name, const json_t *level, fs_error *error)
{
    fs_command grant = fs_command_of(FS_COMMAND_GRANT_SKILL, 0);
    if (!fs_field_set_text(argument_of(grant.kind, "skill"), &grant.as, fs_text_of(name), error))
        return false;
    if (strpbrk(name, ",:") || name[0] == ' ')
        return fs_fail(error, "expected one skill's name, got \"%s\"", name);
    if (!read_argument(&grant, "level", level, error))
        return fs_fail_in(error, "%s: ", name);
    fs_buffer_print(list, "%s%s:%" PRId32, list->size ? "," : "", name, grant.as.grant_skill.level);
    return true;
}

static bool read_skills(fs_loadout *loadout, json_t *skills, fs_error *error)
{
    if (!json_is_object(skills) && !fs_claim_is_empty(skills))
        return fs_fail(error, "expected a map of skills to levels, got %s", fs_claim_kind(skills));
    fs_buffer *list = &loadout->skill_list;
    const char *name;
    json_t *level;
    json_object_foreach (skills, name, level)
        if (!read_skill(list, name, level, error))
            return false;
    const fs_field *field = argument_of(FS_COMMAND_SPAWN, "skills");
    if (list->size > (size_t)field->max)
        return fs_fail(error, "expected at most %" PRId32 " bytes of names and levels, got %zu",
                       field->max, list->size);
    return fs_field_set_text(field, &loadout->spawn.as,
                             (fs_text){list->size ? (const char *)list->data : "", list->size},
                             error);
}

static bool read_modifiers(fs_loadout *loadout, json_t *modifiers, fs_error *error)
{
    if (!json_is_object(modifiers) && !fs_claim_is_empty(modifiers))
        return fs_fail(error, "expected a map, got %s", fs_claim_kind(modifiers));
    const char *name;
    json_t *value;
    json_object_foreach (modifiers, name, value) {
        if (!argument_of(FS_COMMAND_MODIFY, name)) {
            fs_error_set(error, "unknown key \"%.80s\"; expected one of ", name);
            fs_layout_append_names(fs_command_layout(FS_COMMAND_MODIFY), error);
            return false;
        }
        if (!read_argument(&loadout->modify, name, fs_claim_get(modifiers, name), error))
            return false;
    }
    return true;
}

static bool read_unlocked(fs_loadout *loadout, json_t *forms, fs_error *error)
{
    (void)loadout;
    if (!json_is_array(forms) && !fs_claim_is_empty(forms))
        return fs_fail(error, "expected a list of forms, got %s", fs_claim_kind(forms));
    if (json_array_size(forms) > UNLOCKED_FORMS_MAX)
        return fs_fail(error, "expected at most %d forms, got %zu", UNLOCKED_FORMS_MAX,
                       json_array_size(forms));
    fs_command unlock = fs_command_of(FS_COMMAND_UNLOCK, 0);
    for (size_t i = 0; i < json_array_size(forms); i++)
        if (!read_argument(&unlock, "form", json_array_get(forms, i), error))
            return false;
    return true;
}

/* One with no reader of its own is the spawn's argument of that name. */
typedef struct loadout_key {
    const char *name;
    const char *table; /* Of the rules, if it names a row. */
    bool (*read)(fs_loadout *loadout, json_t *value, fs_error *error);
} loadout_key;

static const loadout_key keys[] = {
    {.name = "team"},
    {.name = "profession", .table = "professions"},
    {.name = "gender"},
    {.name = "model", .table = "models"},
    {.name = "weapon", .table = "weapons"},
    {.name = "skills", .read = read_skills},
    {.name = "modifiers", .read = read_modifiers},
    {.name = "unlocked", .read = read_unlocked},
};

bool fs_loadout_has_key(const char *key)
{
    for (size_t i = 0; i < FS_COUNT(keys); i++)
        if (strcmp(keys[i].name, key) == 0)
            return true;
    return false;
}

/* A misspelt `skills` would otherwise give a player all of them. */
static bool check_keys(json_t *claim, fs_error *error)
{
    if (!json_is_object(claim) && !fs_claim_is_empty(claim))
        return fs_fail(error, "expected a map, got %s", fs_claim_kind(claim));
    const char *name;
    json_t *value;
    json_object_foreach (claim, name, value) {
        if (fs_loadout_has_key(name))
            continue;
        fs_error_set(error, "unknown key \"%.80s\"", name);
        for (size_t i = 0; i < FS_COUNT(keys); i++)
            fs_error_append(error, "%s%s", i ? ", " : "; expected one of ", keys[i].name);
        return false;
    }
    return true;
}

static bool read_key(fs_loadout *loadout, const loadout_key *key, fs_error *error)
{
    json_t *value = fs_claim_get(loadout->claim, key->name);
    if (!key->read)
        return read_argument(&loadout->spawn, key->name, value, error);
    return !value || key->read(loadout, value, error) || fs_fail_in(error, "%s: ", key->name);
}

fs_loadout *fs_loadout_read(json_t *claim, fs_error *error)
{
    fs_loadout *loadout = fs_alloc(sizeof *loadout);
    *loadout = (fs_loadout){.claim = json_incref(claim),
                            .spawn = fs_command_of(FS_COMMAND_SPAWN, 0),
                            .modify = fs_command_of(FS_COMMAND_MODIFY, 0)};
    bool ok = check_keys(claim, error);
    for (size_t i = 0; ok && i < FS_COUNT(keys); i++)
        ok = read_key(loadout, &keys[i], error);
    if (ok)
        return loadout;
    fs_error_prepend(error, "loadout: ");
    fs_loadout_destroy(loadout);
    return NULL;
}

json_t *fs_loadout_claim(const fs_loadout *loadout)
{
    return loadout->claim;
}

void fs_loadout_destroy(fs_loadout *loadout)
{
    if (!loadout)
        return;
    json_decref(loadout->claim);
    fs_buffer_free(&loadout->skill_list);
    free(loadout);
}

static bool check_row(const fs_rules *rules, const char *table, fs_text name, fs_error *error)
{
    return fs_rules_row(rules, table, name) || fs_rules_refuse_row(rules, table, name, error);
}

static bool check_skills(json_t *skills, const fs_rules *rules, fs_error *error)
{
    const char *name;
    json_t *value;
    json_object_foreach (skills, name, value) {
        const fs_skill *skill = FS_FIND(rules->skills, fs_text_of(name));
        if (!skill)
            return fs_rules_refuse_row(rules, "skills", fs_text_of(name), error);
        fs_field range = {.name = name, .type = FS_FIELD_INT, .max = skill->max_level};
        int32_t level;
        if (!fs_claim_read(&range, value, &level, error))
            return false;
    }
    return true;
}

bool fs_loadout_check(const fs_loadout *loadout, const fs_rules *rules, fs_error *error)
{
    if (!loadout)
        return true;
    for (const loadout_key *key = keys; key < keys + FS_COUNT(keys); key++) {
        fs_text name = fs_claim_text(json_object_get(loadout->claim, key->name));
        if (key->table && name.size > 0 && !check_row(rules, key->table, name, error))
            return fs_fail_in(error, "loadout: %s: ", key->name);
    }
    if (!check_skills(json_object_get(loadout->claim, "skills"), rules, error))
        return fs_fail_in(error, "loadout: skills: ");
    const json_t *forms = json_object_get(loadout->claim, "unlocked");
    for (size_t i = 0; i < json_array_size(forms); i++)
        if (!check_row(rules, "forms", fs_claim_text(json_array_get(forms, i)), error))
            return fs_fail_in(error, "loadout: unlocked: ");
    return true;
}

fs_command fs_loadout_spawn_of(const fs_loadout *loadout, int32_t entity)
{
    fs_command spawn = loadout ? loadout->spawn : fs_command_of(FS_COMMAND_SPAWN, 0);
    spawn.entity = entity;
    return spawn;
}

void fs_loadout_queue_grants(const fs_loadout *loadout, int32_t entity, fs_match *match)
{
    if (!loadout)
        return;
    fs_command modify = loadout->modify;
    modify.entity = entity;
    if (json_object_size(json_object_get(loadout->claim, "modifiers")) > 0)
        fs_match_queue(match, &modify);
    const json_t *forms = json_object_get(loadout->claim, "unlocked");
    for (size_t i = 0; i < json_array_size(forms); i++) {
        fs_command unlock = fs_command_of(FS_COMMAND_UNLOCK, entity);
        unlock.as.unlock.form = fs_claim_text(json_array_get(forms, i));
        fs_match_queue(match, &unlock);
    }
}
