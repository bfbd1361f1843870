/* Matches as the database keeps them. */
#include "db/database.h"

static fs_error error;

static const fs_pack *arena(void)
{
    return catalog_of((fs_catalog_def){0})->packs;
}

static bool print_match(void *lines, const fs_stored_match *match)
{
    fs_buffer_print(lines, "%.*s %.*s %d %d %s;", FS_TEXT_ARGS(match->room),
                    FS_TEXT_ARGS(match->pack), match->tick_hz, match->ticks,
                    match->has_ended ? "ended" : "open");
    return true;
}

static void expect_listed(const char *id_prefix, const char *expected)
{
    fs_buffer lines = {0};
    fs_store *store = database_open(FS_STORE_READ);
    ck_assert(fs_matches_list(store, id_prefix, print_match, &lines, &error));
    fs_store_close(store);
    ck_assert_str_eq(lines.size ? (const char *)lines.data : "", expected);
    fs_buffer_free(&lines);
}

TEST(matches_are_listed_oldest_first_or_by_the_start_of_their_id)
{
    const fs_pack *pack = arena();
    match_store(pack, "z");
    match_store(pack, "a");
    expect_listed("", "z arena 60 20 ended;a arena 60 20 ended;");
    expect_listed("61", "a arena 60 20 ended;"); /* 'a' is 0x61. */
    expect_listed("%", "");
    expect_listed("' OR 1 --", "");
}

TEST(a_hostile_room_name_stays_text)
{
    const char *room = "'); DROP TABLE records; --";
    match_store(arena(), room);
    expect_stored(room, "match", 20);
}

TEST(records_written_twice_are_stored_once)
{
    const fs_pack *pack = arena();
    match_store(pack, "den");
    match_store(pack, "den");
    expect_stored("den", "match", 20);
}

/* The records are the start, two of ten ticks, and the end. */
static const struct {
    const char *damage;
    const char *verdict;
    int32_t ticks;
} damages[] = {
    {"DELETE FROM records WHERE match_number = 1 AND sequence >= 2", "incomplete", 10},
    {"DELETE FROM records WHERE match_number = 1 AND sequence = 1", "incomplete", 0},
    {"UPDATE records SET bytes = zeroblob(99) WHERE match_number = 1 AND sequence = 2", "corrupt",
     10},
    {"UPDATE records SET bytes = (SELECT bytes FROM records WHERE match_number = 2 AND"
     " sequence = 2) WHERE match_number = 1 AND sequence = 2",
     "corrupt", 10},
    {"UPDATE matches SET revision_hash = 'gone' WHERE number = 1", "corrupt", 0},
};

TEST_EACH(damage_to_one_match_leaves_the_others_unharmed, i, FS_COUNT(damages))
{
    const fs_pack *pack = arena();
    match_store(pack, "hurt");
    match_store(pack, "whole");
    sql(damages[i].damage);
    expect_stored("hurt", damages[i].verdict, damages[i].ticks);
    expect_stored("whole", "match", 20);
}
