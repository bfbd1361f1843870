#include "replay/explain/phrases.h"

#include "combat/stats.h"
#include "rules/clip_names.h"
#include "space/angle.h"

fs_phrase fs_name_of(const fs_world *world, int32_t entity)
{
    if (entity == 0)
        return fs_phrase_of(fs_text_of("the game"));
    const fs_entity *named = fs_world_entity(world, entity);
    const char *name = named ? named->name.text : "";
    bool is_enough = name[0] && !named->npc && !named->matter;
    FS_EACH (const fs_entity, other, &world->pools[FS_ENTITIES])
        is_enough = is_enough && (other == named || other->name.hash != named->name.hash);
    fs_phrase phrase = {0};
    snprintf(phrase.text, sizeof phrase.text, is_enough ? "%s" : "%s@%d", name[0] ? name : "entity",
             entity);
    return phrase;
}

json_t *fs_finding_about(json_t *list, const fs_world *world, const char *type, int32_t entity)
{
    json_t *finding = fs_finding_add(list, world->counters.tick, type, entity);
    fs_finding_set(finding, "{s:o}", "name",
                   fs_json_text(fs_text_of(fs_name_of(world, entity).text)));
    return finding;
}

int64_t fs_distance_mm(fs_point from, fs_point to)
{
    int64_t nearest = fs_length_of((int64_t)to.x - from.x, (int64_t)to.z - from.z);
    return nearest + !fs_is_within(from, to, nearest);
}

int32_t fs_end_of_switch(const fs_entity *entity, int32_t now)
{
    return now + entity->phase_ticks +
           (entity->phase == FS_PHASE_WINDUP ? entity->planned_switching_ticks : 0) +
           (entity->phase != FS_PHASE_RECOVERY ? entity->planned_recovery_ticks : 0);
}

void fs_explain_wall(json_t *finding, const fs_world *world, const fs_box *wall)
{
    int index = (int)(wall - world->def.map->walls.items);
    fs_finding_set(finding, "{s:i}", "wall", index);
    fs_finding_note(finding,
                    "The wall runs from (%d, %d) to (%d, %d). It is walls[%d] of the map %.*s.",
                    wall->min_x, wall->min_z, wall->max_x, wall->max_z, index,
                    FS_TEXT_ARGS(world->def.map->row.name));
}

/* 0 is for ever, and so later than any tick. */
static void extend_until(json_t *finding, int32_t tick)
{
    const json_t *so_far = json_object_get(finding, "until_tick");
    if (!so_far || tick == 0 ||
        (json_integer_value(so_far) != 0 && json_integer_value(so_far) < tick))
        fs_finding_set(finding, "{s:i}", "until_tick", tick);
}

static bool has_tag(const fs_status *status, fs_tag tag)
{
    for (size_t i = 0; i < status->tags.count; i++)
        if (status->tags.items[i].tag == (int32_t)tag)
            return true;
    return false;
}

void fs_explain_tag(json_t *finding, const fs_world *world, const fs_entity *entity, fs_tag tag)
{
    FS_EACH_OWNED (const fs_active_status, active, &world->pools[FS_STATUSES], entity->id) {
        if (!has_tag(active->status, tag))
            continue;
        int32_t until_tick = active->ticks > 0 ? world->counters.tick + active->ticks : 0;
        extend_until(finding, until_tick);
        if (fs_finding_number(finding, "until_tick") == until_tick)
            fs_finding_set(finding, "{s:o, s:i}", "status", fs_json_text(active->status->row.name),
                           "by", active->by);
        fs_finding_note(finding,
                        until_tick ? "The status %.*s, from %s, was to last until tick %d."
                                   : "The status %.*s, from %s, was to last until it was removed.",
                        FS_TEXT_ARGS(active->status->row.name), fs_name_of(world, active->by).text,
                        until_tick);
    }
}

void fs_explain_invulnerability(json_t *finding, const fs_world *world, const fs_entity *entity)
{
    if (!fs_forms_can_be_damaged(entity)) {
        int32_t until_tick = fs_end_of_switch(entity, world->counters.tick);
        extend_until(finding, until_tick);
        fs_finding_set(finding, "{s:s}", "phase", fs_phase_names[entity->phase]);
        fs_finding_note(finding, "In the %s phase of a switch to %.*s, and so safe until tick %d.",
                        fs_phase_names[entity->phase], FS_TEXT_ARGS(entity->target_form->row.name),
                        until_tick);
    }
    fs_explain_tag(finding, world, entity, FS_TAG_INVULNERABLE);
}

static fs_error cause_in_words(const fs_world *world, const fs_decision *decision)
{
    const fs_cause *cause = decision->cause;
    fs_error words;
    static const char *const openings[] = {
        [FS_CAUSE_HIT] = "was hit by",
        [FS_CAUSE_DEATH] = "was killed by",
        [FS_CAUSE_STATUS] = "got the status",
        [FS_CAUSE_SWITCH] = "began a switch to",
        [FS_CAUSE_CANCEL] = "sent a cancel command",
        [FS_CAUSE_FREEZE] = "was frozen by the game",
        [FS_CAUSE_DESPAWN] = "left the match",
    };
    fs_error_set(&words, "%s %s", fs_name_of(world, decision->entity->id).text,
                 openings[cause->kind]);
    if (cause->kind == FS_CAUSE_SWITCH)
        fs_error_append(&words, " %.*s", FS_TEXT_ARGS(decision->entity->target_form->row.name));
    if (cause->status)
        fs_error_append(&words, " %.*s from", FS_TEXT_ARGS(cause->status->row.name));
    if (!cause->blow)
        return words;
    fs_error_append(&words, " %s", fs_name_of(world, cause->blow->by).text);
    if (cause->blow->attack)
        fs_error_append(&words, ", with attack %d", cause->blow->attack);
    else if (cause->blow->modifiers & FS_HIT_PERIODIC)
        fs_error_append(&words, ", through the effects of a status");
    else if (cause->blow->modifiers & FS_HIT_TRIGGERED)
        fs_error_append(&words, ", through the trigger of a status");
    return words;
}

static void set_cause(json_t *finding, const fs_cause *cause)
{
    static const char *const names[] = {
        [FS_CAUSE_HIT] = "hit",         [FS_CAUSE_DEATH] = "death",   [FS_CAUSE_STATUS] = "status",
        [FS_CAUSE_SWITCH] = "switch",   [FS_CAUSE_CANCEL] = "cancel", [FS_CAUSE_FREEZE] = "freeze",
        [FS_CAUSE_DESPAWN] = "despawn",
    };
    fs_finding_set(finding, "{s:s}", "cause", names[cause->kind]);
    if (cause->blow)
        fs_finding_set(finding, "{s:i, s:i}", "by", cause->blow->by, "by_attack",
                       cause->blow->attack);
    if (cause->status)
        fs_finding_set(finding, "{s:o}", "status", fs_json_text(cause->status->row.name));
}

static void explain_cancelled_skill(json_t *finding, const fs_decision *decision, const char *cause)
{
    const fs_entity *caster = decision->entity;
    fs_finding_set(finding, "{s:i, s:o, s:s, s:i}", "attack", caster->skill_attack, "skill",
                   fs_json_text(caster->skill->row.name), "phase",
                   fs_skill_phase_names[caster->skill_phase], "sections_dropped",
                   decision->sections_dropped);
    fs_finding_say(finding, "The skill %.*s (attack %d) was cancelled in its %s phase: %s.",
                   FS_TEXT_ARGS(caster->skill->row.name), caster->skill_attack,
                   fs_skill_phase_names[caster->skill_phase], cause);
    int32_t sections = fs_skill_section_count(caster->skill);
    if (decision->sections_dropped == sections)
        fs_finding_note(finding, "It was never released. Its cost and cooldown stand.");
    else if (decision->sections_dropped == 0)
        fs_finding_note(finding, "All of it had been released, so nothing was lost.");
    else
        fs_finding_note(finding, "Of its %d sections, %d had been released. The rest were lost.",
                        sections, sections - decision->sections_dropped);
}

void fs_explain_cut(json_t *list, const fs_world *world, const fs_decision *decision)
{
    const fs_entity *entity = decision->entity;
    const char *type = decision->kind == FS_DECIDED_INTERRUPTION  ? "interrupted"
                       : decision->kind == FS_DECIDED_BUFFER_LOSS ? "buffer_lost"
                                                                  : "cancelled";
    json_t *finding = fs_finding_about(list, world, type, entity->id);
    const fs_error cause = cause_in_words(world, decision);
    set_cause(finding, decision->cause);
    if (decision->kind == FS_DECIDED_CANCEL_SKILL) {
        explain_cancelled_skill(finding, decision, cause.message);
    } else if (decision->kind == FS_DECIDED_CANCEL_STRIKE) {
        fs_finding_set(finding, "{s:i}", "attack", decision->attack->id);
        fs_finding_say(finding, "Attack %d was cancelled before its strike at tick %d: %s.",
                       decision->attack->id, decision->attack->strike_tick, cause.message);
    } else if (decision->kind == FS_DECIDED_BUFFER_LOSS) {
        fs_finding_say(finding, "The buffered switch to %.*s never ran: %s.",
                       FS_TEXT_ARGS(entity->buffered_form->row.name), cause.message);
    } else {
        int32_t until_tick = world->counters.tick + entity->phase_ticks;
        fs_finding_set(finding, "{s:o, s:s, s:i}", "form",
                       fs_json_text(entity->target_form->row.name), "phase",
                       fs_phase_names[entity->phase], "until_tick", until_tick);
        fs_finding_say(finding, "The switch to %.*s was interrupted: %s.",
                       FS_TEXT_ARGS(entity->target_form->row.name), cause.message);
        if (entity->phase == FS_PHASE_WINDUP)
            fs_finding_note(finding,
                            "It was still in its windup, which gives no protection. That was to "
                            "end at tick %d.",
                            until_tick);
    }
}
