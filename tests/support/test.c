/* The main function of every test program. Its argument, if any, names the one suite to run. */
#include "support/test.h"

#include <stdlib.h>

#include "base/name_map.h"

/* Generous, because it is there to catch hangs and not to measure speed. */
enum { TIMEOUT_S = 120 };

typedef struct file_suite {
    Suite *suite;
    TCase *tests;
} file_suite;

static fs_name_map suites;
static fs_arena arena;

void test_register(const char *file, const TTest *test, int count)
{
    const char *base = strrchr(file, '/') + 1;
    fs_text name = {base, strcspn(base, ".")};
    file_suite *entry = fs_name_map_find(&suites, name);
    if (!entry) {
        name = fs_text_copy(&arena, name);
        entry = fs_arena_alloc(&arena, sizeof *entry);
        *entry = (file_suite){suite_create(name.bytes), tcase_create(name.bytes)};
        tcase_set_timeout(entry->tests, TIMEOUT_S);
        suite_add_tcase(entry->suite, entry->tests);
        fs_name_map_add(&suites, name, entry);
    }
    tcase_add_loop_test(entry->tests, test, 0, count);
}

int main(int argc, char **argv)
{
    check_set_max_msg_size(64 * 1024);
    SRunner *runner = srunner_create(NULL);
    for (size_t i = 0; i < suites.count; i++)
        srunner_add_suite(runner, ((file_suite *)suites.entries[i].value)->suite);
    srunner_run(runner, argc > 1 ? argv[1] : NULL, NULL, CK_ENV);
    bool ok = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
