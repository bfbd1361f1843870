/* Every name put into SQL here comes from rules.def. Users' text is only ever bound. */
#include "store/rule_tables.h"

#include <assert.h>
#include <stdio.h>

#include "store/rule_plan.h"
#include "store/sql.h"

/* The same in every statement, whether or not the table has the column. */
enum { REVISION_PARAMETER = 1, OWNER_PARAMETER, KEY_PARAMETER, FIRST_FIELD_PARAMETER };

typedef struct job {
    fs_store *store;
    int64_t revision;
    fs_arena *arena;
    fs_error *error;
} job;

typedef void statement_writer(const fs_rule_table *table, fs_buffer *sql);

static void print_columns(const fs_rule_table *table, const char *format, fs_buffer *sql)
{
    for (const fs_rule_column *column = table->columns; column; column = column->next)
        if (!column->nested)
            fs_buffer_print(sql, format, column->name);
}

static void print_keys(const fs_rule_table *table, fs_buffer *sql)
{
    fs_buffer_print(sql, "revision%s%s%s", table->has_owner ? ", owner" : "",
                    table->key ? ", " : "", table->key ? table->key : "");
}

static bool is_number(const fs_field *field)
{
    return field->type == FS_FIELD_INT || field->type == FS_FIELD_BOOL;
}

static const char *type_of(const fs_rule_column *column)
{
    return is_number(column->field) ? "INTEGER" : "TEXT";
}

static void print_create(const fs_rule_table *table, fs_buffer *sql)
{
    fs_buffer_print(sql, "CREATE TABLE %s (revision INTEGER NOT NULL REFERENCES revisions",
                    table->name);
    if (table->has_owner)
        fs_buffer_print(sql, ", owner TEXT NOT NULL");
    if (table->key)
        fs_buffer_print(sql, ", %s %s NOT NULL", table->key,
                        strcmp(table->key, "name") == 0 ? "TEXT" : "INTEGER");
    for (const fs_rule_column *column = table->columns; column; column = column->next)
        if (!column->nested)
            fs_buffer_print(sql, ", \"%s\" %s", column->name, type_of(column));
    fs_buffer_print(sql, ", PRIMARY KEY (");
    print_keys(table, sql);
    fs_buffer_print(sql, ")) WITHOUT ROWID;");
}

/* Reading a large pack's rows back takes seconds, so it is done only after one of these has fired.
 * Whoever writes rows here clears the mark again. */
static void print_edit_triggers(const fs_rule_table *table, fs_buffer *sql)
{
    static const char *const changes[][2] = {{"insert", "new.revision"},
                                             {"update", "old.revision, new.revision"},
                                             {"delete", "old.revision"}};
    for (size_t i = 0; i < FS_COUNT(changes); i++)
        fs_buffer_print(
            sql,
            "CREATE TRIGGER IF NOT EXISTS on_%s_of_%s AFTER %s ON %s"
            " BEGIN UPDATE revisions SET edited = 1 WHERE id IN (%s) AND NOT edited; END;",
            changes[i][0], table->name, changes[i][0], table->name, changes[i][1]);
}

static void print_delete(const fs_rule_table *table, fs_buffer *sql)
{
    fs_buffer_print(sql, "DELETE FROM %s WHERE revision = ?1", table->name);
}

static void print_insert(const fs_rule_table *table, fs_buffer *sql)
{
    fs_buffer_print(sql, "INSERT INTO %s (", table->name);
    print_keys(table, sql);
    print_columns(table, ", \"%s\"", sql);
    fs_buffer_print(sql, ") VALUES (?1%s%s", table->has_owner ? ", ?2" : "",
                    table->key ? ", ?3" : "");
    int parameter = FIRST_FIELD_PARAMETER;
    for (const fs_rule_column *column = table->columns; column; column = column->next)
        if (!column->nested)
            fs_buffer_print(sql, ", ?%d", parameter++);
    fs_buffer_print(sql, ")");
}

static void print_select(const fs_rule_table *table, fs_buffer *sql)
{
    fs_buffer_print(sql, "SELECT %s", table->key ? table->key : "''");
    print_columns(table, ", t.\"%s\"", sql);
    fs_buffer_print(sql, " FROM %s AS t WHERE revision = ?1%s ORDER BY 1", table->name,
                    table->has_owner ? " AND owner = ?2" : "");
}

static bool prepare_all(const job *self, fs_rule_table *plan, statement_writer *print)
{
    for (fs_rule_table *table = plan; table; table = table->next) {
        fs_buffer sql = {0};
        print(table, &sql);
        sqlite3_finalize(table->statement);
        table->statement = fs_sql_prepare(self->store, (const char *)sql.data, self->error);
        fs_buffer_free(&sql);
        if (!table->statement)
            return false;
        sqlite3_bind_int64(table->statement, REVISION_PARAMETER, self->revision);
    }
    return true;
}

static void finalize_all(fs_rule_table *plan)
{
    for (fs_rule_table *table = plan; table; table = table->next)
        sqlite3_finalize(table->statement);
}

/* With no column, it asks about the table. */
static bool exists(fs_store *store, const char *table, const char *column)
{
    return sqlite3_table_column_metadata(store->db, "main", table, column, NULL, NULL, NULL, NULL,
                                         NULL) == SQLITE_OK;
}

static void print_missing_columns(fs_store *store, const fs_rule_table *table, fs_buffer *sql)
{
    for (const fs_rule_column *column = table->columns; column; column = column->next)
        if (!column->nested && !exists(store, table->name, column->name))
            fs_buffer_print(sql, "ALTER TABLE %s ADD COLUMN \"%s\" %s;", table->name, column->name,
                            type_of(column));
}

bool fs_rule_tables_create(fs_store *store, fs_error *error)
{
    fs_arena arena = {0};
    fs_buffer sql = {0};
    for (const fs_rule_table *table = fs_rule_plan(&arena); table; table = table->next) {
        /* SQLite reads the whole schema again after each ALTER, so a new table is made whole. */
        if (exists(store, table->name, NULL))
            print_missing_columns(store, table, &sql);
        else
            print_create(table, &sql);
        print_edit_triggers(table, &sql);
    }
    bool ok = fs_sql_run(store, (const char *)sql.data, error);
    fs_buffer_free(&sql);
    fs_arena_free(&arena);
    return ok;
}

/* What the lists inside a row have as their `owner`: "arena", or "arena.0" one level down. */
static const char *path_of_row(const job *self, const fs_rule_table *table, const char *owner,
                               const char *key)
{
    return fs_string_join(self->arena, owner, table->has_owner ? "." : "", key);
}

static bool write_row(const job *self, const fs_rule_table *table, const char *owner,
                      const char *key, const void *row);

static bool write_list(const job *self, const fs_rule_column *column, const char *owner,
                       const void *group)
{
    fs_list list = fs_field_list(column->field, group);
    for (size_t i = 0; i < list.count; i++) {
        const void *row = fs_list_item(list, column->nested->layout, i);
        char position[24];
        snprintf(position, sizeof position, "%zu", i);
        bool is_named = column->field->type == FS_FIELD_TABLE;
        if (!write_row(self, column->nested, owner,
                       is_named ? ((const fs_row *)row)->name.bytes : position, row))
            return false;
    }
    return true;
}

static bool write_row(const job *self, const fs_rule_table *table, const char *owner,
                      const char *key, const void *row)
{
    assert(table);
    sqlite3_stmt *insert = table->statement;
    fs_sql_bind_text(insert, OWNER_PARAMETER, fs_text_of(owner));
    fs_sql_bind_text(insert, KEY_PARAMETER, fs_text_of(key));
    const char *path = path_of_row(self, table, owner, key);
    int parameter = FIRST_FIELD_PARAMETER;
    for (const fs_rule_column *column = table->columns; column; column = column->next) {
        const void *group = (const char *)row + column->group_offset;
        if (column->nested) {
            if (!write_list(self, column, path, group))
                return false;
        } else if (is_number(column->field)) {
            sqlite3_bind_int(insert, parameter++, fs_field_number(column->field, group));
        } else {
            fs_sql_bind_text(insert, parameter++, fs_field_text(column->field, group));
        }
    }
    return fs_sql_finish(self->store, insert, self->error);
}

static bool delete_rows(const job *self, fs_rule_table *plan)
{
    bool ok = prepare_all(self, plan, print_delete);
    for (const fs_rule_table *table = plan; ok && table; table = table->next)
        ok = fs_sql_finish(self->store, table->statement, self->error);
    return ok;
}

bool fs_rule_tables_write(fs_store *store, int64_t revision, const fs_rules *rules, fs_error *error)
{
    fs_arena arena = {0};
    job self = {store, revision, &arena, error};
    fs_rule_table *plan = fs_rule_plan(&arena);
    bool ok = delete_rows(&self, plan) && prepare_all(&self, plan, print_insert) &&
              write_row(&self, plan, "", "", rules);
    finalize_all(plan);
    fs_arena_free(&arena);
    return ok;
}

static bool read_rows(const job *self, const fs_rule_table *table, const char *owner,
                      fs_node *into);

static bool read_row(const job *self, const fs_rule_table *table, const char *path, fs_node *row)
{
    int index = 1;
    for (const fs_rule_column *column = table->columns; column; column = column->next) {
        fs_node *node = fs_node_reach(self->arena, row, fs_text_of(column->path));
        if (column->nested) {
            node->kind = column->field->type == FS_FIELD_TABLE ? FS_NODE_MAP : FS_NODE_LIST;
            if (!read_rows(self, column->nested, path, node))
                return false;
        } else if (column->field->is_fraction &&
                   sqlite3_column_type(table->statement, index) == SQLITE_INTEGER) {
            /* As text, it would be read as a decimal. */
            node->kind = FS_NODE_NUMBER;
            node->number = sqlite3_column_int64(table->statement, index++);
        } else {
            bool is_null = sqlite3_column_type(table->statement, index) == SQLITE_NULL;
            node->kind = is_null ? FS_NODE_NULL : FS_NODE_TEXT;
            node->text = fs_text_copy(self->arena, fs_sql_text(table->statement, index++));
        }
    }
    return true;
}

static bool read_rows(const job *self, const fs_rule_table *table, const char *owner, fs_node *into)
{
    bool ok = true;
    if (table->has_owner)
        fs_sql_bind_text(table->statement, OWNER_PARAMETER, fs_text_of(owner));
    while (ok && fs_sql_next_row(self->store, table->statement, &ok, self->error)) {
        fs_text key = fs_text_copy(self->arena, fs_sql_text(table->statement, 0));
        fs_node *row = table->key ? fs_node_add(self->arena, into, FS_NODE_MAP, key) : into;
        ok = read_row(self, table, path_of_row(self, table, owner, key.bytes), row);
    }
    return ok;
}

bool fs_rule_tables_read(fs_store *store, int64_t revision, fs_arena *arena, fs_node *document,
                         fs_error *error)
{
    job self = {store, revision, arena, error};
    fs_rule_table *plan = fs_rule_plan(arena);
    *document = (fs_node){.kind = FS_NODE_MAP, .file = store->path};
    bool ok = prepare_all(&self, plan, print_select) && read_rows(&self, plan, "", document);
    finalize_all(plan);
    return ok;
}
