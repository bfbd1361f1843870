#include "pack/watched_source.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"
#include "pack/load.h"

bool fs_pack_is_path(const char *source)
{
    return !fs_pack_is_built_in(source) && access(source, F_OK) == 0;
}

static uint64_t stamp_of(const fs_buffer *paths)
{
    uint64_t stamp = 1;
    for (size_t at = 0; at < paths->size; at += strlen((const char *)paths->data + at) + 1) {
        struct stat status = {0};
        stat((const char *)paths->data + at, &status);
        const uint64_t facts[] = {status.st_ino, (uint64_t)status.st_size,
                                  (uint64_t)status.st_ctim.tv_sec,
                                  (uint64_t)status.st_ctim.tv_nsec};
        for (size_t i = 0; i < FS_COUNT(facts); i++)
            stamp = fs_mix(stamp + facts[i]);
    }
    return stamp;
}

bool fs_watched_source_is_due(fs_watched_source *source)
{
    uint64_t stamp = stamp_of(&source->paths);
    bool has_settled = stamp == source->last_stamp;
    source->last_stamp = stamp;
    return source->paths.size == 0 || (has_settled && stamp != source->stamp_when_read);
}

bool fs_watched_source_load(fs_watched_source *source, fs_pack *pack, fs_error *error)
{
    /* Taken before the reading, so that a save during it counts as a change. If the reading finds
     * other paths, the stamp differs too, and it is read once more. */
    source->stamp_when_read = stamp_of(&source->paths);
    source->paths.size = 0;
    fs_buffer_append(&source->paths, source->name, strlen(source->name) + 1);
    return fs_pack_load_noting(source->name, pack, &source->paths, error);
}
