/* Puts an export's files in a folder, in place of an earlier export's and of nobody else's. */
#ifndef FS_PACK_EXPORT_FOLDER_H
#define FS_PACK_EXPORT_FOLDER_H

#include "data/node.h"
#include "schema/field.h"

#define FS_EXPORT_MAIN_FILE "pack.yaml"

typedef struct fs_export_file {
    const char *name;
    fs_node content;
    const fs_layout *csv_rows; /* NULL for YAML. */
} fs_export_file;

/* The first is the main file, which gets a comment that lists them all. */
bool fs_export_folder_write(const char *folder, const fs_export_file *files, size_t count,
                            fs_error *error);

#endif
