/* Stands in for the page's files in a build that leaves the page out. */
#include "page/files.h"

const fs_web_file *fs_page_files(size_t *count)
{
    *count = 0;
    return NULL;
}

const fs_web_file *fs_page_replay_files(size_t *count)
{
    return fs_page_files(count);
}
