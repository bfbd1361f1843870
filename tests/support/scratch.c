/* For nftw. */
#define _XOPEN_SOURCE 700 /* NOLINT(*-reserved-*) */

#include "support/scratch.h"

#include <errno.h>
#include <ftw.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "support/test.h"

enum { OPEN_FOLDERS_MAX = 16 };

static fs_arena paths;
static char *folder;
static pid_t owner;

static char *joined(const char *parent, const char *name)
{
    size_t size = strlen(parent) + strlen(name) + 2;
    char *path = fs_arena_alloc(&paths, size);
    snprintf(path, size, "%s/%s", parent, name);
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

static void remove_folder(void)
{
    /* A forked child inherits this handler, but the folder is still its parent's. */
    if (getpid() == owner)
        nftw(folder, remove_entry, OPEN_FOLDERS_MAX, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name)
{
    if (!folder) {
        const char *parent = getenv("TMPDIR");
        folder = joined(parent && *parent ? parent : "/tmp", "formshift-test-XXXXXX");
        ck_assert_msg(mkdtemp(folder), "cannot make %s: %s", folder, strerror(errno));
        owner = getpid();
        atexit(remove_folder);
    }
    return joined(folder, name);
}

const char *scratch_write_bytes(const char *name, const void *bytes, size_t size)
{
    const char *path = scratch_path(name);
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        char *parent = joined(folder, name);
        parent[strlen(parent) - strlen(slash)] = '\0';
        ck_assert_msg(mkdir(parent, 0777) == 0 || errno == EEXIST, "cannot make %s", parent);
    }
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file, "cannot write %s: %s", path, strerror(errno));
    bool written = size == 0 || fwrite(bytes, 1, size, file) == size;
    bool closed = fclose(file) == 0;
    ck_assert_msg(written && closed, "cannot write %s", path);
    return path;
}

const char *scratch_write(const char *name, const char *text)
{
    return scratch_write_bytes(name, text, strlen(text));
}
