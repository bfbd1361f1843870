#include "data/bind.h"

#include <inttypes.h>
#include <stdlib.h>

#include "rules/rules.h"

/* Where a value sits in the document, for messages. */
typedef struct path {
    const struct path *parent;
    fs_text key; /* Absent for an item of a list. */
    size_t index;
} path;

/* A name that must be a row's, which can be checked only when all tables are bound. */
typedef struct reference {
    const fs_field *field;
    fs_text name;
    const fs_node *node;
    const path *where;
} reference;

typedef struct binder {
    fs_arena *arena;
    const void *root;
    fs_arena scratch;
    reference *references;
    size_t reference_count;
    size_t reference_capacity;
    fs_error *error;
} binder;

static bool bind_struct(binder *self, const fs_layout *layout, const fs_node *node, void *value,
                        const path *where);

static bool blame(binder *self, const fs_node *node, const path *where)
{
    if (where)
        fs_error_prepend(self->error, ": ");
    for (; where; where = where->parent) {
        if (where->key.bytes)
            fs_error_prepend(self->error, "%s%.*s", where->parent ? "." : "",
                             FS_QUOTE_ARGS(where->key));
        else
            fs_error_prepend(self->error, "[%zu]", where->index);
    }
    return fs_node_blame(node, self->error);
}

static const path *keep_path(binder *self, const path *where)
{
    if (!where)
        return NULL;
    path *copy = fs_arena_alloc(&self->scratch, sizeof *copy);
    *copy = *where;
    copy->parent = keep_path(self, where->parent);
    return copy;
}

static void note_reference(binder *self, const fs_field *field, const fs_node *node,
                           const void *owner, const path *where)
{
    if (!field->refers_to || (fs_field_text(field, owner).size == 0 && !field->fallback_text))
        return;
    self->references = fs_grow(self->references, &self->reference_capacity,
                               self->reference_count + 1, sizeof(reference));
    self->references[self->reference_count++] =
        (reference){field, fs_field_text(field, owner), node, keep_path(self, where)};
}

static const char *description_of(const fs_node *node)
{
    static const char *const descriptions[] = {
        [FS_NODE_NULL] = "nothing",    [FS_NODE_BOOL] = "true or false",
        [FS_NODE_NUMBER] = "a number", [FS_NODE_TEXT] = "a single value",
        [FS_NODE_LIST] = "a list",     [FS_NODE_MAP] = "a map",
    };
    bool is_blank = node->kind == FS_NODE_TEXT && node->text.size == 0;
    return descriptions[is_blank ? FS_NODE_NULL : node->kind];
}

static bool bind_scalar(binder *self, const fs_field *field, const fs_node *node, void *owner)
{
    if (node->kind == FS_NODE_TEXT && !node->text.bytes && fs_field_is_text(field))
        return fs_field_refuse(
            field, "nothing; put quotes around text that is empty or starts with #", self->error);
    if (node->kind == FS_NODE_TEXT) {
        fs_text text = fs_field_is_text(field) ? fs_text_copy(self->arena, node->text) : node->text;
        return fs_field_set_text(field, owner, text, self->error);
    }
    if ((node->kind == FS_NODE_NUMBER && field->type != FS_FIELD_ENUM) ||
        (node->kind == FS_NODE_BOOL && field->type == FS_FIELD_BOOL))
        return fs_field_set_number(field, owner, node->number, self->error);
    return fs_field_refuse(field, description_of(node), self->error);
}

static bool bind_row_name(binder *self, fs_text name, fs_row *row)
{
    static const fs_field name_field = {.type = FS_FIELD_NAME, .required = true};
    if (!fs_field_set_text(&name_field, &row->name, fs_text_copy(self->arena, name), self->error))
        return fs_fail_in(self->error, "as a row's name, ");
    if (memchr(name.bytes, '.', name.size))
        return fs_fail(self->error, "expected a name with no '.', which separates fields");
    row->name_hash = fs_text_hash(name);
    row->rules = self->root;
    return true;
}

static bool bind_list(binder *self, const fs_field *field, const fs_node *node, void *owner,
                      const path *where)
{
    bool is_table = field->type == FS_FIELD_TABLE;
    if (node->kind != (is_table ? FS_NODE_MAP : FS_NODE_LIST)) {
        fs_field_refuse(field, description_of(node), self->error);
        return blame(self, node, where);
    }
    if (node->count < (size_t)field->min || node->count > (size_t)field->max) {
        fs_field_refuse(field, "", self->error);
        fs_error_append(self->error, "%zu", node->count);
        return blame(self, node, where);
    }
    const fs_layout *layout = field->nested();
    fs_list list = {fs_arena_alloc(self->arena, node->count * layout->size), node->count};
    memcpy(fs_field_at(field, owner), &list, sizeof list);
    for (size_t i = 0; i < list.count; i++) {
        const fs_node *child = &node->children[i];
        path here = {where, is_table ? child->key : (fs_text){0}, i};
        void *item = fs_list_item(list, layout, i);
        if (is_table && !bind_row_name(self, child->key, item))
            return blame(self, child, &here);
        if (!bind_struct(self, layout, child, item, &here))
            return false;
    }
    return true;
}

/* `node` is NULL if the field was left out of `parent`. */
static bool bind_field(binder *self, const fs_field *field, const fs_node *parent,
                       const fs_node *node, void *owner, const path *where)
{
    bool is_given = node && node->kind != FS_NODE_NULL;
    fs_node empty = {.kind = field->type == FS_FIELD_LIST ? FS_NODE_LIST : FS_NODE_MAP,
                     .file = parent->file,
                     .line = parent->line};
    if (field->type == FS_FIELD_GROUP) {
        /* References outlive this frame, so they need a lasting node to blame. */
        if (!is_given)
            node = memcpy(fs_arena_alloc(&self->scratch, sizeof empty), &empty, sizeof empty);
        return bind_struct(self, field->nested(), node, fs_field_at(field, owner), where);
    }
    if (fs_field_is_list(field))
        return bind_list(self, field, is_given ? node : &empty, owner, where);

    if (is_given) {
        if (!bind_scalar(self, field, node, owner))
            return blame(self, node, where);
    } else if (field->required) {
        fs_field_refuse(field, "nothing", self->error);
        return blame(self, parent, where);
    } else if (fs_field_is_text(field)) {
        *(fs_text *)fs_field_at(field, owner) =
            fs_text_of(field->fallback_text ? field->fallback_text : "");
    } else {
        *(int32_t *)fs_field_at(field, owner) = field->fallback;
    }
    note_reference(self, field, is_given ? node : parent, owner, where);
    return true;
}

static bool bind_struct(binder *self, const fs_layout *layout, const fs_node *node, void *value,
                        const path *where)
{
    if (layout->field_count == 1 && node->kind != FS_NODE_MAP && node->kind != FS_NODE_NULL)
        return bind_field(self, layout->fields, node, node, value, where);
    if (node->kind != FS_NODE_MAP) {
        fs_error_set(self->error, "expected a map with the fields ");
        fs_layout_append_names(layout, self->error);
        fs_error_append(self->error, "; got %s", description_of(node));
        return blame(self, node, where);
    }
    for (size_t i = 0; i < node->count; i++) {
        const fs_node *child = &node->children[i];
        if (!fs_layout_find(layout, child->key)) {
            fs_error_set(self->error, "unknown field; expected one of ");
            fs_layout_append_names(layout, self->error);
            return blame(self, child, &(path){.parent = where, .key = child->key});
        }
    }
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        path here = {.parent = where, .key = fs_text_of(field->name)};
        if (!bind_field(self, field, node, fs_node_find(node, here.key), value, &here))
            return false;
    }
    return !layout->check || layout->check(value, self->error) || blame(self, node, where);
}

static bool check_references(binder *self, const fs_rules *rules)
{
    for (size_t i = 0; i < self->reference_count; i++) {
        const reference *to = &self->references[i];
        if (!fs_rules_row(rules, to->field->refers_to, to->name)) {
            fs_rules_refuse_row(rules, to->field->refers_to, to->name, self->error);
            return blame(self, to->node, to->where);
        }
    }
    return true;
}

bool fs_bind(const fs_layout *layout, fs_node *document, void *value, fs_arena *arena,
             fs_error *error)
{
    binder self = {.arena = arena, .root = value, .error = error};
    bool ok = fs_node_sort(document, error) && bind_struct(&self, layout, document, value, NULL) &&
              (layout != fs_rules_layout() || check_references(&self, value));
    free(self.references);
    fs_arena_free(&self.scratch);
    return ok;
}
