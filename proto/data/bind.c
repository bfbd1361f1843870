#include "data/bind.h"

#include <stdlib.h>

#include "data/references.h"
#include "data/spelling.h"

typedef struct binder {
    fs_arena *arena;
    const void *root;
    fs_references references;
    fs_problems *problems;
    fs_error *error; /* The problem being put into words. */
} binder;

/* Each bind_ function is false if its value is not whole. Checks that span several fields are then
 * left out, since they would only repeat the problem. */
static bool bind_struct(binder *self, const fs_layout *layout, const fs_node *node, void *value,
                        const fs_path *where);

static bool blame(binder *self, const fs_node *node, const fs_path *where)
{
    fs_problems_add_once(self->problems, node->text.bytes, node, where, self->error);
    return false;
}

static bool blame_unread(binder *self, const fs_node *node, const fs_path *where)
{
    fs_error_set(self->error, "%s", node->fault);
    return blame(self, node, where);
}

static bool blame_for_lack(binder *self, const fs_node *node, const fs_path *where)
{
    return !self->problems->is_document_partial && blame(self, node, where);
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

static bool bind_text(binder *self, const fs_field *field, fs_text text, void *owner)
{
    if (fs_field_is_text(field))
        text = fs_text_copy(self->arena, text);
    if (fs_field_set_text(field, owner, text, self->error))
        return !field->check_text || field->check_text(text, self->error);
    fs_spelling spelling = fs_spelling_of(text);
    for (size_t i = 0; field->choices && field->choices[i]; i++)
        fs_spelling_consider(&spelling, fs_text_of(field->choices[i]));
    fs_spelling_append(&spelling, self->error);
    return false;
}

static bool bind_scalar(binder *self, const fs_field *field, const fs_node *node, void *owner)
{
    if (node->kind == FS_NODE_TEXT && !node->text.bytes && fs_field_is_text(field))
        return fs_field_refuse(
            field, "nothing; put quotes around text that is empty or starts with #", self->error);
    if (node->kind == FS_NODE_TEXT)
        return bind_text(self, field, node->text, owner);
    if ((node->kind == FS_NODE_NUMBER && field->type != FS_FIELD_ENUM) ||
        (node->kind == FS_NODE_BOOL && field->type == FS_FIELD_BOOL))
        return fs_field_set_number(field, owner, node->number, self->error);
    return fs_field_refuse(field, description_of(node), self->error);
}

static bool bind_row_name(binder *self, fs_text name, fs_row *row)
{
    static const fs_field name_field = {.type = FS_FIELD_NAME, .required = true};
    /* Even a bad name is kept, so that the table stays sorted. */
    row->name = fs_text_copy(self->arena, name);
    if (!fs_field_set_text(&name_field, &row->name, row->name, self->error))
        return fs_fail_in(self->error, "as a row's name, ");
    if (memchr(name.bytes, '.', name.size))
        return fs_fail(self->error, "expected a name with no '.', which separates fields");
    row->name_hash = fs_text_hash(name);
    row->rules = self->root;
    return true;
}

/* A merged map has the file that touched it last, so a part from another file is inherited. */
static bool is_inherited(const fs_node *part, const fs_node *map)
{
    return part->file != map->file;
}

/* Of two rows with one value, the one written later is at fault. */
static void check_unique(binder *self, const fs_field *field, const fs_layout *layout, fs_list rows,
                         const fs_node *table, const fs_path *where)
{
    const fs_node **holders =
        (const fs_node **)fs_alloc((size_t)(field->max - field->min + 1) * sizeof(fs_node *));
    fs_text key = fs_text_of(field->name);
    for (size_t i = 0; i < rows.count; i++) {
        const fs_node *row = &table->children[i];
        const fs_node *own = fs_node_find(row, key);
        int32_t number = fs_field_number(field, fs_list_item(rows, layout, i));
        bool is_bound = ((const fs_row *)fs_list_item(rows, layout, i))->rules != NULL;
        if (!is_bound || number == field->fallback || !own || own->fault)
            continue;
        const fs_node **holder = &holders[number - field->min];
        if (!*holder) {
            *holder = row;
            continue;
        }
        const fs_node *held = fs_node_find(*holder, key);
        if (held->file == own->file ? held->line > own->line : !is_inherited(held, table)) {
            own = held;
            row = *holder;
            *holder = &table->children[i];
        }
        fs_error_set(self->error, "%.*s has it too", FS_QUOTE_ARGS((*holder)->key));
        fs_path row_path = {.parent = where, .key = row->key};
        blame(self, own, &(fs_path){.parent = &row_path, .key = key});
    }
    free((void *)holders);
}

static bool bind_list(binder *self, const fs_field *field, const fs_node *node, void *owner,
                      const fs_path *where)
{
    bool is_table = field->type == FS_FIELD_TABLE;
    if (node->kind != (is_table ? FS_NODE_MAP : FS_NODE_LIST)) {
        fs_field_refuse(field, description_of(node), self->error);
        return blame(self, node, where);
    }
    if (node->count < (size_t)field->min || node->count > (size_t)field->max) {
        fs_field_refuse(field, "", self->error);
        fs_error_append(self->error, "%zu", node->count);
        return (node->count < (size_t)field->min ? blame_for_lack : blame)(self, node, where);
    }
    const fs_layout *layout = field->nested();
    fs_list list = {fs_arena_alloc(self->arena, node->count * layout->size), node->count};
    memcpy(fs_field_at(field, owner), &list, sizeof list);
    bool is_whole = true;
    for (size_t i = 0; i < list.count; i++) {
        const fs_node *child = &node->children[i];
        fs_path here = {where, is_table ? child->key : (fs_text){0}, i};
        void *item = fs_list_item(list, layout, i);
        if (is_table && !bind_row_name(self, child->key, item))
            is_whole = blame(self, child, &here);
        else if (!bind_struct(self, layout, child, item, &here))
            is_whole = false;
    }
    for (size_t i = 0; is_table && i < layout->field_count; i++)
        if (layout->fields[i].is_unique)
            check_unique(self, &layout->fields[i], layout, list, node, where);
    return is_whole;
}

static void set_fallback(const fs_field *field, void *owner)
{
    if (fs_field_is_text(field))
        *(fs_text *)fs_field_at(field, owner) =
            fs_text_of(field->fallback_text ? field->fallback_text : "");
    else
        *(int32_t *)fs_field_at(field, owner) = field->fallback;
}

/* `node` is NULL if the field was left out of `parent`. */
static bool bind_field(binder *self, const fs_field *field, const fs_node *parent,
                       const fs_node *node, void *owner, const fs_path *where)
{
    if (node && node->fault)
        return blame_unread(self, node, where);
    bool is_given = node && node->kind != FS_NODE_NULL;
    fs_node empty = {.kind = field->type == FS_FIELD_LIST ? FS_NODE_LIST : FS_NODE_MAP,
                     .file = parent->file,
                     .line = parent->line};
    if (field->type == FS_FIELD_GROUP)
        return bind_struct(self, field->nested(), is_given ? node : &empty,
                           fs_field_at(field, owner), where);
    if (fs_field_is_list(field))
        return bind_list(self, field, is_given ? node : &empty, owner, where);

    if (!is_given) {
        set_fallback(field, owner);
        if (field->required) {
            fs_field_refuse(field, "nothing", self->error);
            return blame_for_lack(self, parent, where);
        }
    } else if (!bind_scalar(self, field, node, owner)) {
        set_fallback(field, owner);
        return blame(self, node, where);
    }
    if (field->refers_to && (fs_field_text(field, owner).size > 0 || field->fallback_text))
        fs_references_note(&self->references, field->refers_to, fs_field_text(field, owner),
                           is_given ? node : parent, where);
    return true;
}

static fs_spelling guess_field(const fs_layout *layout, fs_text key)
{
    fs_spelling spelling = fs_spelling_of(key);
    for (size_t i = 0; i < layout->field_count; i++)
        fs_spelling_consider(&spelling, fs_text_of(layout->fields[i].name));
    if (layout == fs_rules_layout())
        fs_spelling_consider(&spelling, fs_text_of("extends"));
    return spelling;
}

static bool is_misspelt_in(const fs_node *map, const fs_layout *layout, const char *name)
{
    for (size_t i = 0; i < map->count; i++) {
        fs_text key = map->children[i].key;
        if (!fs_layout_find(layout, key) && fs_text_is(guess_field(layout, key).meant, name))
            return true;
    }
    return false;
}

static bool check_keys(binder *self, const fs_layout *layout, const fs_node *map,
                       const fs_path *where)
{
    bool are_known = true;
    for (size_t i = 0; i < map->count; i++) {
        const fs_node *child = &map->children[i];
        if (fs_layout_find(layout, child->key))
            continue;
        fs_spelling spelling = guess_field(layout, child->key);
        fs_error_set(self->error, "unknown field");
        fs_spelling_append(&spelling, self->error);
        if (!spelling.meant.bytes) {
            fs_error_append(self->error, "; expected one of ");
            fs_layout_append_names(layout, self->error);
        }
        fs_problems_add_once(self->problems, child->key.bytes, child,
                             &(fs_path){.parent = where, .key = child->key}, self->error);
        are_known = false;
    }
    return are_known;
}

/* Inherited items were fine until the owner changed, so together they are one problem. */
static void check_items(binder *self, const fs_field *field, const fs_node *map, const void *owner,
                        const fs_path *where)
{
    fs_path list_path = {.parent = where, .key = fs_text_of(field->name)};
    const fs_node *list = fs_node_find(map, list_path.key);
    for (size_t i = 0; list && i < list->count; i++) {
        if (field->check_item(owner, i, self->error))
            continue;
        blame(self, is_inherited(list, map) ? map : &list->children[i],
              &(fs_path){.parent = &list_path, .index = i});
        if (is_inherited(list, map))
            return;
    }
}

/* A check names the field at fault by starting its message with "field: ". */
static bool blame_check(binder *self, const fs_layout *layout, const fs_node *map,
                        const fs_path *where)
{
    fs_error said = *self->error;
    fs_text key = {said.message, strcspn(said.message, ":")};
    if (!fs_layout_find(layout, key) || said.message[key.size] != ':')
        return blame(self, map, where);
    fs_error_set(self->error, "%s", said.message + key.size + strlen(": "));
    const fs_node *field = fs_node_find(map, key);
    return blame(self, field && !is_inherited(field, map) ? field : map,
                 &(fs_path){.parent = where, .key = key});
}

static bool bind_shorthand(binder *self, const fs_layout *layout, const fs_node *node, void *value,
                           const fs_path *where)
{
    bool is_whole = true;
    for (size_t i = 0; i < layout->field_count; i++)
        is_whole &= bind_field(self, &layout->fields[i], node, i == 0 ? node : NULL, value, where);
    return is_whole;
}

static bool bind_struct(binder *self, const fs_layout *layout, const fs_node *node, void *value,
                        const fs_path *where)
{
    if (node->fault)
        return blame_unread(self, node, where);
    if (fs_layout_shorthand(layout) && node->kind != FS_NODE_MAP && node->kind != FS_NODE_NULL)
        return bind_shorthand(self, layout, node, value, where);
    if (node->kind != FS_NODE_MAP) {
        fs_error_set(self->error, "expected a map with the fields ");
        fs_layout_append_names(layout, self->error);
        fs_error_append(self->error, "; got %s", description_of(node));
        /* Null removes a row, which may be in the part that was not read. */
        return (node->kind == FS_NODE_NULL ? blame_for_lack : blame)(self, node, where);
    }
    bool are_keys_known = check_keys(self, layout, node, where);
    bool is_whole = are_keys_known;
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        fs_path here = {.parent = where, .key = fs_text_of(field->name)};
        const fs_node *child = fs_node_find(node, here.key);
        if (!child && !are_keys_known && is_misspelt_in(node, layout, field->name))
            continue;
        if (!bind_field(self, field, node, child, value, &here))
            is_whole = false;
    }
    if (!is_whole || self->problems->is_document_partial)
        return is_whole;
    for (size_t i = 0; i < layout->field_count; i++)
        if (layout->fields[i].check_item)
            check_items(self, &layout->fields[i], node, value, where);
    return !layout->check || layout->check(value, self->error) ||
           blame_check(self, layout, node, where);
}

static void check_references(binder *self, const fs_node *document, const fs_rules *rules)
{
    const fs_layout *layout = fs_rules_layout();
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *table = &layout->fields[i];
        if (table->type != FS_FIELD_TABLE)
            continue;
        bool was_refused = !fs_field_list(table, rules).items;
        if (was_refused || is_misspelt_in(document, layout, table->name))
            fs_references_excuse(&self->references, table->name);
    }
    fs_references_check(&self->references, rules, self->problems);
}

void fs_bind_reporting(const fs_layout *layout, const fs_node *document, void *value,
                       fs_arena *arena, fs_problems *problems)
{
    fs_error error;
    binder self = {.arena = arena, .root = value, .problems = problems, .error = &error};
    bool is_rules = layout == fs_rules_layout() && document->kind == FS_NODE_MAP;
    if (is_rules && is_misspelt_in(document, layout, "extends"))
        problems->is_document_partial = true;
    bool lacks_a_base = is_rules && !problems->is_document_partial &&
                        !fs_node_find(document, fs_text_of("maps")) &&
                        !is_misspelt_in(document, layout, "maps");
    problems->is_document_partial |= lacks_a_base;
    bind_struct(&self, layout, document, value, NULL);
    if (lacks_a_base) {
        fs_error_set(
            &error,
            "expected at least one (to start from the built-in rules, add `extends: arena`)");
        blame(&self, document, &(fs_path){.key = fs_text_of("maps")});
    }
    if (is_rules && !problems->is_document_partial)
        check_references(&self, document, value);
    fs_references_free(&self.references);
}

bool fs_bind(const fs_layout *layout, fs_node *document, void *value, fs_arena *arena,
             fs_error *error)
{
    if (!fs_node_sort(document, error))
        return false;
    fs_problems problems = {0};
    fs_bind_reporting(layout, document, value, arena, &problems);
    bool ok = problems.count == 0;
    if (!ok)
        fs_problem_describe(&problems.listed[0], "", error);
    fs_problems_free(&problems);
    return ok;
}
