/* Which files open as a database, and that the others are left alone. */
#include <dirent.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "db/database.h"
#include "disk/file.h"

enum { NOBODY = 65534 };

static fs_error error;

static int scratch_file_count(void)
{
    DIR *folder = opendir(scratch_path("."));
    ck_assert_ptr_nonnull(folder);
    int count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

static mode_t mode_of(const char *suffix)
{
    char path[1024];
    struct stat status;
    snprintf(path, sizeof path, "%s%s", database_path(), suffix);
    ck_assert_int_eq(stat(path, &status), 0);
    return status.st_mode & 0777;
}

TEST(only_its_owner_can_read_a_new_database_and_an_old_one_keeps_its_mode)
{
    umask(0);
    fs_store *store = fs_store_open(database_path(), FS_STORE_WRITE, &error);
    ck_assert_uint_eq(mode_of(""), 0600);
    ck_assert_uint_eq(mode_of("-wal"), 0600);
    fs_store_close(store);
    ck_assert_int_eq(chmod(database_path(), 0640), 0);
    store = fs_store_open(database_path(), FS_STORE_WRITE, &error);
    ck_assert_uint_eq(mode_of(""), 0640);
    ck_assert_uint_eq(mode_of("-wal"), 0640);
    fs_store_close(store);
}

static void expect_refused_untouched(fs_store_mode mode, const char *reason)
{
    fs_buffer before = {0};
    fs_buffer after = {0};
    ck_assert(fs_file_read(database_path(), &before, &error));
    ck_assert_ptr_null(fs_store_open(database_path(), mode, &error));
    assert_contains(error.message, database_path());
    assert_contains(error.message, reason);
    ck_assert(fs_file_read(database_path(), &after, &error));
    ck_assert_uint_eq(after.size, before.size);
    ck_assert(before.size == 0 || memcmp(after.data, before.data, before.size) == 0);
    fs_buffer_free(&before);
    fs_buffer_free(&after);
}

static void expect_always_refused(const char *reason)
{
    int file_count = scratch_file_count();
    expect_refused_untouched(FS_STORE_READ, reason);
    expect_refused_untouched(FS_STORE_WRITE, reason);
    ck_assert_int_eq(scratch_file_count(), file_count);
}

TEST(a_new_database_is_stamped_and_in_wal_mode)
{
    fs_store_close(database_open(FS_STORE_WRITE));
    ck_assert_str_eq(sql("PRAGMA journal_mode"), "wal");
    ck_assert_str_eq(sql("SELECT printf('%x', application_id) FROM pragma_application_id"),
                     "46534846"); /* "FSHF" */
    ck_assert_str_eq(sql("SELECT user_version > 0 FROM pragma_user_version"), "1");
}

static const char *const foreign_databases[] = {
    "CREATE TABLE songs (title)",
    "PRAGMA application_id = 7",
    "PRAGMA user_version = 1; CREATE TABLE packs (name)",
    "PRAGMA journal_mode = WAL; CREATE TABLE songs (title)",
};

TEST_EACH(a_foreign_database_is_refused_untouched, i, FS_COUNT(foreign_databases))
{
    sql(foreign_databases[i]);
    expect_always_refused("another program's database");
}

TEST(a_newer_database_is_refused_untouched_with_both_versions)
{
    fs_store_close(database_open(FS_STORE_WRITE));
    sql("PRAGMA user_version = 9999");
    char reason[64];
    snprintf(reason, sizeof reason, "version is 9999; this program reads up to %d",
             FS_STORE_VERSION);
    expect_always_refused(reason);
}

static const char *const other_files[] = {"extends: arena\n", "SQLite format 3", "7"};

TEST_EACH(a_file_that_is_not_sqlite_is_refused_untouched, i, FS_COUNT(other_files))
{
    scratch_write("test.db", other_files[i]);
    expect_always_refused("not a database");
}

TEST(an_empty_file_can_be_written_but_not_read)
{
    scratch_write("test.db", "");
    expect_refused_untouched(FS_STORE_READ, "it is empty");
    ck_assert_uint_eq(catalog_of((fs_catalog_def){0})->count, 1);
}

TEST(reading_never_makes_a_file)
{
    ck_assert_ptr_null(fs_store_open(database_path(), FS_STORE_READ, &error));
    assert_contains(error.message, database_path());
    ck_assert_int_ne(access(database_path(), F_OK), 0);
}

TEST(a_path_that_cannot_be_a_file_is_named)
{
    const char *paths[] = {scratch_path("missing/test.db"), scratch_path(".")};
    for (size_t i = 0; i < FS_COUNT(paths); i++) {
        ck_assert_ptr_null(fs_store_open(paths[i], FS_STORE_WRITE, &error));
        assert_contains(error.message, paths[i]);
    }
    ck_assert_ptr_null(fs_store_open("", FS_STORE_WRITE, &error));
    assert_contains(error.message, "expected the path of a database");
}

TEST(names_that_are_special_to_sqlite_are_ordinary_files)
{
    static const char *const names[] = {":memory:", "file:a.db?mode=memory"};
    ck_assert_int_eq(chdir(scratch_path(".")), 0);
    for (size_t i = 0; i < FS_COUNT(names); i++) {
        fs_store_close(fs_store_open(names[i], FS_STORE_WRITE, &error));
        ck_assert_int_eq(access(names[i], F_OK), 0);
    }
}

/* Root may write anything, so it looks as another user. */
static void set_read_only(bool is_read_only, mode_t folder_mode)
{
    if (getuid() == 0)
        ck_assert_int_eq(seteuid(0), 0);
    ck_assert_int_eq(chmod(database_path(), is_read_only ? 0444 : 0644), 0);
    ck_assert_int_eq(chmod(scratch_path("."), folder_mode), 0);
    if (getuid() == 0 && is_read_only)
        ck_assert_int_eq(seteuid(NOBODY), 0);
}

static const mode_t folder_modes[] = {0777, 0555};

TEST_EACH(an_unwritable_database_is_refused_untouched_but_can_be_read, i, FS_COUNT(folder_modes))
{
    match_store(catalog_of((fs_catalog_def){0})->packs, "kept");
    int file_count = scratch_file_count();
    set_read_only(true, folder_modes[i]);
    expect_refused_untouched(FS_STORE_WRITE, "write");
    expect_stored("kept", "match", 20);
    set_read_only(false, 0700);
    /* Read-only WAL files would keep a server out even after the database was made writable. */
    ck_assert_int_eq(scratch_file_count(), file_count);
}
