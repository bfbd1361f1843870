/* What is wrong or doubtful in a document, in order of file and line. */
#ifndef FS_DATA_PROBLEMS_H
#define FS_DATA_PROBLEMS_H

#include "data/node.h"

/* Errors and warnings are each listed up to this many, and the rest only counted. */
enum { FS_PROBLEMS_LISTED_MAX = 200 };

/* Where a value sits in its document. NULL is the whole of it. */
typedef struct fs_path {
    const struct fs_path *parent;
    fs_text key; /* Absent for an item of a list. */
    size_t index;
} fs_path;

/* Its strings are safe to print, and empty where unknown. */
typedef struct fs_problem {
    char *file;
    uint32_t line;
    char *field;
    char *message;
    const void *origin;
} fs_problem;

/* Zero-initialise it. */
typedef struct fs_problems {
    fs_problem listed[FS_PROBLEMS_LISTED_MAX];
    size_t listed_count;
    size_t count;
    /* A file could not be read, so whatever seems to be missing may be in it. */
    bool is_document_partial;
} fs_problems;

/* Appends such as "skills.bolt.effects[0].damage". */
void fs_path_append(const fs_path *path, fs_error *text);

void fs_problems_add(fs_problems *problems, const fs_node *node, const fs_path *path,
                     const fs_error *what);
/* Aliases and a table's header repeat one piece of text in many places. Problems with the same
 * `origin`, the address of that text, and the same message count as one. */
void fs_problems_add_once(fs_problems *problems, const void *origin, const fs_node *node,
                          const fs_path *path, const fs_error *what);
/* For a reader's error, which may start with "file:line: ". Marks the document as partial. */
void fs_problems_add_unread(fs_problems *problems, const char *file, const fs_error *error);
/* Whether a problem at this node would be listed, and so is worth explaining well. */
bool fs_problems_would_list(const fs_problems *problems, const fs_node *node);
void fs_problems_free(fs_problems *problems);

int fs_problem_compare_places(const fs_problem *a, const fs_problem *b);
/* Sets `line` to "file:line: <label>field: message". */
void fs_problem_describe(const fs_problem *problem, const char *label, fs_error *line);

#endif
