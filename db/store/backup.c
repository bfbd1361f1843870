#include "store/backup.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "disk/path.h"
#include "store/files.h"
#include "store/sql.h"

enum { STEPS_BETWEEN_LOOKS = 1000 };

static bool refuse_to_replace(const char *path, fs_error *error)
{
    return fs_fail(error, "%s: it exists; choose another name, or pass --force", path);
}

static char *copy_of(fs_arena *arena, const char *path)
{
    return (char *)fs_text_copy(arena, fs_text_of(path)).bytes;
}

static bool check_target(fs_store *store, const fs_backup_def *def, fs_error *error)
{
    if (def->path[0] == '\0')
        return fs_fail(error, "expected the path of the copy, got nothing");
    if (fs_store_files_include(sqlite3_db_filename(store->db, "main"), def->path))
        return fs_fail(error, "%s: that is the database itself, or one of its files", def->path);
    struct stat status;
    bool exists = lstat(def->path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        return fs_fail(error, "%s: expected a file, not a folder, a link or a device", def->path);
    if (exists && !def->may_replace)
        return refuse_to_replace(def->path, error);
    /* SQLite would play either of these into the copy. */
    static const char *const logs[] = {"-wal", "-journal"};
    for (size_t i = 0; i < FS_COUNT(logs); i++) {
        const char *log = fs_string_join(&store->arena, def->path, logs[i], "");
        if (access(log, F_OK) == 0)
            return fs_fail(error, "%s: a database of that name is open, or left %s behind",
                           def->path, log);
    }
    return true;
}

static int is_cancelled(void *def)
{
    return *((const fs_backup_def *)def)->is_cancelled;
}

static bool copy_into(fs_store *store, const fs_backup_def *def, const char *draft, fs_error *error)
{
    sqlite3_progress_handler(store->db, STEPS_BETWEEN_LOOKS, is_cancelled, (void *)def);
    /* SQLite counts this as a write, although it changes only the new file. */
    sqlite3_stmt *vacuum = fs_sql_run(store, "PRAGMA query_only = OFF", error)
                               ? fs_sql_prepare(store, "VACUUM INTO ?", error)
                               : NULL;
    if (vacuum)
        fs_sql_bind_text(vacuum, 1, fs_text_of(draft));
    bool ok = vacuum && fs_sql_finish(store, vacuum, error);
    sqlite3_finalize(vacuum);
    return ok || fs_fail_in(error, "%s: cannot make it from ", def->path);
}

static bool count_contents(const char *draft, fs_backup *backup, fs_error *error)
{
    fs_store *copy = fs_store_open(draft, FS_STORE_READ_AS_IS, error);
    bool ok =
        copy &&
        fs_sql_ask(copy, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
                   &backup->bytes, error) &&
        fs_sql_ask(copy, "SELECT count(*) FROM matches", &backup->matches, error) &&
        fs_sql_ask(copy, "SELECT count(*) FROM matches WHERE NOT ended", &backup->open_matches,
                   error) &&
        fs_sql_ask(copy, "SELECT count(*) FROM revisions", &backup->revisions, error);
    fs_store_close(copy);
    return ok;
}

/* Unlike a rename, a link fails if the name was taken meanwhile. Not every file system has them. */
static bool publish(const char *draft, const fs_backup_def *def, fs_error *error)
{
    if (!def->may_replace && link(draft, def->path) == 0)
        return true;
    if (!def->may_replace && (errno == EEXIST || access(def->path, F_OK) == 0))
        return refuse_to_replace(def->path, error);
    return rename(draft, def->path) == 0 || fs_file_fail(def->path, error);
}

static bool write_copy(fs_store *store, const fs_backup_def *def, fs_backup *backup,
                       fs_error *error)
{
    fs_arena *arena = &store->arena;
    const char *folder = dirname(copy_of(arena, def->path));
    /* The "./" keeps SQLite from taking a folder named "file:" for a URI. */
    char *draft = copy_of(arena, fs_string_join(arena, folder[0] == '/' ? "" : "./", folder,
                                                "/.formshift-backup-XXXXXX"));
    int file = mkstemp(draft);
    if (file < 0)
        return fs_file_fail(def->path, error);
    bool ok = copy_into(store, def, draft, error) && count_contents(draft, backup, error) &&
              (fsync(file) == 0 || fs_file_fail(def->path, error)) && publish(draft, def, error);
    close(file);
    unlink(draft);
    unlink(fs_string_join(arena, draft, "-journal", ""));
    return ok && fs_folder_sync(folder, error);
}

bool fs_backup_write(const fs_backup_def *def, fs_backup *backup, fs_error *error)
{
    fs_store *store = fs_store_open(def->database, FS_STORE_READ_AS_IS, error);
    bool ok = store && check_target(store, def, error) && write_copy(store, def, backup, error);
    fs_store_close(store);
    return ok;
}
