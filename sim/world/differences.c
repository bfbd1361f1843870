#include "world/differences.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct search {
    fs_compared compared;
    fs_difference *listed;
    size_t listed_max;
    size_t count;
} search;

static bool is_number(const fs_field *field)
{
    return field->type == FS_FIELD_INT || field->type == FS_FIELD_BOOL;
}

static uint64_t bits_of(const fs_field *field, const void *row)
{
    return *(const uint64_t *)fs_field_in(field, row);
}

static bool is_same(const fs_field *field, const void *a, const void *b)
{
    if (field->type == FS_FIELD_BITS)
        return bits_of(field, a) == bits_of(field, b);
    if (is_number(field))
        return fs_field_number(field, a) == fs_field_number(field, b);
    return fs_text_compare(fs_field_text(field, a), fs_field_text(field, b)) == 0;
}

static fs_phrase value_of(const fs_field *field, const void *row)
{
    char digits[24];
    if (!field)
        return fs_phrase_of(fs_text_of(row ? "present" : "absent"));
    if (field->type == FS_FIELD_BOOL)
        return fs_phrase_of(fs_text_of(fs_field_number(field, row) ? "true" : "false"));
    if (field->type == FS_FIELD_BITS)
        snprintf(digits, sizeof digits, "%016" PRIx64, bits_of(field, row));
    else if (is_number(field))
        snprintf(digits, sizeof digits, "%" PRId32, fs_field_number(field, row));
    else
        return fs_phrase_of(fs_field_text(field, row));
    return fs_phrase_of(fs_text_of(digits));
}

static void note(search *self, fs_difference place, const void *a, const void *b)
{
    if (self->count < self->listed_max) {
        place.values[0] = value_of(place.field, a);
        place.values[1] = value_of(place.field, b);
        self->listed[self->count] = place;
    }
    self->count++;
}

static bool is_compared(const search *self, const fs_layout *layout, const fs_field *field)
{
    if (self->compared == FS_VISIBLE_FIELDS &&
        (layout->audience == FS_FOR_NOBODY || field->audience == FS_FOR_NOBODY))
        return false;
    return self->compared == FS_ALL_FIELDS || field->is_gameplay;
}

static void compare_rows(search *self, const fs_pool *pool, const void *a, const void *b)
{
    const fs_layout *layout = pool ? pool->layout : fs_counters_layout();
    for (size_t i = 0; i < (a && b ? layout->field_count : 1); i++) {
        const fs_field *field = &layout->fields[i];
        if (!is_compared(self, layout, field) || (a && b && is_same(field, a, b)))
            continue;
        const int32_t *row = a ? a : b;
        note(self,
             (fs_difference){.layout = layout,
                             .id = pool && row ? *row : 0,
                             .entity = pool ? fs_pool_owner_of(pool, row) : 0,
                             .field = a && b ? field : NULL},
             a, b);
    }
}

static void compare_pools(search *self, const fs_pool *a, const fs_pool *b)
{
    for (size_t i = 0, j = 0; i < a->count || j < b->count;) {
        int64_t rank_a = i < a->count ? fs_pool_rank_of(a, fs_pool_row(a, i)) : INT64_MAX;
        int64_t rank_b = j < b->count ? fs_pool_rank_of(b, fs_pool_row(b, j)) : INT64_MAX;
        if (rank_a < rank_b)
            compare_rows(self, a, fs_pool_row(a, i++), NULL);
        else if (rank_b < rank_a)
            compare_rows(self, a, NULL, fs_pool_row(b, j++));
        else
            compare_rows(self, a, fs_pool_row(a, i++), fs_pool_row(b, j++));
    }
}

size_t fs_differences_find(const fs_world *a, const fs_world *b, fs_compared compared,
                           fs_difference *listed, size_t listed_max)
{
    search self = {compared, listed, listed_max, 0};
    compare_rows(&self, NULL, &a->counters, &b->counters);
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++)
        compare_pools(&self, &a->pools[kind], &b->pools[kind]);
    return self.count;
}
