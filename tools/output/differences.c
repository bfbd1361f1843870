#include "output/differences.h"

#include <inttypes.h>
#include <stdlib.h>

#include "output/fields.h"

static size_t listed_count(const fs_difference_list *list)
{
    return list->count < list->listed_max ? list->count : list->listed_max;
}

static void print_place(const fs_difference *difference, const fs_world *names, FILE *out)
{
    fs_print_entity(out, names, difference->entity);
    if (difference->layout != fs_entity_layout() && difference->layout != fs_counters_layout())
        fprintf(out, ", %s %" PRId32, difference->layout->name, difference->id);
    if (difference->field)
        fprintf(out, ", %s", difference->field->name);
}

void fs_differences_print(const fs_difference_list *list, FILE *out)
{
    for (size_t i = 0; i < listed_count(list); i++) {
        fputs("  ", out);
        print_place(&list->items[i], list->names, out);
        for (size_t side = 0; side < 2; side++) {
            const char *value = list->items[i].values[side].text;
            fprintf(out, "%c %s %s", side ? ',' : ':', list->sides[side], *value ? value : "\"\"");
        }
        fputc('\n', out);
    }
    if (list->count > list->listed_max)
        fprintf(out, "  and %zu more\n", list->count - list->listed_max);
}

static json_t *json_of_value(const fs_field *field, const char *value)
{
    if (!field || field->type == FS_FIELD_BOOL)
        return json_boolean(strcmp(value, field ? "true" : "present") == 0);
    return field->type == FS_FIELD_INT ? json_integer(strtoll(value, NULL, 10))
                                       : fs_json_text(fs_text_of(value));
}

json_t *fs_differences_json(const fs_difference_list *list)
{
    json_t *array = json_array();
    for (size_t i = 0; i < listed_count(list); i++) {
        const fs_difference *difference = &list->items[i];
        const fs_field *field = difference->field;
        json_array_append_new(
            array, json_pack("{s:s, s:i, s:i, s:s, s:o, s:o}", "row", difference->layout->name,
                             "id", difference->id, "entity", difference->entity, "field",
                             field ? field->name : "present", list->sides[0],
                             json_of_value(field, difference->values[0].text), list->sides[1],
                             json_of_value(field, difference->values[1].text)));
    }
    return array;
}
