/* Reading a stored match while a server writes. */
#include "db/database.h"
#include "replay/spool.h"
#include "support/test.h"

typedef struct reading {
    fs_store *store;
    fs_spool *spool;
} reading;

static bool open_spool(void *context, const fs_stored_match *match)
{
    reading *self = context;
    self->spool = fs_spool_open(self->store, match);
    return false;
}

TEST(a_match_that_is_being_run_does_not_hold_the_wal)
{
    fs_error error;
    const fs_pack *pack = catalog_of((fs_catalog_def){0})->packs;
    match_store(pack, "a");
    reading self = {.store = database_open(FS_STORE_READ)};
    ck_assert(fs_matches_list(self.store, "", open_spool, &self, &error));
    fs_replay *replay = fs_replay_open(&(fs_replay_def){.source = fs_spool_source(self.spool)});
    fs_replay_tick tick;
    ck_assert(fs_replay_step(replay, &tick));

    match_store(pack, "b");
    /* Not busy, and no page is left. */
    ck_assert_str_eq(sql("PRAGMA wal_checkpoint(TRUNCATE)"), "0,0,0");

    while (fs_replay_step(replay, &tick))
        continue;
    ck_assert_int_eq(fs_replay_report_of(replay)->verdict, FS_VERDICT_MATCH);
    fs_replay_close(replay);
    ck_assert(fs_spool_close(self.spool, &error));
    fs_store_close(self.store);
}
