#include "census.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

static const char *const sight_names[] = {
#define SIGHT(constant, words) words,
    SIGHTS(SIGHT)
#undef SIGHT
};

static const char *const error_codes[] = {
#define MESSAGE(...)
#define FAULT(constant, code, doc) #code,
#include "wire/messages.def"
};

static uint64_t sights[SIGHT_COUNT];
static uint64_t errors[FS_COUNT(error_codes)];
static bool is_counting = true;

void census_note(sight what)
{
    sights[what] += is_counting;
}

void census_note_error(const char *code)
{
    for (size_t i = 0; i < FS_COUNT(error_codes); i++)
        errors[i] += is_counting && strcmp(code, error_codes[i]) == 0;
}

void census_pause(bool is_paused)
{
    is_counting = !is_paused;
}

static bool has_all(const uint64_t *counts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (counts[i] == 0)
            return false;
    return true;
}

bool census_is_full(void)
{
    return has_all(sights, SIGHT_COUNT) && has_all(errors, FS_COUNT(errors));
}

static void print_lines(const char *prefix, const char *const *names, const uint64_t *counts,
                        size_t count)
{
    for (size_t i = 0; i < count; i++)
        printf("%12" PRIu64 "  %s%s%s\n", counts[i], prefix, names[i],
               counts[i] ? "" : "  (never reached)");
}

void census_print(void)
{
    print_lines("", sight_names, sights, SIGHT_COUNT);
    print_lines("closed with ", error_codes, errors, FS_COUNT(errors));
}
