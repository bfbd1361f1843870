#include "db/faulty_disk.h"

#include <errno.h>
#include <sqlite3.h>
#include <unistd.h>

#include "store/worker.h"
#include "support/program.h"

static _Atomic disk_state current;
static atomic_int victim_count;

static bool may_write(void)
{
    disk_state state = current;
    if (state == DISK_STALLED) {
        victim_count++;
        for (; state == DISK_STALLED; state = current)
            fs_worker_nap(2);
        victim_count--;
    }
    if (state != DISK_SOUND)
        errno = state == DISK_FULL ? ENOSPC : EIO;
    return state == DISK_SOUND;
}

static ssize_t faulty_write(int file, const void *bytes, size_t size)
{
    return may_write() ? write(file, bytes, size) : -1;
}

static ssize_t faulty_pwrite(int file, const void *bytes, size_t size, off_t offset)
{
    return may_write() ? pwrite(file, bytes, size, offset) : -1;
}

void disk_become(disk_state state)
{
    static bool is_installed;
    if (!is_installed) {
        /* Which of them it uses depends on how it was built. */
        sqlite3_vfs *vfs = sqlite3_vfs_find(NULL);
        vfs->xSetSystemCall(vfs, "write", (sqlite3_syscall_ptr)faulty_write);
        vfs->xSetSystemCall(vfs, "pwrite", (sqlite3_syscall_ptr)faulty_pwrite);
        vfs->xSetSystemCall(vfs, "pwrite64", (sqlite3_syscall_ptr)faulty_pwrite);
    }
    is_installed = true;
    current = state;
}

void disk_await_victim(void)
{
    for (int rounds = 0; victim_count == 0;)
        keep_waiting(&rounds, "a write to stall");
}
