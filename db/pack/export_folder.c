#include "pack/export_folder.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "disk/file.h"
#include "disk/path.h"
#include "pack/encoding.h"
#include "pack/table_writer.h"
#include "pack/yaml_writer.h"

static const char listing_start[] = "# Exported by formshift. The next export here replaces:";

typedef struct exporter {
    const char *folder;
    const fs_export_file *files;
    size_t count;
    fs_node earlier; /* Its keys are the files that are there. */
    fs_arena arena;
    fs_error *error;
} exporter;

static const char *path_of(exporter *self, const char *name)
{
    return fs_string_join(&self->arena, self->folder, "/", name);
}

/* Hidden, so that a pack's reader passes over it. */
static const char *draft_path_of(exporter *self, const char *name)
{
    return path_of(self, fs_string_join(&self->arena, ".", name, ".new"));
}

static bool fail_at(const exporter *self, const char *path)
{
    return fs_file_fail(path, self->error);
}

/* The names in an earlier export's comment, each between spaces; or NULL. */
static const char *read_listing(exporter *self)
{
    fs_buffer text = {0};
    fs_error ignored;
    const char *listing = NULL;
    if (fs_file_read_text(path_of(self, FS_EXPORT_MAIN_FILE), &text, &ignored)) {
        fs_buffer_append(&text, "", 1);
        char *line = (char *)text.data;
        line[strcspn(line, "\r\n")] = '\0';
        if (strncmp(line, listing_start, strlen(listing_start)) == 0)
            listing = fs_string_join(&self->arena, line + strlen(listing_start), " ", "");
    }
    fs_buffer_free(&text);
    return listing;
}

static bool find_earlier_files(exporter *self)
{
    DIR *entries = opendir(self->folder);
    if (!entries)
        return fail_at(self, self->folder);
    const char *listing = read_listing(self);
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(entries));) {
        const char *name = entry->d_name;
        /* An export may be under version control. */
        if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || (listing && name[0] == '.'))
            continue;
        ok = (listing && !strchr(name, ' ') &&
              strstr(listing, fs_string_join(&self->arena, " ", name, " "))) ||
             fs_fail(self->error,
                     "%s: it holds \"%s\", which no export wrote; expected a new folder, an empty "
                     "one or an earlier export",
                     self->folder, name);
        fs_node_add(&self->arena, &self->earlier, FS_NODE_NULL,
                    fs_text_copy(&self->arena, fs_text_of(name)));
    }
    closedir(entries);
    return ok;
}

static bool write_draft(exporter *self, const fs_export_file *file)
{
    const char *path = draft_path_of(self, file->name);
    unlink(path);
    FILE *out = fopen(path, "wbx");
    if (!out)
        return fail_at(self, path_of(self, file->name));
    if (file == self->files) {
        fputs(listing_start, out);
        for (size_t i = 0; i < self->count; i++)
            fprintf(out, " %s", self->files[i].name);
        fputc('\n', out);
    }
    bool ok = file->csv_rows ? fs_table_write(&file->content, file->csv_rows, out)
                             : fs_yaml_write(&file->content, out);
    long size = ftell(out);
    if (fclose(out) != 0 || !ok)
        return fail_at(self, path_of(self, file->name));
    return size <= FS_FILE_BYTES_MAX ||
           fs_fail(self->error, "%s: it would be larger than the limit of %d MiB",
                   path_of(self, file->name), FS_FILE_BYTES_MAX >> 20);
}

static bool put_drafts_in_place(exporter *self)
{
    for (size_t i = 0; i < self->count; i++) {
        const char *name = self->files[i].name;
        if (rename(draft_path_of(self, name), path_of(self, name)) != 0)
            return fail_at(self, path_of(self, name));
        fs_node *replaced = fs_node_find(&self->earlier, fs_text_of(name));
        if (replaced)
            fs_node_remove(&self->earlier, replaced);
    }
    for (size_t i = 0; i < self->earlier.count; i++) {
        const char *stale = path_of(self, self->earlier.children[i].key.bytes);
        if (unlink(stale) != 0)
            return fail_at(self, stale);
    }
    return true;
}

bool fs_export_folder_write(const char *folder, const fs_export_file *files, size_t count,
                            fs_error *error)
{
    exporter self = {.folder = folder, .files = files, .count = count, .error = error};
    bool ok = (mkdir(folder, 0777) == 0 || errno == EEXIST || fail_at(&self, folder)) &&
              find_earlier_files(&self);
    /* All are written before any is replaced, so a full disk leaves the earlier export whole. */
    size_t drafts = 0;
    while (ok && drafts < count)
        ok = write_draft(&self, &files[drafts++]);
    ok = ok && put_drafts_in_place(&self);
    while (!ok && drafts > 0)
        unlink(draft_path_of(&self, files[--drafts].name));
    fs_arena_free(&self.arena);
    return ok;
}
