#include "output/roster.h"

#include <stdlib.h>

void fs_roster_free(fs_roster *roster)
{
    free(roster->members);
    *roster = (fs_roster){0};
}

static int compare_id_to_member(const void *id, const void *member)
{
    int64_t wanted = *(const int64_t *)id;
    int64_t found = ((const fs_member *)member)->id;
    return (wanted > found) - (wanted < found);
}

fs_member *fs_roster_find(const fs_roster *roster, int64_t id)
{
    if (roster->count == 0)
        return NULL;
    return bsearch(&id, roster->members, roster->count, sizeof(fs_member), compare_id_to_member);
}

static fs_label label_in(const fs_client_event *event, const char *name)
{
    const fs_view_field *field = fs_view_find(event, name);
    return fs_label_of(field && field->text.size <= FS_NAME_BYTES_MAX ? field->text : (fs_text){0});
}

/* Cut to 32 bits, so that no server can make the arithmetic overflow. */
static int64_t number_in(const fs_client_event *event, const char *name)
{
    return (int32_t)fs_client_event_number(event, name);
}

static void read_motion(fs_member *member, const fs_client_event *event)
{
    member->moved_tick = event->tick;
    member->x = number_in(event, "x");
    member->z = number_in(event, "z");
    member->vx = number_in(event, "vx");
    member->vz = number_in(event, "vz");
    member->x_remainder = number_in(event, "x_remainder");
    member->z_remainder = number_in(event, "z_remainder");
}

/* A `spawned` names its kind, and a snapshot's row has a field for each but players. */
static fs_entity_kind kind_in(const fs_client_event *event)
{
    fs_label named = label_in(event, "kind");
    for (fs_entity_kind kind = FS_KIND_NPC; kind <= FS_KIND_MATTER; kind++)
        if (strcmp(named.text, fs_entity_kind_names[kind]) == 0 ||
            label_in(event, fs_entity_kind_names[kind]).text[0])
            return kind;
    return FS_KIND_PLAYER;
}

static void add_member(fs_roster *roster, const fs_client_event *event, bool is_snapshot)
{
    roster->members =
        fs_grow(roster->members, &roster->capacity, roster->count + 1, sizeof(fs_member));
    fs_member *member = &roster->members[roster->count++];
    *member = (fs_member){
        .id = event->entity,
        .kind = kind_in(event),
        .team = number_in(event, "team"),
        .name = label_in(event, "name"),
        .form = label_in(event, "form"),
        .phase = is_snapshot ? label_in(event, "phase") : fs_label_of(fs_text_of("idle")),
        .hp = number_in(event, "hp"),
        .hp_max = number_in(event, is_snapshot ? "hp_max" : "hp"),
    };
    read_motion(member, event);
}

static bool is(const fs_client_event *event, const char *type)
{
    return strcmp(event->type, type) == 0;
}

void fs_roster_update(fs_roster *roster, const fs_client_event *event)
{
    fs_member *member = fs_roster_find(roster, event->entity);
    if (!member) {
        if (is(event, "spawned") || is(event, "entity"))
            add_member(roster, event, is(event, "entity"));
    } else if (is(event, "moved") || is(event, "teleported")) {
        read_motion(member, event);
    } else if (is(event, "hit") || is(event, "healed") || is(event, "picked_up")) {
        member->hp = number_in(event, "hp");
    } else if (is(event, "hp_max_changed")) {
        member->hp = number_in(event, "hp");
        member->hp_max = number_in(event, "hp_max");
    } else if (is(event, "team_changed")) {
        member->team = number_in(event, "team");
    } else if (is(event, "revived")) {
        member->hp = number_in(event, "hp");
        read_motion(member, event);
    } else if (is(event, "phase")) {
        member->phase = label_in(event, "phase");
    } else if (is(event, "form_changed")) {
        member->form = label_in(event, "to");
    } else if (is(event, "despawned")) {
        memmove(member, member + 1,
                (size_t)(roster->members + --roster->count - member) * sizeof *member);
    }
}

static int32_t extrapolate(int64_t from, int64_t remainder, int64_t velocity, int64_t ticks,
                           int64_t tick_hz)
{
    int64_t fine = remainder + velocity * ticks;
    return (int32_t)(from + fine / tick_hz - (fine % tick_hz < 0));
}

fs_point fs_member_position(const fs_member *member, int32_t tick, int32_t tick_hz)
{
    int64_t ticks = (int64_t)tick - member->moved_tick;
    return (fs_point){extrapolate(member->x, member->x_remainder, member->vx, ticks, tick_hz),
                      extrapolate(member->z, member->z_remainder, member->vz, ticks, tick_hz)};
}
