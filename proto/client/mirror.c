#include "client/mirror.h"

#include <stdlib.h>

/* What a server may make a client hold on to. The mirror leaves out what is beyond them. */
enum { TEXTS_MAX = 1 << 18, MEMBERS_MAX = 1 << 18, EFFECTS_MAX = 1 << 18 };

static void free_member(fs_member *member)
{
    fs_course_free(&member->course);
    free(member->statuses);
    free(member->names);
}

void fs_mirror_free(fs_mirror *mirror)
{
    for (size_t i = 0; i < mirror->count; i++)
        free_member(&mirror->members[i]);
    free(mirror->members);
    free(mirror->effects);
    fs_name_map_free(&mirror->texts);
    fs_arena_free(&mirror->arena);
    *mirror =
        (fs_mirror){.history_ticks = mirror->history_ticks, .skips_looks = mirror->skips_looks};
}

static fs_text text_in(const fs_client_event *event, const char *name)
{
    const fs_view_field *field = fs_view_find(event, name);
    return field && field->text.size > 0 && field->text.size <= FS_PATH_BYTES_MAX ? field->text
                                                                                  : fs_text_of("");
}

const char *fs_mirror_text(fs_mirror *mirror, const fs_client_event *event, const char *field)
{
    fs_text text = text_in(event, field);
    const char *kept = fs_name_map_find(&mirror->texts, text);
    if (kept || mirror->texts.count == TEXTS_MAX)
        return kept ? kept : "";
    text = fs_text_copy(&mirror->arena, text);
    fs_name_map_add(&mirror->texts, text, (char *)text.bytes);
    return text.bytes;
}

/* Where the member is, or would go. */
static size_t place_of(const fs_mirror *mirror, int64_t id)
{
    size_t low = 0;
    for (size_t high = mirror->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (mirror->members[middle].told.id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

fs_member *fs_mirror_find(const fs_mirror *mirror, int64_t id)
{
    size_t place = place_of(mirror, id);
    return place < mirror->count && mirror->members[place].told.id == id ? &mirror->members[place]
                                                                         : NULL;
}

static void close_gap(void *items, size_t *count, size_t index, size_t item_size)
{
    char *gap = (char *)items + index * item_size;
    memmove(gap, gap + item_size, (--*count - index) * item_size);
}

static void remove_member(fs_mirror *mirror, fs_member *member)
{
    free_member(member);
    close_gap(mirror->members, &mirror->count, (size_t)(member - mirror->members), sizeof *member);
}

/* A `spawned` names its kind, and a snapshot's row has a field for each but players. */
static fs_entity_kind kind_in(const fs_client_event *event)
{
    for (fs_entity_kind kind = FS_KIND_NPC; kind <= FS_KIND_MATTER; kind++)
        if (fs_text_is(text_in(event, "kind"), fs_entity_kind_names[kind]) ||
            text_in(event, fs_entity_kind_names[kind]).size > 0)
            return kind;
    return FS_KIND_PLAYER;
}

/* From a `spawned`, or the fields that an `entity` row shares with one. */
static fs_member *add_member(fs_mirror *mirror, const fs_client_event *event)
{
    size_t place = place_of(mirror, event->entity);
    mirror->members =
        fs_grow(mirror->members, &mirror->capacity, mirror->count + 1, sizeof(fs_member));
    fs_member *member = &mirror->members[place];
    memmove(member + 1, member, (mirror->count++ - place) * sizeof *member);

    fs_text name = text_in(event, "name");
    fs_text player = text_in(event, "player");
    *member = (fs_member){.kind = kind_in(event), .names = fs_alloc(name.size + player.size + 2)};
    member->told = (fs_mirror_entity){
        .id = event->entity,
        .kind = text_in(event, "kind").size > 0 ? fs_mirror_text(mirror, event, "kind")
                                                : fs_entity_kind_names[member->kind],
        .row = fs_mirror_text(mirror, event, "row"),
        .name = memcpy(member->names, name.bytes, name.size),
        .player = memcpy(member->names + name.size + 1, player.bytes, player.size),
        .team = fs_view_int(event, "team"),
        .hp = fs_view_int(event, "hp"),
        .max_hp = fs_view_int(event, "hp"),
        .facing = fs_view_int(event, "facing"),
        .form = fs_mirror_text(mirror, event, "form"),
        .target_form = "",
        .phase = fs_phase_names[FS_PHASE_IDLE],
        .skill = "",
        .skill_phase = "",
        .stance = fs_stance_kind_names[FS_STANCE_STAND],
        .model = fs_mirror_text(mirror, event, "model"),
        .weapon = "",
    };
    fs_course_add(&member->course, event, true, mirror->history_ticks);
    return member;
}

static void read_entity_row(fs_mirror *mirror, fs_member *member, const fs_client_event *row)
{
    fs_mirror_entity *told = &member->told;
    /* An NPC's row does not say whether it revives or is removed when that time is up. */
    if (member->kind != FS_KIND_NPC)
        told->revive_tick = fs_view_end_tick(row, "revive_ticks");
    if (member->kind != FS_KIND_PLAYER)
        told->row = fs_mirror_text(mirror, row, told->kind);
    told->max_hp = fs_view_int(row, "max_hp");
    told->is_frozen = fs_view_int(row, "is_frozen");
    told->target_form = fs_mirror_text(mirror, row, "target_form");
    told->phase = fs_mirror_text(mirror, row, "phase");
    told->phase_ends_tick =
        fs_view_end_tick(row, told->target_form[0] ? "phase_ticks" : "cooldown_ticks");
    told->skill = fs_mirror_text(mirror, row, "skill");
    told->skill_phase = told->skill[0] ? fs_mirror_text(mirror, row, "skill_phase") : "";
    told->skill_ends_tick = fs_view_end_tick(row, "skill_ticks");
    told->stance = fs_mirror_text(mirror, row, "stance");
    member->stance_ends_tick = fs_view_end_tick(row, "stance_ticks");
    told->y = member->stance_ends_tick ? 0 : fs_view_int(row, "y");
    told->shape = fs_view_int(row, "shape");
    told->weapon = fs_mirror_text(mirror, row, "shown_weapon");
    told->is_weapon_visible = fs_view_int(row, "shown_visible");
    told->flipbook_frame = fs_view_int(row, "flipbook_frame");
    told->anchor_mm = fs_view_int(row, "anchor_mm");
}

static void read_phase(fs_mirror *mirror, fs_mirror_entity *told, const fs_client_event *event)
{
    const char *form = fs_mirror_text(mirror, event, "form");
    told->phase = fs_mirror_text(mirror, event, "phase");
    bool is_idle = strcmp(told->phase, fs_phase_names[FS_PHASE_IDLE]) == 0;
    told->target_form = is_idle ? "" : form;
    told->phase_ends_tick = fs_view_int(event, "ends_tick");
    if (is_idle || strcmp(told->phase, fs_phase_names[FS_PHASE_RECOVERY]) == 0)
        told->form = form;
}

static void read_skill_phase(fs_mirror *mirror, fs_mirror_entity *told,
                             const fs_client_event *event)
{
    const char *phase = fs_mirror_text(mirror, event, "phase");
    bool is_over = strcmp(phase, fs_skill_phase_names[FS_SKILL_DONE]) == 0 ||
                   strcmp(phase, fs_skill_phase_names[FS_SKILL_CANCELLED]) == 0;
    told->skill = is_over ? "" : fs_mirror_text(mirror, event, "skill");
    told->skill_phase = is_over ? "" : phase;
    told->skill_ends_tick = is_over ? 0 : fs_view_int(event, "ends_tick");
}

static void play_clip(fs_mirror *mirror, fs_member *member, const fs_client_event *event,
                      int32_t start_tick, int64_t ends_tick)
{
    int32_t channel = fs_view_int(event, "channel");
    if (channel >= 0 && channel < FS_CHANNELS)
        member->clips[channel] = (fs_mirror_clip){
            .clip = fs_mirror_text(mirror, event, "clip"),
            .action = fs_mirror_text(mirror, event, "action"),
            .start_tick = start_tick,
            .ends_tick = (int32_t)ends_tick,
            .speed_percent = fs_view_int(event, "speed_percent"),
            .blend_ms = fs_view_int(event, "blend_ms"),
            .looping = fs_view_int(event, "looping"),
            .no_fx = fs_view_int(event, "no_fx"),
        };
}

/* The count of statuses if it has no such status. */
static size_t status_index(const fs_member *member, const fs_client_event *event)
{
    size_t index = 0;
    while (index < member->status_count &&
           !fs_text_is(text_in(event, "status"), member->statuses[index].status))
        index++;
    return index;
}

static void apply_status(fs_mirror *mirror, fs_member *member, const fs_client_event *event,
                         int32_t ends_tick)
{
    size_t index = status_index(member, event);
    if (index == FS_STATUSES_PER_ENTITY_MAX)
        return;
    member->status_count += index == member->status_count;
    member->statuses = fs_grow(member->statuses, &member->status_capacity, member->status_count,
                               sizeof(fs_mirror_status));
    member->statuses[index] = (fs_mirror_status){.status = fs_mirror_text(mirror, event, "status"),
                                                 .by = fs_view_int(event, "by"),
                                                 .stacks = fs_view_int(event, "stacks"),
                                                 .ends_tick = ends_tick};
}

/* Each of the next two is false if the event is not of its sort. */
static bool follow_body(fs_mirror *mirror, fs_member *member, const fs_client_event *event)
{
    fs_mirror_entity *told = &member->told;
    if (fs_view_is(event, "moved")) {
        fs_course_add(&member->course, event, false, mirror->history_ticks);
    } else if (fs_view_is(event, "faced")) {
        told->facing = fs_view_int(event, "facing");
    } else if (fs_view_is(event, "teleported") || fs_view_is(event, "revived")) {
        fs_course_add(&member->course, event, true, mirror->history_ticks);
        told->facing = fs_view_int(event, "facing");
        if (fs_view_is(event, "revived")) {
            told->hp = fs_view_int(event, "hp");
            told->revive_tick = 0;
        }
    } else if (fs_view_is(event, "hit") || fs_view_is(event, "healed")) {
        told->hp = fs_view_int(event, "hp");
    } else if (fs_view_is(event, "died") || fs_view_is(event, "picked_up")) {
        told->hp = told->phase_ends_tick = 0;
        told->revive_tick = member->kind == FS_KIND_NPC ? 0 : fs_view_int(event, "revive_tick");
    } else if (fs_view_is(event, "max_hp_changed")) {
        told->hp = fs_view_int(event, "hp");
        told->max_hp = fs_view_int(event, "max_hp");
    } else if (fs_view_is(event, "stance")) {
        told->stance = fs_mirror_text(mirror, event, "stance");
        member->stance_ends_tick = fs_view_int(event, "ends_tick");
        told->y = member->stance_ends_tick ? 0 : fs_view_int(event, "height_mm");
    } else if (fs_view_is(event, "team_changed")) {
        told->team = fs_view_int(event, "team");
    } else if (fs_view_is(event, "frozen")) {
        told->is_frozen = fs_view_int(event, "frozen");
    } else {
        return false;
    }
    return true;
}

static bool follow_combat(fs_mirror *mirror, fs_member *member, const fs_client_event *event)
{
    if (fs_view_is(event, "phase")) {
        read_phase(mirror, &member->told, event);
    } else if (fs_view_is(event, "form_changed")) {
        member->told.form = fs_mirror_text(mirror, event, "to");
    } else if (fs_view_is(event, "skill_phase")) {
        read_skill_phase(mirror, &member->told, event);
    } else if (fs_view_is(event, "status_applied")) {
        apply_status(mirror, member, event, fs_view_int(event, "ends_tick"));
    } else if (fs_view_is(event, "active_status")) {
        apply_status(mirror, member, event, fs_view_end_tick(event, "ticks"));
    } else if (fs_view_is(event, "status_ended")) {
        size_t index = status_index(member, event);
        if (index < member->status_count)
            close_gap(member->statuses, &member->status_count, index, sizeof(fs_mirror_status));
    } else {
        return false;
    }
    return true;
}

static void follow_looks(fs_mirror *mirror, fs_member *member, const fs_client_event *event)
{
    fs_mirror_entity *told = &member->told;
    if (fs_view_is(event, "action")) {
        play_clip(mirror, member, event, event->tick, fs_view_int(event, "ends_tick"));
    } else if (fs_view_is(event, "channel_clip") && fs_view_int(event, "is_playing")) {
        int32_t start_tick = fs_view_int(event, "start_tick");
        int64_t ticks = fs_view_int(event, "ticks");
        play_clip(mirror, member, event, start_tick, ticks ? start_tick + ticks : 0);
    } else if (fs_view_is(event, "shape_changed")) {
        told->shape = fs_view_int(event, "shape");
        told->model = fs_mirror_text(mirror, event, "model");
    } else if (fs_view_is(event, "weapon")) {
        told->weapon = fs_mirror_text(mirror, event, "weapon");
        told->is_weapon_visible = fs_view_int(event, "visible");
    } else if (fs_view_is(event, "flipbook")) {
        told->flipbook_frame = fs_view_int(event, "frame");
    } else if (fs_view_is(event, "anchor")) {
        told->anchor_mm = fs_view_int(event, "height_mm");
    }
}

static void add_effect(fs_mirror *mirror, const fs_client_event *event, bool is_row)
{
    if (mirror->effect_count == EFFECTS_MAX)
        return;
    const char *flight = fs_mirror_text(mirror, event, is_row ? "flight_path" : "flight");
    mirror->effects = fs_grow(mirror->effects, &mirror->effect_capacity, mirror->effect_count + 1,
                              sizeof(fs_kept_gfx));
    mirror->effects[mirror->effect_count++] = (fs_kept_gfx){
        .told = {.instance = fs_view_int(event, is_row ? "id" : "instance"),
                 .entity = event->entity,
                 .stage = fs_mirror_text(mirror, event, "stage"),
                 .path = fs_mirror_text(mirror, event, "path"),
                 .hook = fs_mirror_text(mirror, event, "hook"),
                 .on_weapon = fs_view_int(event, "on_weapon"),
                 .scale_percent = fs_view_int(event, "scale_percent"),
                 .start_tick = is_row ? fs_view_int(event, "start_tick") : event->tick,
                 .ends_tick = fs_view_int(event, "ends_tick"),
                 .attack = fs_view_int(event, "attack"),
                 .target = fs_view_int(event, "target"),
                 .flight = strcmp(flight, fs_flight_path_names[FS_FLIGHT_NONE]) ? flight : ""},
        .from = {fs_view_int(event, "x"), fs_view_int(event, "z")},
        .to = {fs_view_int(event, "to_x"), fs_view_int(event, "to_z")},
        .speed_mm_per_s = fs_view_int(event, "speed_mm_per_s"),
        .height_mm = fs_view_int(event, "height_mm"),
    };
}

static void follow_gfx(fs_mirror *mirror, const fs_client_event *event)
{
    fs_text stage = text_in(event, "stage");
    if (fs_text_is(stage, fs_gfx_stage_names[FS_GFX_END])) {
        int32_t instance = fs_view_int(event, "instance");
        for (size_t i = 0; i < mirror->effect_count; i++)
            if (mirror->effects[i].told.instance == instance)
                close_gap(mirror->effects, &mirror->effect_count, i, sizeof(fs_kept_gfx));
    } else if (!fs_text_is(stage, fs_gfx_stage_names[FS_GFX_CUE])) {
        add_effect(mirror, event, false);
    }
}

void fs_mirror_update(fs_mirror *mirror, const fs_client_event *event)
{
    fs_member *member = fs_mirror_find(mirror, event->entity);
    if (!mirror->skips_looks && fs_view_is(event, "gfx")) {
        follow_gfx(mirror, event);
    } else if (!mirror->skips_looks && fs_view_is(event, "lasting_gfx")) {
        add_effect(mirror, event, true);
    } else if (!member) {
        if (mirror->count < MEMBERS_MAX && fs_view_is(event, "spawned"))
            add_member(mirror, event);
        else if (mirror->count < MEMBERS_MAX && fs_view_is(event, "entity"))
            read_entity_row(mirror, add_member(mirror, event), event);
    } else if (fs_view_is_departure(event)) {
        remove_member(mirror, member);
    } else if (!follow_body(mirror, member, event) && !follow_combat(mirror, member, event) &&
               !mirror->skips_looks) {
        follow_looks(mirror, member, event);
    }
}
