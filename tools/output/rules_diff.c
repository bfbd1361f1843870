#include "output/rules_diff.h"

#include "base/buffer.h"
#include "data/unbind.h"

typedef struct differ {
    FILE *out;
    bool is_json;
    json_t *array; /* If not NULL, it takes the JSON in place of `out`. */
    fs_buffer path;
    size_t count;
} differ;

static void print_value(FILE *out, const json_t *value)
{
    json_dumpf(value, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(10));
}

/* Takes both values over. One is NULL if that side lacks the field. */
static void report(differ *self, json_t *from, json_t *to)
{
    self->count++;
    if (self->is_json) {
        json_t *line = json_pack("{s:s, s:o?, s:o?}", "field", (const char *)self->path.data,
                                 "from", from, "to", to);
        if (self->array)
            json_array_append_new(self->array, line);
        else
            fs_json_print_line(line, self->out);
        return;
    }
    fprintf(self->out, "%c %s: ", !from ? '+' : !to ? '-' : '~', (const char *)self->path.data);
    print_value(self->out, from ? from : to);
    if (from && to) {
        fputs(" -> ", self->out);
        print_value(self->out, to);
    }
    fputc('\n', self->out);
    json_decref(from);
    json_decref(to);
}

static json_t *json_of_struct(const fs_layout *layout, const void *value)
{
    if (!value)
        return NULL;
    fs_arena arena = {0};
    fs_node node = fs_unbind(layout, value, FS_WITHOUT_FALLBACKS, &arena);
    json_t *json = fs_json_of_node(&node);
    fs_arena_free(&arena);
    return json;
}

static json_t *json_of_scalar(const fs_field *field, const void *owner)
{
    if (field->type == FS_FIELD_INT)
        return fs_json_of_node(&(fs_node){.kind = FS_NODE_NUMBER,
                                          .number = fs_field_number(field, owner),
                                          .is_fraction = field->is_fraction});
    return field->type == FS_FIELD_BOOL ? json_boolean(fs_field_number(field, owner))
                                        : fs_json_text(fs_field_text(field, owner));
}

static bool is_same_scalar(const fs_field *field, const void *from, const void *to)
{
    if (fs_field_is_text(field))
        return fs_text_compare(fs_field_text(field, from), fs_field_text(field, to)) == 0;
    return fs_field_number(field, from) == fs_field_number(field, to);
}

static void compare_structs(differ *self, const fs_layout *layout, const void *from,
                            const void *to);

/* A table's rows are paired by name, and a list's items by position. */
static void compare_lists(differ *self, const fs_field *field, fs_list from, fs_list to)
{
    const fs_layout *layout = field->nested();
    size_t path_size = self->path.size;
    for (size_t f = 0, t = 0; f < from.count || t < to.count;) {
        const fs_row *old = f < from.count ? fs_list_item(from, layout, f) : NULL;
        const fs_row *new = t < to.count ? fs_list_item(to, layout, t) : NULL;
        int order =
            field->type == FS_FIELD_TABLE && old && new ? fs_text_compare(old->name, new->name) : 0;
        old = order <= 0 ? old : NULL;
        new = order >= 0 ? new : NULL;
        const fs_row *either = old ? old : new;
        self->path.size = path_size;
        if (field->type == FS_FIELD_TABLE && either)
            fs_buffer_print(&self->path, ".%.*s", FS_TEXT_ARGS(either->name));
        else
            fs_buffer_print(&self->path, "[%zu]", old ? f : t);
        if (old && new)
            compare_structs(self, layout, old, new);
        else
            report(self, json_of_struct(layout, old), json_of_struct(layout, new));
        f += old != NULL;
        t += new != NULL;
    }
}

static void compare_structs(differ *self, const fs_layout *layout, const void *from, const void *to)
{
    size_t path_size = self->path.size;
    for (const fs_field *field = layout->fields; field < layout->fields + layout->field_count;
         field++) {
        if (!field->nested && is_same_scalar(field, from, to))
            continue;
        self->path.size = path_size;
        fs_buffer_print(&self->path, "%s%s", path_size ? "." : "", field->name);
        if (!field->nested)
            report(self, json_of_scalar(field, from), json_of_scalar(field, to));
        else if (field->type == FS_FIELD_GROUP)
            compare_structs(self, field->nested(), fs_field_in(field, from),
                            fs_field_in(field, to));
        else
            compare_lists(self, field, fs_field_list(field, from), fs_field_list(field, to));
    }
}

size_t fs_rules_diff_print(const fs_rules *from, const fs_rules *to, bool is_json, FILE *out)
{
    differ self = {.out = out, .is_json = is_json};
    compare_structs(&self, fs_rules_layout(), from, to);
    fs_buffer_free(&self.path);
    return self.count;
}

json_t *fs_rules_diff_json(const fs_rules *from, const fs_rules *to)
{
    differ self = {.is_json = true, .array = json_array()};
    compare_structs(&self, fs_rules_layout(), from, to);
    fs_buffer_free(&self.path);
    return self.array;
}
