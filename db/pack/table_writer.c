#include "pack/table_writer.h"

#include <assert.h>
#include <csv.h>
#include <inttypes.h>

#include "pack/cell_text.h"

/* The parts of a row that any row has. They form a tree, whose order is that of the columns. */
typedef struct part {
    const char *heading;
    const fs_field *list; /* If its children are items. */
    const fs_layout *layout;
    struct part **children; /* One for each item or field, or NULL where no row has it. */
    size_t count;
    bool is_column;
} part;

typedef struct writer {
    FILE *out;
    fs_buffer cell;
    fs_arena arena;
} writer;

static part *new_part(writer *self, const char *heading, const fs_field *list,
                      const fs_layout *layout)
{
    part *made = fs_arena_alloc(&self->arena, sizeof *made);
    *made = (part){.heading = heading, .list = list, .layout = layout};
    if (layout)
        made->count = list ? (size_t)list->max : layout->field_count;
    made->children = fs_arena_alloc(&self->arena, made->count * sizeof(part *));
    return made;
}

static part *new_child(writer *self, const part *parent, size_t index)
{
    const char *dot = *parent->heading ? "." : "";
    if (parent->list) {
        char item[24];
        snprintf(item, sizeof item, "%zu", index + 1);
        return new_part(self, fs_string_join(&self->arena, parent->heading, dot, item), NULL,
                        parent->layout);
    }
    const fs_field *field = &parent->layout->fields[index];
    return new_part(self, fs_string_join(&self->arena, parent->heading, dot, field->name),
                    field->type == FS_FIELD_LIST ? field : NULL,
                    field->nested ? field->nested() : NULL);
}

static void note_parts(writer *self, part *whole, const fs_node *node)
{
    for (size_t i = 0; i < node->count; i++) {
        const fs_node *child = &node->children[i];
        assert(whole->layout);
        size_t index = i;
        if (!whole->list)
            index = (size_t)(fs_layout_find(whole->layout, child->key) - whole->layout->fields);
        if (!whole->children[index])
            whole->children[index] = new_child(self, whole, index);
        whole->children[index]->is_column |= child->count == 0;
        note_parts(self, whole->children[index], child);
    }
}

static void write_headings(const writer *self, const part *whole)
{
    if (whole->is_column)
        fprintf(self->out, ",%s", whole->heading);
    for (size_t i = 0; i < whole->count; i++)
        if (whole->children[i])
            write_headings(self, whole->children[i]);
}

static void write_text(writer *self, fs_text text, bool is_row_name)
{
    self->cell.size = 0;
    fs_cell_guard(text, is_row_name, &self->cell);
    if (strpbrk((const char *)self->cell.data, ",;\""))
        csv_fwrite(self->out, self->cell.data, self->cell.size);
    else
        fputs((const char *)self->cell.data, self->out);
}

static void write_value(writer *self, const fs_node *node)
{
    if (node->kind == FS_NODE_TEXT)
        write_text(self, node->text, false);
    else if (node->kind == FS_NODE_NUMBER)
        fprintf(self->out, "%" PRId64, node->number);
    else if (node->kind == FS_NODE_BOOL)
        fputs(node->number ? "true" : "false", self->out);
    else /* An item with every field at its fallback, which blank cells would drop. */
        fputs("{}", self->out);
}

/* `node` is NULL if this row lacks the part. */
static void write_cells(writer *self, const part *whole, const fs_node *node)
{
    if (whole->is_column) {
        fputc(',', self->out);
        if (node && node->count == 0)
            write_value(self, node);
    }
    for (size_t i = 0; i < whole->count; i++) {
        if (!whole->children[i])
            continue;
        const fs_node *child = NULL;
        if (node && !whole->list)
            child = fs_node_find(node, fs_text_of(whole->layout->fields[i].name));
        else if (node && i < node->count)
            child = &node->children[i];
        write_cells(self, whole->children[i], child);
    }
}

bool fs_table_write(const fs_node *table, const fs_layout *layout, FILE *out)
{
    writer self = {.out = out};
    part *row = new_part(&self, "", NULL, layout);
    for (size_t i = 0; i < table->count; i++)
        note_parts(&self, row, &table->children[i]);
    /* Without the byte order mark, Excel reads the file in the system's code page. */
    fputs("\xef\xbb\xbfname", out);
    write_headings(&self, row);
    for (size_t i = 0; i < table->count; i++) {
        fputs("\r\n", out);
        write_text(&self, table->children[i].key, true);
        write_cells(&self, row, &table->children[i]);
    }
    fputs("\r\n", out);
    fs_buffer_free(&self.cell);
    fs_arena_free(&self.arena);
    return fflush(out) == 0 && !ferror(out);
}
