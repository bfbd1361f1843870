/* The browser page, as the files that the build has put inside the program. */
#ifndef FS_PAGE_FILES_H
#define FS_PAGE_FILES_H

#include "io/web_file.h"

/* NULL, with a count of 0, if the build left the page out. */
const fs_web_file *fs_page_files(size_t *count);
/* The same, with the script that plays a recorded match. */
const fs_web_file *fs_page_replay_files(size_t *count);

#endif
