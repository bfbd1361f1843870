#include "store/files.h"

#include <fcntl.h>
#include <unistd.h>

#include "disk/path.h"

static const char *const suffixes[] = {"", "-wal", "-shm", "-journal", "-lock", "-server"};

void fs_store_files_create(const char *database)
{
    /* To close a database that is in use would drop this process's locks on it. */
    if (access(database, F_OK) == 0)
        return;
    int file = open(database, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (file >= 0)
        close(file);
}

static bool are_in_one_folder(fs_arena *arena, const char *a, const char *b)
{
    return fs_file_is_same(fs_string_join(arena, fs_file_folder(arena, a), ".", ""),
                           fs_string_join(arena, fs_file_folder(arena, b), ".", ""));
}

bool fs_store_files_include(const char *database, const char *path)
{
    fs_arena arena = {0};
    bool is_found = false;
    for (size_t i = 0; i < FS_COUNT(suffixes) && !is_found; i++) {
        const char *part = fs_string_join(&arena, database, suffixes[i], "");
        is_found =
            fs_file_is_same(path, part) || (strcmp(fs_file_name(path), fs_file_name(part)) == 0 &&
                                            are_in_one_folder(&arena, path, part));
    }
    fs_arena_free(&arena);
    return is_found;
}

void fs_store_files_remove(const char *database)
{
    fs_arena arena = {0};
    for (size_t i = 0; i < FS_COUNT(suffixes); i++)
        unlink(fs_string_join(&arena, database, suffixes[i], ""));
    fs_arena_free(&arena);
}
