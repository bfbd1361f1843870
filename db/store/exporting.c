#include "store/exporting.h"

#include "store/match_folder.h"
#include "store/sql.h"

/* Until it succeeds nothing more is written, or a file that was moved away would keep coming back.
 */
static bool note_export(fs_exporting *self, fs_error *error)
{
    static const char sql[] = "UPDATE matches SET exported = 1 WHERE number = ?";
    if (self->unnoted == 0)
        return true;
    if (!fs_sql_begin(self->store, error) ||
        !fs_sql_end(self->store, fs_sql_run_with(self->store, sql, self->unnoted, error), error)) {
        self->last_tried = 0;
        return false;
    }
    self->unnoted = 0;
    return true;
}

static bool take_next(fs_exporting *self, fs_label *id, fs_label *revision, fs_error *error)
{
    int64_t before = self->last_tried ? self->last_tried : INT64_MAX;
    self->last_tried = 0;
    sqlite3_stmt *query = fs_sql_prepare(self->store,
                                         "SELECT number, id, revision_hash FROM matches"
                                         " WHERE (ended OR damaged) AND NOT exported"
                                         " AND number < ? ORDER BY number DESC",
                                         error);
    if (!query)
        return false;
    sqlite3_bind_int64(query, 1, before);
    bool ok = true;
    if (fs_sql_next_row(self->store, query, &ok, error)) {
        self->last_tried = sqlite3_column_int64(query, 0);
        *id = fs_sql_label(query, 1);
        *revision = fs_sql_label(query, 2);
    }
    sqlite3_finalize(query);
    return ok;
}

bool fs_exporting_step(fs_exporting *self, fs_error *error)
{
    fs_label id = {0};
    fs_label revision = {0};
    if (!note_export(self, error) || !take_next(self, &id, &revision, error))
        return false;
    if (self->last_tried == 0)
        return true;
    fs_stored_match match = {.number = self->last_tried,
                             .id = fs_text_of(id.text),
                             .revision = fs_text_of(revision.text)};
    if (!fs_match_folder_write(self->folder, self->store, &match, error))
        return false;
    self->unnoted = match.number;
    return note_export(self, error);
}
