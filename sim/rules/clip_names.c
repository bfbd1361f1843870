#include "rules/clip_names.h"

#include <assert.h>

#include "rules/models.h"

enum { PREFIX, WEAPON, AIR, SECTION, PLACEHOLDER_COUNT };

static const char *const placeholders[PLACEHOLDER_COUNT] = {"{prefix}", "{weapon}", "{air}",
                                                            "{section}"};

/* PLACEHOLDER_COUNT if none starts there. */
static size_t placeholder_at(fs_text pattern, size_t at)
{
    for (size_t i = 0; pattern.bytes[at] == '{' && i < PLACEHOLDER_COUNT; i++) {
        size_t size = strlen(placeholders[i]);
        if (pattern.size - at >= size && memcmp(pattern.bytes + at, placeholders[i], size) == 0)
            return i;
    }
    return PLACEHOLDER_COUNT;
}

bool fs_clip_pattern_check(fs_text pattern, fs_error *error)
{
    bool is_used[PLACEHOLDER_COUNT] = {false};
    for (size_t at = 0; at < pattern.size; at++) {
        if (pattern.bytes[at] != '{')
            continue;
        size_t placeholder = placeholder_at(pattern, at);
        if (placeholder == PLACEHOLDER_COUNT || is_used[placeholder])
            return fs_fail(error,
                           "expected only {prefix}, {weapon}, {air} and {section}, once each");
        is_used[placeholder] = true;
    }
    return true;
}

static fs_text weapon_suffix(const fs_rules *rules, const fs_action *action,
                             const fs_weapon *weapon)
{
    for (size_t i = 0; i < action->suffixes.count; i++)
        if (action->suffixes.items[i].type == fs_weapon_type_of(weapon))
            return action->suffixes.items[i].suffix;
    if (action->suffix.size)
        return action->suffix;
    return weapon ? weapon->suffix : rules->timeline.unarmed;
}

static void append(fs_phrase *name, size_t *size, fs_text text)
{
    assert(*size + text.size <= FS_PATH_BYTES_MAX);
    if (text.size > 0)
        memcpy(name->text + *size, text.bytes, text.size);
    *size += text.size;
}

/* The result's hash is left at 0: no clip's name reaches the checksum. */
static fs_phrase expand(const fs_rules *rules, fs_text pattern, const fs_action *action,
                        const fs_section *section, fs_performer performer)
{
    const fs_timeline_rules *timeline = &rules->timeline;
    fs_text values[PLACEHOLDER_COUNT] = {
        [PREFIX] = action->prefix.size ? action->prefix : action->row.name,
        [WEAPON] = weapon_suffix(rules, action, performer.weapon),
        [SECTION] = section ? section->suffix : (fs_text){0},
    };
    if (performer.stance == FS_STANCE_WING || performer.stance == FS_STANCE_FLYSWORD)
        values[AIR] = performer.stance == FS_STANCE_WING ? timeline->wing : timeline->flysword;

    fs_phrase name = {0};
    size_t size = 0;
    for (size_t at = 0; at < pattern.size;) {
        size_t placeholder = placeholder_at(pattern, at);
        if (placeholder == PLACEHOLDER_COUNT) {
            append(&name, &size, (fs_text){pattern.bytes + at++, 1});
            continue;
        }
        if (placeholder == SECTION && values[SECTION].size)
            append(&name, &size, timeline->section_separator);
        append(&name, &size, values[placeholder]);
        at += strlen(placeholders[placeholder]);
    }
    return name;
}

fs_phrase fs_clip_of_action(const fs_rules *rules, const fs_action *action, fs_performer performer)
{
    return expand(rules, rules->timeline.action_clip, action, NULL, performer);
}

fs_phrase fs_clip_of_skill(const fs_rules *rules, const fs_skill *skill, fs_skill_phase phase,
                           int32_t section, fs_performer performer)
{
    const fs_action *action = FS_FIND(rules->actions, skill->action);
    if (!action)
        return (fs_phrase){0};
    const fs_timeline_rules *timeline = &rules->timeline;
    if (phase == FS_SKILL_CAST)
        return expand(rules, timeline->cast_clip, action, NULL, performer);
    return expand(rules, phase == FS_SKILL_LAUNCH ? timeline->launch_clip : timeline->land_clip,
                  action, fs_skill_section(skill, section), performer);
}

int32_t fs_clip_length_ms(const fs_rules *rules, const fs_model *model, fs_text clip,
                          int32_t fallback_ms)
{
    const fs_model_clip *own = fs_model_clip_named(model, clip);
    if (own)
        return own->length_ms;
    const fs_clip *shared = FS_FIND(rules->clips, clip);
    return shared ? shared->length_ms : fallback_ms;
}

int32_t fs_skill_given_ms(const fs_skill *skill, fs_skill_phase phase, int32_t section_number)
{
    const fs_section *section = fs_skill_section(skill, section_number);
    if (phase == FS_SKILL_CAST)
        return skill->cast_ms;
    if (phase == FS_SKILL_LAUNCH)
        return section && section->launch_ms != FS_UNSET ? section->launch_ms : skill->launch_ms;
    return section && section->land_ms != FS_UNSET ? section->land_ms : skill->land_ms;
}

int32_t fs_skill_phase_ms(const fs_rules *rules, const fs_skill *skill, fs_skill_phase phase,
                          int32_t section, fs_performer performer)
{
    int32_t ms = fs_skill_given_ms(skill, phase, section);
    if (ms != FS_UNSET)
        return ms;
    fs_phrase name = fs_clip_of_skill(rules, skill, phase, section, performer);
    ms = fs_clip_length_ms(rules, performer.model, fs_text_of(name.text), FS_UNSET);
    if (ms != FS_UNSET || performer.stance == FS_STANCE_STAND)
        return ms == FS_UNSET ? 0 : ms;
    performer.stance = FS_STANCE_STAND;
    return fs_skill_phase_ms(rules, skill, phase, section, performer);
}
