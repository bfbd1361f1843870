/* A file that the server gives out over HTTP. All of it must outlive the server. */
#ifndef FS_IO_WEB_FILE_H
#define FS_IO_WEB_FILE_H

#include "base/buffer.h"

typedef struct fs_web_file {
    const char *path; /* Such as "/" or "/page.js". */
    const char *content_type;
    fs_bytes bytes;
} fs_web_file;

#endif
