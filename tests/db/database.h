/* One database in the test's scratch folder, seen through the store and through plain SQL. */
#ifndef FS_DB_DATABASE_H
#define FS_DB_DATABASE_H

#include "db/packs.h"
#include "record/replay.h"
#include "store/catalog.h"
#include "store/matches.h"

const char *database_path(void);
fs_store *database_open(fs_store_mode mode);

/* Runs SQL on a connection of its own, as a user's SQLite browser would. Gives the rows as
 * "a,b;c,d", which last until the next call. */
const char *sql(const char *statements);

/* Each opens the store, loads a catalog as a starting server would, and closes the store. What
 * they give lasts until the next call of either. */
const fs_catalog *catalog_of(fs_catalog_def def);
const char *catalog_refusal(fs_catalog_def def);

typedef void record_sink(void *context, const fs_match_record *record);

/* A match with one entity. Each room needs another first letter, which makes the match's id. */
fs_match *match_begin(const fs_pack *pack, const char *room, record_sink *sink, void *context);
/* Runs the ticks, and stores them as one record. */
void match_play(fs_match *match, int32_t ticks);
/* A whole match of 20 ticks, written without a journal. */
void match_store(const fs_pack *pack, const char *room);
/* Replays the room's one stored match. */
void expect_stored(const char *room, const char *verdict, int32_t ticks);

#endif
