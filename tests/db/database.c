#include "db/database.h"

#include <sqlite3.h>

#include "replay/verify.h"

enum { BUSY_WAIT_MS = 60000 };

static fs_catalog catalog;
static fs_error error;

const char *database_path(void)
{
    return scratch_path("test.db");
}

fs_store *database_open(fs_store_mode mode)
{
    fs_store *store = fs_store_open(database_path(), mode, &error);
    ck_assert_msg(store, "%s", error.message);
    return store;
}

static int append_row(void *context, int count, char **values, char **names)
{
    (void)names;
    fs_buffer *rows = context;
    const char *separator = rows->size ? ";" : "";
    for (int i = 0; i < count; i++)
        fs_buffer_print(rows, "%s%s", i ? "," : separator, values[i] ? values[i] : "NULL");
    return 0;
}

const char *sql(const char *statements)
{
    static fs_buffer rows;
    rows.size = 0;
    sqlite3 *db;
    ck_assert_int_eq(sqlite3_open(database_path(), &db), SQLITE_OK);
    sqlite3_busy_timeout(db, BUSY_WAIT_MS);
    ck_assert_msg(sqlite3_exec(db, statements, append_row, &rows, NULL) == SQLITE_OK, "%s: %s",
                  statements, sqlite3_errmsg(db));
    sqlite3_close(db);
    return rows.size ? (const char *)rows.data : "";
}

static bool load_catalog(const fs_catalog_def *def)
{
    fs_catalog_free(&catalog);
    fs_store *store = database_open(FS_STORE_WRITE);
    bool ok = fs_catalog_load(store, def, &catalog, &error);
    fs_store_close(store);
    return ok;
}

const fs_catalog *catalog_of(fs_catalog_def def)
{
    ck_assert_msg(load_catalog(&def), "%s", error.message);
    return &catalog;
}

const char *catalog_refusal(fs_catalog_def def)
{
    ck_assert(!load_catalog(&def));
    return error.message;
}

fs_match *match_begin(const fs_pack *pack, const char *room, record_sink *sink, void *context)
{
    fs_match *match = fs_match_begin(&(fs_match_def){
        .world = fs_world_def_default(&pack->revision->rules),
        .revision = pack->revision,
        .room = fs_text_of(room),
        .pack = fs_text_of(pack->name.text),
        .random_id = {(uint8_t)room[0]},
        .store = sink,
        .context = context,
    });
    fs_command spawn = fs_command_of(FS_COMMAND_SPAWN, 0);
    fs_match_queue(match, &spawn);
    return match;
}

void match_play(fs_match *match, int32_t ticks)
{
    for (int32_t i = 0; i < ticks; i++)
        fs_match_step(match);
    fs_match_flush(match);
}

static void append_record(void *store, const fs_match_record *record)
{
    ck_assert_msg(fs_matches_append(store, record, 1, &error), "%s", error.message);
}

void match_store(const fs_pack *pack, const char *room)
{
    fs_store *store = database_open(FS_STORE_WRITE);
    fs_match *match = match_begin(pack, room, append_record, store);
    match_play(match, 10);
    match_play(match, 10);
    fs_match_finish(match);
    fs_store_close(store);
}

typedef struct search {
    fs_store *store;
    const char *room;
    int found_count;
    fs_verification verification;
} search;

static bool verify_if_in_room(void *context, const fs_stored_match *match)
{
    search *self = context;
    if (fs_text_is(match->room, self->room)) {
        self->found_count++;
        ck_assert(fs_verify_stored(self->store, match, &self->verification, &error));
    }
    return true;
}

void expect_stored(const char *room, const char *verdict, int32_t ticks)
{
    search self = {.store = database_open(FS_STORE_READ), .room = room};
    ck_assert(fs_matches_list(self.store, "", verify_if_in_room, &self, &error));
    fs_store_close(self.store);
    ck_assert_int_eq(self.found_count, 1);
    ck_assert_str_eq(fs_verdict_names[self.verification.report.verdict], verdict);
    ck_assert_int_eq(self.verification.report.ticks, ticks);
}
