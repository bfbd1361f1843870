/* check tests that register themselves, so that none can be forgotten. Each file is a suite. */
#ifndef FS_SUPPORT_TEST_H
#define FS_SUPPORT_TEST_H

#include <check.h>
#include <string.h>

void test_register(const char *file, const TTest *test, int count);

/* Runs once for each `index` from 0 to count - 1. */
#define TEST_EACH(name, index, count)                                                              \
    static void name##_body(int index);                                                            \
    START_TEST(name)                                                                               \
    {                                                                                              \
        name##_body(_i);                                                                           \
    }                                                                                              \
    END_TEST                                                                                       \
    __attribute__((constructor)) static void name##_register(void)                                 \
    {                                                                                              \
        test_register(__FILE__, name, (int)(count));                                               \
    }                                                                                              \
    static void name##_body(__attribute__((unused)) int index)

#define TEST(name) TEST_EACH(name, only_run, 1)

#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr(text, part), "expected \"%s\" in \"%.3000s\"", part, text)

#endif
