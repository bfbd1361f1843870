#include "same_world.h"

#include "world/checksum.h"
#include "world/differences.h"
#include "world/snapshot.h"

fs_world *save_and_load(const fs_world *world, fs_error *error)
{
    fs_buffer saved = {0};
    fs_snapshot_save(world, &saved);
    fs_world *twin = fs_snapshot_load(&world->def, fs_buffer_bytes(&saved), error);
    fs_buffer_free(&saved);
    return twin;
}

static bool same_field(const fs_field *field, const void *a, const void *b)
{
    if (field->type == FS_FIELD_BITS)
        return memcmp(fs_field_in(field, a), fs_field_in(field, b), sizeof(uint64_t)) == 0;
    if (fs_field_is_text(field) || fs_field_holds_text(field) || field->type == FS_FIELD_ROW)
        return fs_text_compare(fs_field_text(field, a), fs_field_text(field, b)) == 0;
    return fs_field_number(field, a) == fs_field_number(field, b);
}

static bool same_fields(const fs_layout *layout, const void *a, const void *b, fs_error *error)
{
    for (size_t i = 0; i < layout->field_count; i++)
        if (!same_field(&layout->fields[i], a, b))
            return fs_fail(error, "%s.%s differs", layout->name, layout->fields[i].name);
    return true;
}

static bool same_snapshots(const fs_world *a, const fs_world *b)
{
    fs_buffer of_a = {0};
    fs_buffer of_b = {0};
    fs_snapshot_save(a, &of_a);
    fs_snapshot_save(b, &of_b);
    bool same = of_a.size == of_b.size && memcmp(of_a.data, of_b.data, of_a.size) == 0;
    fs_buffer_free(&of_a);
    fs_buffer_free(&of_b);
    return same;
}

bool same_worlds(const fs_world *a, const fs_world *b, fs_error *error)
{
    fs_difference first;
    if (fs_differences_find(a, b, FS_ALL_FIELDS, &first, 1) > 0)
        return fs_fail(error, "%s %d: %s is %s against %s", first.layout->name, first.id,
                       first.field ? first.field->name : "the row", first.values[0].text,
                       first.values[1].text);
    if (fs_checksum_of_state(a) != fs_checksum_of_state(b))
        return fs_fail(error, "the checksums differ, though no field does");
    return same_snapshots(a, b) || fs_fail(error, "the snapshots differ, though no field does");
}

bool same_events(fs_events a, fs_events b, fs_error *error)
{
    if (a.tick != b.tick || a.count != b.count)
        return fs_fail(error, "%zu events at tick %d against %zu at %d", a.count, a.tick, b.count,
                       b.tick);
    for (size_t i = 0; i < a.count; i++) {
        const fs_event *of_a = &a.items[i];
        const fs_event *of_b = &b.items[i];
        if (of_a->type != of_b->type || of_a->entity != of_b->entity)
            return fs_fail(error, "event %zu differs in type or entity", i);
        if (!same_fields(fs_event_layout(of_a->type), &of_a->as, &of_b->as, error))
            return fs_fail_in(error, "event %zu: ", i);
    }
    return true;
}
