#include "data/problems.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void fs_path_append(const fs_path *path, fs_error *text)
{
    if (!path)
        return;
    fs_path_append(path->parent, text);
    if (path->key.bytes)
        fs_error_append(text, "%s%.*s", path->parent ? "." : "", FS_QUOTE_ARGS(path->key));
    else
        fs_error_append(text, "[%zu]", path->index);
}

static int compare_place(const char *file, uint32_t line, const fs_problem *other)
{
    int order = strcmp(file ? file : "", other->file);
    return order ? order : (line > other->line) - (line < other->line);
}

int fs_problem_compare_places(const fs_problem *a, const fs_problem *b)
{
    return compare_place(a->file, a->line, b);
}

bool fs_problems_would_list(const fs_problems *problems, const fs_node *node)
{
    return problems->listed_count < FS_PROBLEMS_LISTED_MAX ||
           compare_place(node->file, node->line, &problems->listed[problems->listed_count - 1]) < 0;
}

static char *clean_copy(const char *string)
{
    size_t size = strlen(string) + 1;
    char *copy = memcpy(fs_alloc(size), string, size);
    fs_string_make_clean(copy);
    return copy;
}

static void free_problem(fs_problem *problem)
{
    free(problem->file);
    free(problem->field);
    free(problem->message);
}

void fs_problems_add_once(fs_problems *problems, const void *origin, const fs_node *node,
                          const fs_path *path, const fs_error *what)
{
    fs_problem *listed = problems->listed;
    for (size_t i = 0; origin && i < problems->listed_count; i++)
        if (listed[i].origin == origin && strcmp(listed[i].message, what->message) == 0)
            return;
    problems->count++;
    if (!fs_problems_would_list(problems, node))
        return;
    if (problems->listed_count == FS_PROBLEMS_LISTED_MAX)
        free_problem(&listed[--problems->listed_count]);
    size_t at = problems->listed_count++;
    for (; at > 0 && compare_place(node->file, node->line, &listed[at - 1]) < 0; at--)
        listed[at] = listed[at - 1];
    fs_error field = {{0}};
    fs_path_append(path, &field);
    listed[at] = (fs_problem){clean_copy(node->file ? node->file : ""), node->line,
                              clean_copy(field.message), clean_copy(what->message), origin};
}

void fs_problems_add(fs_problems *problems, const fs_node *node, const fs_path *path,
                     const fs_error *what)
{
    fs_problems_add_once(problems, NULL, node, path, what);
}

void fs_problems_add_unread(fs_problems *problems, const char *file, const fs_error *error)
{
    fs_node place = {.file = file};
    fs_error text;
    fs_error_set(&text, "%s:", file);
    const char *rest = error->message;
    if (strncmp(rest, text.message, strlen(text.message)) == 0) {
        rest += strlen(text.message);
        for (; isdigit((unsigned char)*rest); rest++)
            place.line = place.line * 10 + (uint32_t)(*rest - '0');
        rest += strspn(rest, ": ");
    }
    fs_error_set(&text, "%s", rest);
    fs_problems_add(problems, &place, NULL, &text);
    problems->is_document_partial = true;
}

void fs_problems_free(fs_problems *problems)
{
    for (size_t i = 0; i < problems->listed_count; i++)
        free_problem(&problems->listed[i]);
}

void fs_problem_describe(const fs_problem *problem, const char *label, fs_error *line)
{
    fs_error_set(line, "%s%s%s%s", label, problem->field, problem->field[0] ? ": " : "",
                 problem->message);
    fs_node_blame(
        &(fs_node){.file = problem->file[0] ? problem->file : NULL, .line = problem->line}, line);
}
