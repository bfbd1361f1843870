#include "pack/column.h"

#include <assert.h>
#include <inttypes.h>

#include "pack/cell_text.h"

const fs_field *fs_column_field(const fs_layout *layout, fs_text word)
{
    for (size_t i = 0; i < layout->field_count; i++)
        if (fs_cell_says(word, layout->fields[i].name))
            return &layout->fields[i];
    return NULL;
}

/* `rest` is absent after the last word. */
static fs_text take_word(fs_text *rest)
{
    const char *dot = memchr(rest->bytes, '.', rest->size);
    fs_text word = {rest->bytes, dot ? (size_t)(dot - rest->bytes) : rest->size};
    *rest = dot ? (fs_text){dot + 1, rest->size - word.size - 1} : (fs_text){0};
    return fs_cell_trim(word);
}

/* With no number, a heading means the first item. */
static bool take_item(const fs_field *list, fs_text *rest, fs_column_step *step, fs_error *error)
{
    fs_text after = *rest;
    uint64_t item;
    if (fs_text_to_bits(take_word(&after), &item))
        *rest = after;
    else
        item = 1;
    *step = (fs_column_step){.item = (uint32_t)item};
    return (item >= 1 && item <= (uint64_t)list->max) ||
           fs_fail(error, "expected the items of `%s` to count from 1 to at most %" PRId32,
                   list->name, list->max);
}

static const fs_field *scalar_of(const fs_field *field)
{
    if (!field || !field->nested)
        return field;
    return fs_layout_shorthand(field->nested());
}

bool fs_column_resolve(const fs_layout *layout, fs_text heading, fs_arena *arena, fs_column *column,
                       fs_error *error)
{
    fs_column_step steps[FS_COLUMN_STEPS_MAX];
    size_t count = 0;
    const fs_field *field = NULL;
    for (fs_text rest = heading; rest.bytes;) {
        assert(count + 2 <= FS_COLUMN_STEPS_MAX);
        fs_text unknown = rest;
        field = fs_column_field(layout, take_word(&rest));
        if (!field || (rest.bytes && !field->nested)) {
            steps[count++] = (fs_column_step){.key = unknown};
            field = NULL;
            break;
        }
        steps[count++] = (fs_column_step){.key = fs_text_of(field->name)};
        if (!rest.bytes)
            break;
        layout = field->nested();
        if (field->type == FS_FIELD_TABLE)
            steps[count++] = (fs_column_step){.key = take_word(&rest)};
        else if (field->type == FS_FIELD_LIST && !take_item(field, &rest, &steps[count++], error))
            return fs_fail_in(error, "%.*s: ", FS_QUOTE_ARGS(heading));
    }
    size_t size = count * sizeof *steps;
    *column = (fs_column){.heading = heading,
                          .steps = memcpy(fs_arena_alloc(arena, size), steps, size),
                          .step_count = count,
                          .field = field,
                          .scalar = scalar_of(field)};
    return true;
}

static int compare_steps(const fs_column_step *a, const fs_column_step *b)
{
    return a->item == b->item ? fs_text_compare(a->key, b->key) : a->item < b->item ? -1 : 1;
}

size_t fs_column_shared_steps(const fs_column *a, const fs_column *b)
{
    size_t shared = 0;
    while (shared < a->step_count && shared < b->step_count &&
           compare_steps(&a->steps[shared], &b->steps[shared]) == 0)
        shared++;
    return shared;
}

int fs_column_compare(const fs_column *a, const fs_column *b)
{
    size_t shared = fs_column_shared_steps(a, b);
    if (shared < a->step_count && shared < b->step_count)
        return compare_steps(&a->steps[shared], &b->steps[shared]);
    return (a->step_count > b->step_count) - (a->step_count < b->step_count);
}
