#include "data/references.h"

#include <stdlib.h>

#include "data/spelling.h"

typedef struct fs_reference {
    const char *table;
    fs_text name;
    const char *file;
    uint32_t line;
    const void *origin;
    const fs_path *path;
    size_t order;
} fs_reference;

static const fs_path *keep_path(fs_arena *arena, const fs_path *path)
{
    if (!path)
        return NULL;
    fs_path *copy = fs_arena_alloc(arena, sizeof *copy);
    *copy = *path;
    copy->parent = keep_path(arena, path->parent);
    return copy;
}

void fs_references_note(fs_references *references, const char *table, fs_text name,
                        const fs_node *node, const fs_path *path)
{
    size_t order = references->count++;
    references->items =
        fs_grow(references->items, &references->capacity, references->count, sizeof(fs_reference));
    references->items[order] = (fs_reference){.table = table,
                                              .name = name,
                                              .file = node->file,
                                              .line = node->line,
                                              .origin = node->text.bytes,
                                              .path = keep_path(&references->paths, path),
                                              .order = order};
}

void fs_references_excuse(fs_references *references, const char *table)
{
    size_t kept = 0;
    for (size_t i = 0; i < references->count; i++)
        if (strcmp(references->items[i].table, table) != 0)
            references->items[kept++] = references->items[i];
    references->count = kept;
}

static int compare_places(const void *left, const void *right)
{
    const fs_reference *a = left;
    const fs_reference *b = right;
    int order = strcmp(a->file ? a->file : "", b->file ? b->file : "");
    if (order == 0)
        order = (a->line > b->line) - (a->line < b->line);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static void explain(const fs_reference *dangling, const fs_rules *rules, fs_error *what)
{
    const fs_field *table = fs_layout_find(fs_rules_layout(), fs_text_of(dangling->table));
    fs_list rows = fs_field_list(table, rules);
    fs_spelling spelling = fs_spelling_of(dangling->name);
    for (size_t i = 0; i < rows.count; i++)
        fs_spelling_consider(&spelling, ((fs_row *)fs_list_item(rows, table->nested(), i))->name);
    if (spelling.meant.bytes)
        fs_error_set(what, "\"%.*s\" is not in %s", FS_QUOTE_ARGS(dangling->name), table->name);
    else
        fs_rules_refuse_row(rules, table->name, dangling->name, what);
    fs_spelling_append(&spelling, what);
}

void fs_references_check(fs_references *references, const fs_rules *rules, fs_problems *problems)
{
    fs_reference *items = references->items;
    size_t count = 0;
    for (size_t i = 0; i < references->count; i++)
        if (!fs_rules_row(rules, items[i].table, items[i].name))
            items[count++] = items[i];
    references->count = count;
    /* A guess reads a whole table. In this order, only those that stay listed need one. */
    if (count > 1)
        qsort(items, count, sizeof *items, compare_places);
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && items[i].origin && items[i].origin == items[i - 1].origin)
            continue;
        fs_node place = {.file = items[i].file, .line = items[i].line};
        fs_error what = {{0}};
        if (fs_problems_would_list(problems, &place))
            explain(&items[i], rules, &what);
        fs_problems_add(problems, &place, items[i].path, &what);
    }
}

void fs_references_free(fs_references *references)
{
    free(references->items);
    fs_arena_free(&references->paths);
}
