/* For nftw. */
#define _XOPEN_SOURCE 700 /* NOLINT(*-reserved-*) */

#include "fuzz/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "fuzz/fuzz.h"
#include "fuzz/wrap.h"

enum { OPEN_FOLDERS_MAX = 16 };

static char folder[PATH_MAX];
static int outer_folder;
static bool is_inside;
static bool has_files;

static bool leads_outside(const char *path)
{
    return path[0] == '/' || strstr(path, "..");
}

/* A pack's source is looked at with this before it is opened. */
FUZZ_WRAP(int, stat, (const char *path, struct stat *status))
{
    if (!is_inside || !leads_outside(path))
        return FUZZ_REAL(stat)(path, status);
    errno = ENOENT;
    return -1;
}

static void remove_folder(void)
{
    rmdir(folder);
}

void fuzz_folder_enter(void)
{
    if (!folder[0]) {
        const char *parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/formshift-fuzz-XXXXXX",
                 parent && *parent ? parent : "/tmp");
        outer_folder = open(".", O_RDONLY);
        fuzz_require(outer_folder >= 0 && mkdtemp(folder), "cannot make %s", folder);
        atexit(remove_folder);
    }
    fuzz_require(chdir(folder) == 0, "cannot enter %s", folder);
    is_inside = true;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind;
    return place->level > 0 ? remove(path) : 0;
}

void fuzz_folder_leave(void)
{
    is_inside = false;
    fuzz_require(fchdir(outer_folder) == 0, "cannot leave %s", folder);
    if (has_files && nftw(folder, remove_entry, OPEN_FOLDERS_MAX, FTW_DEPTH | FTW_PHYS) != 0)
        fuzz_fail("cannot empty %s", folder);
    has_files = false;
}

void fuzz_folder_write(const char *path, fs_bytes bytes)
{
    if (leads_outside(path))
        return;
    has_files = true;
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char parent[PATH_MAX];
        snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path);
        mkdir(parent, 0777);
    }
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    if (file < 0)
        return;
    fuzz_require(write(file, bytes.data, bytes.size) == (ssize_t)bytes.size, "cannot write a file");
    close(file);
}
