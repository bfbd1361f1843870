#include "server/zone_picture.h"

#include <stdlib.h>

#include "wire/array_frames.h"
#include "world/world.h"

/* ck_assert reports to the runner each time, which is too slow for this many. */
#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg(__VA_ARGS__);                                                             \
    } while (0)

enum { TICK_HZ = 60, TRUTHS_KEPT = 16 };

typedef struct truth {
    int id;
    bool is_effect;
    bool is_placed; /* Or else it is an effect on its owner. */
    int owner;
    fs_point place;
    int hp, facing, statuses, loops;
    const char *phase;
} truth;

static fs_buffer truths[TRUTHS_KEPT];
static int truth_ticks[TRUTHS_KEPT];

static truth truth_of_entity(const fs_world *world, const fs_entity *entity)
{
    truth found = {.id = entity->id,
                   .is_placed = true,
                   .place = {entity->x, entity->z},
                   .hp = entity->hp,
                   .facing = entity->facing,
                   .statuses = (int)fs_pool_count_of(&world->pools[FS_STATUSES], entity->id),
                   .phase = fs_phase_names[entity->phase]};
    FS_EACH (const fs_looping_sound, sound, &world->pools[FS_LOOPING_SOUNDS])
        found.loops += sound->owner == entity->id;
    return found;
}

void zone_truth_note(const char *room)
{
    const fs_world *world = fs_match_world(host_live_match(room));
    int tick = world->counters.tick - 1;
    fs_buffer *kept = &truths[tick % TRUTHS_KEPT];
    truth_ticks[tick % TRUTHS_KEPT] = tick;
    kept->size = 0;
    FS_EACH (const fs_entity, entity, &world->pools[FS_ENTITIES]) {
        truth found = truth_of_entity(world, entity);
        fs_buffer_append(kept, &found, sizeof found);
    }
    FS_EACH (const fs_lasting_gfx, gfx, &world->pools[FS_GFX]) {
        const fs_flight *flight = fs_pool_find(&world->pools[FS_FLIGHTS], gfx->flight);
        truth found = {.id = gfx->id,
                       .is_effect = true,
                       .is_placed = gfx->stage != FS_GFX_STATE,
                       .owner = gfx->owner,
                       .place = {flight ? flight->x : gfx->x, flight ? flight->z : gfx->z}};
        fs_buffer_append(kept, &found, sizeof found);
    }
}

typedef struct key {
    char text[16];
} key;

static key key_of(int id)
{
    key made;
    snprintf(made.text, sizeof made.text, "%d", id);
    return made;
}

static json_t *find(const json_t *by_id, int id)
{
    return json_object_get(by_id, key_of(id).text);
}

static int number(const json_t *object, const char *field)
{
    return (int)json_integer_value(json_object_get(object, field));
}

static bool is(const json_t *object, const char *field, const char *text)
{
    const char *value = json_string_value(json_object_get(object, field));
    return value && strcmp(value, text) == 0;
}

bool zone_picture_knows(const zone_picture *picture, int entity)
{
    return find(picture->entities, entity) != NULL;
}

bool zone_picture_knew(const zone_picture *picture, int at_end_of_tick, int entity)
{
    int tick = at_end_of_tick;
    while (tick >= 0 && !find(picture->known_after, tick))
        tick--;
    return find(find(picture->known_after, tick), entity) != NULL;
}

static json_t *decode(const zone_picture *picture, const char *table, const json_t *item,
                      size_t first, int tick)
{
    const json_t *layout = json_array_get(json_object_get(picture->layouts, table),
                                          json_integer_value(json_array_get(item, first)));
    json_t *object = json_pack("{s:i, s:O, s:O}", "tick", tick, "type", json_array_get(layout, 0),
                               "entity", json_array_get(item, first + 1));
    for (size_t i = 1; i < json_array_size(layout); i++) {
        const char *name = json_string_value(json_array_get(json_array_get(layout, i), 0));
        char kind = json_string_value(json_array_get(json_array_get(layout, i), 1))[0];
        json_t *value = json_array_get(item, first + 1 + i);
        if (kind == 'n' && json_is_integer(value)) {
            value = json_array_get(picture->strings, json_integer_value(value));
            REQUIRE(value, "a name is used before its string has come");
        }
        json_object_set_new(object, name,
                            value         ? json_incref(value)
                            : kind == 'i' ? json_integer(0)
                            : kind == 'b' ? json_false()
                                          : json_string(""));
    }
    return object;
}

static void copy_fields(json_t *to, const json_t *from, const char *const *fields)
{
    for (; *fields; fields++) {
        json_t *value = json_object_get(from, *fields);
        json_object_set_new(to, *fields, value ? json_incref(value) : json_integer(0));
    }
}

static void add_entity(zone_picture *picture, json_t *source)
{
    int id = number(source, "entity");
    REQUIRE(!zone_picture_knows(picture, id), "entity %d has come twice", id);
    json_t *entity = json_pack("{s:s, s:{}, s:{}}", "phase", "idle", "statuses", "loops");
    json_object_update(entity, source);
    json_object_set_new(picture->entities, key_of(id).text, entity);
}

static void add_effect(zone_picture *picture, json_t *source, int instance)
{
    REQUIRE(!find(picture->effects, instance), "gfx %d has come twice", instance);
    json_object_set(picture->effects, key_of(instance).text, source);
}

static void set_member(json_t *entity, const char *set, const json_t *name, bool is_in)
{
    if (is_in)
        json_object_set_new(json_object_get(entity, set), json_string_value(name), json_true());
    else
        json_object_del(json_object_get(entity, set), json_string_value(name));
}

static void take_row(zone_picture *picture, json_t *row)
{
    json_array_append_new(picture->rows, row);
    json_t *entity = find(picture->entities, number(row, "entity"));
    if (is(row, "type", "entity"))
        add_entity(picture, row);
    else if (is(row, "type", "lasting_gfx"))
        add_effect(picture, row, number(row, "id"));
    else if (is(row, "type", "active_status"))
        set_member(entity, "statuses", json_object_get(row, "status"), true);
    else if (is(row, "type", "looping_sound"))
        set_member(entity, "loops", json_object_get(row, "path"), true);
    else
        REQUIRE(entity || number(row, "entity") == 0 || is(row, "type", "flight"),
                "a row has come before its entity");
}

static void take_gfx(zone_picture *picture, json_t *event)
{
    if (is(event, "stage", "end"))
        json_object_del(picture->effects, key_of(number(event, "instance")).text);
    else if (!is(event, "stage", "cue"))
        add_effect(picture, event, number(event, "instance"));
}

static void change_entity(json_t *entity, const json_t *event)
{
    static const char *const course[] = {"tick", "x",           "z",           "vx",
                                         "vz",   "x_remainder", "z_remainder", NULL};
    static const char *const told[] = {"hp", "facing"};
    if (is(event, "type", "moved") || is(event, "type", "teleported") ||
        is(event, "type", "revived"))
        copy_fields(entity, event, course);
    for (size_t i = 0; i < FS_COUNT(told); i++)
        if (json_object_get(event, told[i]))
            json_object_set(entity, told[i], json_object_get(event, told[i]));
    if (is(event, "type", "died") || is(event, "type", "picked_up"))
        json_object_set_new(entity, "hp", json_integer(0));
    else if (is(event, "type", "phase"))
        json_object_set(entity, "phase", json_object_get(event, "phase"));
    else if (is(event, "type", "status_applied") || is(event, "type", "status_ended"))
        set_member(entity, "statuses", json_object_get(event, "status"),
                   is(event, "type", "status_applied"));
    else if (is(event, "type", "sfx") && (json_is_true(json_object_get(event, "looping")) ||
                                          json_is_true(json_object_get(event, "stop"))))
        set_member(entity, "loops", json_object_get(event, "path"),
                   json_is_true(json_object_get(event, "looping")));
}

static void take_event(zone_picture *picture, json_t *event, json_t *despawned)
{
    json_array_append_new(picture->events, event);
    int id = number(event, "entity");
    json_t *entity = find(picture->entities, id);
    if (is(event, "type", "gfx")) {
        take_gfx(picture, event);
    } else if (is(event, "type", "spawned")) {
        add_entity(picture, event);
    } else if (!entity) {
        REQUIRE(id == 0 || find(despawned, id), "%s of the unknown entity %d",
                object_text(event, "type"), id);
    } else if (is(event, "type", "leave")) {
        REQUIRE(json_object_size(json_object_get(entity, "loops")) == 0, "a sound outlasts %d", id);
        json_object_del(picture->entities, key_of(id).text);
    } else if (is(event, "type", "despawned")) {
        json_object_set_new(despawned, key_of(id).text, json_true());
        json_object_del(picture->entities, key_of(id).text);
    } else {
        change_entity(entity, event);
    }
}

static int coordinate_at(const json_t *entity, int tick, const char *start, const char *remainder,
                         const char *velocity)
{
    int64_t parts = number(entity, remainder) +
                    (int64_t)number(entity, velocity) * (tick - number(entity, "tick"));
    return number(entity, start) + (int)(parts / TICK_HZ - (parts % TICK_HZ < 0));
}

static void check_entity(const zone_picture *picture, const json_t *entity, const truth *real)
{
    int tick = picture->tick;
    REQUIRE(coordinate_at(entity, tick, "x", "x_remainder", "vx") == real->place.x &&
                coordinate_at(entity, tick, "z", "z_remainder", "vz") == real->place.z &&
                number(entity, "hp") == real->hp && number(entity, "facing") == real->facing &&
                is(entity, "phase", real->phase) &&
                (int)json_object_size(json_object_get(entity, "statuses")) == real->statuses &&
                (int)json_object_size(json_object_get(entity, "loops")) == real->loops,
            "tick %d: %d is at %d, %d with %d hp, but the client has %s", tick, real->id,
            real->place.x, real->place.z, real->hp, json_dumps(entity, 0));
}

static void check_distance(const zone_picture *picture, fs_point eye, const truth *real,
                           bool is_known)
{
    int64_t radius = picture->radius_mm;
    int64_t dx = llabs((int64_t)real->place.x - eye.x);
    int64_t dz = llabs((int64_t)real->place.z - eye.z);
    REQUIRE(is_known ? dx <= 3 * radius && dz <= 3 * radius : dx * dx + dz * dz > radius * radius,
            "tick %d: %s %d is %d, %d away, and %s", picture->tick,
            real->is_effect ? "gfx" : "entity", real->id, (int)dx, (int)dz,
            is_known ? "known" : "unknown");
}

static void check_against_world(zone_picture *picture)
{
    REQUIRE(truth_ticks[picture->tick % TRUTHS_KEPT] == picture->tick, "tick %d was not noted",
            picture->tick);
    const fs_buffer *kept = &truths[picture->tick % TRUTHS_KEPT];
    const truth *first = (const truth *)kept->data;
    const truth *end = first + kept->size / sizeof *first;
    const truth *eye = NULL;
    for (const truth *real = first; real != end; real++)
        eye = !real->is_effect && real->id == picture->viewpoint ? real : eye;
    size_t known_count = 0;
    for (const truth *real = first; real != end; real++) {
        const json_t *known =
            find(real->is_effect ? picture->effects : picture->entities, real->id);
        known_count += known != NULL;
        if (known && !real->is_effect)
            check_entity(picture, known, real);
        if (!real->is_placed)
            REQUIRE(!known == !zone_picture_knows(picture, real->owner),
                    "gfx %d is not known with its owner", real->id);
        else if (eye)
            check_distance(picture, eye->place, real, known != NULL);
    }
    REQUIRE(known_count == json_object_size(picture->entities) + json_object_size(picture->effects),
            "tick %d: the client keeps something that is gone", picture->tick);
}

/* Each entity whose rows came in this tick has an `enter`, and no other has. */
static void check_enters(zone_picture *picture, size_t first_event)
{
    json_t *unannounced = json_object();
    for (; picture->settled_rows < json_array_size(picture->rows); picture->settled_rows++) {
        const json_t *row = json_array_get(picture->rows, picture->settled_rows);
        if (is(row, "type", "entity"))
            json_object_set_new(unannounced, key_of(number(row, "entity")).text, json_true());
    }
    for (size_t i = first_event; i < json_array_size(picture->events); i++) {
        const json_t *event = json_array_get(picture->events, i);
        if (is(event, "type", "enter"))
            REQUIRE(json_object_del(unannounced, key_of(number(event, "entity")).text) == 0,
                    "an enter has no rows");
    }
    REQUIRE(json_object_size(unannounced) == 0, "rows have no enter");
    json_decref(unannounced);
}

static void end_tick(zone_picture *picture, int tick)
{
    json_t *despawned = json_object();
    size_t first_event = json_array_size(picture->events);
    size_t next_private = 0;
    for (size_t i = 0; i <= json_array_size(picture->shared_items); i++) {
        for (const json_t *item; (item = json_array_get(picture->private_items, next_private)) &&
                                 (size_t)json_integer_value(json_array_get(item, 0)) == i;
             next_private++)
            take_event(picture, decode(picture, "events", item, 1, tick), despawned);
        if (i < json_array_size(picture->shared_items))
            take_event(picture,
                       decode(picture, "events", json_array_get(picture->shared_items, i), 0, tick),
                       despawned);
    }
    REQUIRE(next_private == json_array_size(picture->private_items), "a private item has no place");
    json_decref(despawned);
    json_array_clear(picture->private_items);
    json_array_clear(picture->shared_items);
    check_enters(picture, first_event);
}

static void settle(zone_picture *picture, int tick)
{
    REQUIRE(tick > picture->tick, "tick %d follows %d", tick, picture->tick);
    picture->tick = tick;
    picture->settled_rows = json_array_size(picture->rows);
    json_object_set_new(picture->known_after, key_of(tick).text, json_copy(picture->entities));
    check_against_world(picture);
}

static void take_array(zone_picture *picture, const json_t *frame)
{
    json_int_t kind = json_integer_value(json_array_get(frame, 0));
    int tick = (int)json_integer_value(json_array_get(frame, 1));
    for (size_t i = 2; i < json_array_size(frame); i++) {
        json_t *item = json_array_get(frame, i);
        if (kind == FS_ARRAY_STRINGS)
            json_array_append(picture->strings, item);
        else if (kind == FS_ARRAY_SNAPSHOT || kind == FS_ARRAY_SNAPSHOT_LAST)
            take_row(picture, decode(picture, "rows", item, 0, tick));
        else if (kind == FS_ARRAY_EVENTS || kind == FS_ARRAY_EVENTS_LAST)
            json_array_append(picture->shared_items, item);
        else if (kind == FS_ARRAY_PRIVATE && json_is_array(item))
            json_array_append(picture->private_items, item);
    }
    if (kind == FS_ARRAY_EVENTS_LAST)
        end_tick(picture, tick);
    if (kind == FS_ARRAY_EVENTS_LAST || kind == FS_ARRAY_SNAPSHOT_LAST)
        settle(picture, tick);
}

void zone_picture_update(zone_picture *picture)
{
    fs_bytes fresh = fs_buffer_bytes(&picture->peer->received);
    fs_bytes_skip(&fresh, picture->read_bytes);
    picture->read_bytes += fresh.size;
    const json_t *frames = fresh.size > 0 ? json_frames_read(fresh) : NULL;
    for (size_t i = 0; i < json_array_size(frames); i++) {
        json_t *frame = json_array_get(frames, i);
        if (json_is_array(frame))
            take_array(picture, frame);
        else if (is(frame, "op", "layouts"))
            picture->layouts = frame;
        else if (is(frame, "op", "welcome"))
            picture->radius_mm = number(frame, "view_radius_mm");
    }
}

zone_picture *zone_picture_of(host_peer *peer)
{
    static zone_picture pictures[32];
    static size_t count;
    ck_assert_uint_lt(count, FS_COUNT(pictures));
    zone_picture *picture = &pictures[count++];
    *picture = (zone_picture){.peer = peer,
                              .entity = peer->session.entity,
                              .viewpoint = peer->session.entity,
                              .tick = -1,
                              .strings = json_array(),
                              .entities = json_object(),
                              .effects = json_object(),
                              .rows = json_array(),
                              .events = json_array(),
                              .known_after = json_object(),
                              .private_items = json_array(),
                              .shared_items = json_array()};
    zone_picture_update(picture);
    return picture;
}
