#include "world/snapshot.h"

#include <inttypes.h>

#include "world/invariants.h"

/* A row that a reload left behind is its name, a line feed, and its revision's hash. */
enum { END_OF_ROW = 0, BEFORE_REVISION = '\n' };

static bool holds_text(const fs_field *field)
{
    return fs_field_holds_text(field) || field->type == FS_FIELD_ROW;
}

static inline void put_varint(fs_buffer *out, uint64_t value)
{
    enum { BYTES_MAX = 10 };
    uint8_t *at = fs_buffer_extend(out, BYTES_MAX);
    for (; value >= 0x80; value >>= 7)
        *at++ = (uint8_t)(value | 0x80);
    *at++ = (uint8_t)value;
    out->size = (size_t)(at - out->data);
}

static inline bool take_varint(fs_bytes *in, uint64_t *value, fs_error *error)
{
    *value = 0;
    for (unsigned shift = 0; shift < 64 && in->size > 0; shift += 7) {
        uint8_t byte = in->data[0];
        fs_bytes_skip(in, 1);
        *value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return true;
    }
    return fs_fail(error, "a number is cut short or too long");
}

static uint64_t zigzag(int64_t number)
{
    return number < 0 ? (uint64_t)(-number) * 2 - 1 : (uint64_t)number * 2;
}

static int64_t unzigzag(uint64_t value)
{
    return value % 2 ? -(int64_t)(value / 2) - 1 : (int64_t)(value / 2);
}

static bool helps_prediction(const fs_field *field)
{
    return field->is_gameplay && field->audience != FS_FOR_NOBODY && !fs_field_holds_text(field);
}

static void save_text(const fs_rules *rules, const fs_field *field, const void *row, fs_buffer *out)
{
    fs_text text = fs_field_text(field, row);
    if (text.size == 0)
        return;
    const fs_row *named = field->type == FS_FIELD_ROW ? fs_field_row(field, row) : NULL;
    fs_text older = rules && named && named->rules != rules ? named->rules->row.name : (fs_text){0};
    put_varint(out, field->id);
    put_varint(out, older.size ? text.size + 1 + older.size : text.size);
    fs_buffer_append(out, text.bytes, text.size);
    if (older.size)
        fs_buffer_print(out, "%c%.*s", BEFORE_REVISION, FS_TEXT_ARGS(older));
}

/* Zero and empty fields are left out, which is also how an old snapshot lacks a new field. With no
 * `rules` it is for a predictor, which has one revision and takes every row for one of those. */
static void save_row(const fs_rules *rules, const fs_layout *layout, const void *row,
                     fs_buffer *out)
{
    const fs_field *end = layout->fields + layout->field_count;
    for (const fs_field *field = layout->fields; field < end; field++) {
        /* Most fields are numbers that are zero. */
        if (field->type <= FS_FIELD_ENUM && fs_field_number(field, row) == 0)
            continue;
        if (!rules && !helps_prediction(field))
            continue;
        if (holds_text(field)) {
            save_text(rules, field, row, out);
            continue;
        }
        uint64_t value = field->type == FS_FIELD_BITS ? *(const uint64_t *)fs_field_in(field, row)
                                                      : zigzag(fs_field_number(field, row));
        if (value != 0) {
            put_varint(out, field->id);
            put_varint(out, value);
        }
    }
    put_varint(out, END_OF_ROW);
}

void fs_snapshot_save(const fs_world *world, fs_buffer *out)
{
    save_row(world->def.rules, fs_counters_layout(), &world->counters, out);
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++) {
        const fs_pool *pool = &world->pools[kind];
        for (size_t i = 0; i < pool->count; i++) {
            put_varint(out, kind);
            save_row(world->def.rules, pool->layout, fs_pool_row(pool, i), out);
        }
    }
}

static void save_own_row(fs_pool_kind kind, const void *row, fs_buffer *out)
{
    put_varint(out, kind);
    save_row(NULL, fs_pool_layout(kind), row, out);
}

void fs_snapshot_save_own(const fs_world *world, const fs_entity *entity, fs_buffer *out)
{
    save_row(NULL, fs_counters_layout(), &world->counters, out);
    /* It may know hundreds of skills, so it is sent only those that it cannot use now. */
    fs_entity own = *entity;
    own.knows_every_skill = true;
    save_own_row(FS_ENTITIES, &own, out);
    FS_EACH_OWNED (const fs_known_skill, known, &world->pools[FS_KNOWN_SKILLS], own.id)
        if (known->level == 0 || known->ready_tick > world->counters.tick)
            save_own_row(FS_KNOWN_SKILLS, known, out);
    FS_EACH_OWNED (const fs_unlock, unlock, &world->pools[FS_UNLOCKS], own.id)
        save_own_row(FS_UNLOCKS, unlock, out);
    FS_EACH_OWNED (const fs_active_status, status, &world->pools[FS_STATUSES], own.id)
        save_own_row(FS_STATUSES, status, out);
    FS_EACH (const fs_attack, attack, &world->pools[FS_ATTACKS])
        if (attack->owner == own.id)
            save_own_row(FS_ATTACKS, attack, out);
    FS_EACH (const fs_flight, flight, &world->pools[FS_FLIGHTS])
        if (flight->owner == own.id)
            save_own_row(FS_FLIGHTS, flight, out);
}

static bool load_field(const fs_world *world, const fs_field *field, void *row, fs_bytes *in,
                       fs_error *error)
{
    uint64_t value;
    if (!take_varint(in, &value, error))
        return false;
    if (field->type == FS_FIELD_BITS) {
        *(uint64_t *)fs_field_at(field, row) = value;
        return true;
    }
    if (!holds_text(field))
        return fs_field_set_number(field, row, unzigzag(value), error);

    if (value > in->size)
        return fs_fail(error, "the text is cut short");
    fs_text text = {(const char *)in->data, (size_t)value};
    fs_bytes_skip(in, text.size);
    if (fs_field_holds_text(field))
        return fs_field_set_text(field, row, text, error);
    const fs_rules *rules = world->def.rules;
    const char *mark = memchr(text.bytes, BEFORE_REVISION, text.size);
    if (mark) {
        rules = fs_world_rules_named(
            world, (fs_text){mark + 1, (size_t)(text.bytes + text.size - mark - 1)});
        text.size = (size_t)(mark - text.bytes);
    }
    if (!rules)
        return fs_fail(error, "it is from rules that the match has not cited");
    const fs_row *named = fs_rules_row(rules, field->refers_to, text);
    memcpy(fs_field_at(field, row), &named, sizeof(const fs_row *));
    return named || fs_rules_refuse_row(rules, field->refers_to, text, error);
}

/* Fields are saved in the layout's order, so the search starts after the last one found. */
static const fs_field *find_field(const fs_layout *layout, uint64_t id, size_t *next)
{
    for (size_t tried = 0; tried < layout->field_count; tried++) {
        if (*next == layout->field_count)
            *next = 0;
        const fs_field *field = &layout->fields[(*next)++];
        if (field->id == id)
            return field;
    }
    return NULL;
}

static bool load_row(const fs_world *world, const fs_layout *layout, void *row, fs_bytes *in,
                     fs_error *error)
{
    for (size_t next = 0;;) {
        uint64_t id;
        if (!take_varint(in, &id, error))
            return false;
        if (id == END_OF_ROW)
            return true;
        const fs_field *field = find_field(layout, id, &next);
        if (!field)
            return fs_fail(error, "%s has no field %" PRIu64, layout->name, id);
        if (!load_field(world, field, row, in, error))
            return fs_fail_in(error, "%s.%s: ", layout->name, field->name);
    }
}

static bool take_up_revision(fs_world *world, fs_error *error)
{
    const char *hash = world->counters.revision.text;
    if (!hash[0] || fs_text_is(world->def.rules->row.name, hash))
        return true;
    const fs_rules *rules = fs_world_rules_named(world, fs_text_of(hash));
    const fs_map *map = rules ? fs_rules_map(rules, world->def.map->row.name) : NULL;
    if (!map)
        return fs_fail(error, "it is of the revision %s", hash);
    world->def.rules = rules;
    world->def.map = map;
    return true;
}

static bool load_state(fs_world *world, fs_bytes in, fs_error *error)
{
    world->counters = (fs_counters){0};
    if (!load_row(world, fs_counters_layout(), &world->counters, &in, error))
        return false;
    if (!take_up_revision(world, error))
        return false;
    while (in.size > 0) {
        uint64_t kind;
        if (!take_varint(&in, &kind, error))
            return false;
        if (kind >= FS_POOL_COUNT)
            return fs_fail(error, "there is no pool %" PRIu64, kind);
        fs_pool *pool = &world->pools[kind];
        if (pool->count >= fs_world_pool_limit(world, (fs_pool_kind)kind))
            return fs_fail(error, "too many of %s", pool->layout->name);
        fs_pool_reserve(pool, 1);
        int32_t *row = fs_pool_insert(pool, pool->count);
        if (!load_row(world, pool->layout, row, &in, error))
            return false;
        if (kind != FS_ENTITIES)
            fs_pool_set_owner(pool, pool->count - 1, fs_pool_owner_of(pool, row));
        /* At once, because an empty row takes two bytes to give and hundreds to hold. */
        if (pool->count > 1 &&
            fs_pool_rank_of(pool, row) <= fs_pool_rank_of(pool, fs_pool_row(pool, pool->count - 2)))
            return fs_fail(error, "%s %" PRId32 " is out of order", pool->layout->name, *row);
    }
    return fs_invariants_check(world, error);
}

fs_world *fs_snapshot_load(const fs_world_def *def, fs_bytes bytes, fs_error *error)
{
    fs_world *world = fs_world_create(def);
    if (load_state(world, bytes, error))
        return world;
    fs_world_destroy(world);
    return NULL;
}
