#include "model/hashed_names.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "rules/models.h"

void fs_hashed_names_add(fs_hashed_names *names, const char *name)
{
    names->items[names->count] =
        (fs_hashed_name){fs_clip_hash(fs_text_of(name)), (uint32_t)names->count, name};
    names->count++;
}

static int compare_hashes_then_order(const void *left, const void *right)
{
    const fs_hashed_name *a = left;
    const fs_hashed_name *b = right;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

void fs_hashed_names_sort(fs_hashed_names *names)
{
    qsort(names->items, names->count, sizeof *names->items, compare_hashes_then_order);
}

const fs_hashed_name *fs_hashed_names_find(const fs_hashed_names *names, uint32_t hash)
{
    size_t low = 0;
    for (size_t high = names->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (names->items[middle].hash < hash)
            low = middle + 1;
        else
            high = middle;
    }
    return low < names->count && names->items[low].hash == hash ? &names->items[low] : NULL;
}

static const fs_hashed_name *find_name(const fs_hashed_names *names, const char *name)
{
    const fs_hashed_name *first = fs_hashed_names_find(names, fs_clip_hash(fs_text_of(name)));
    const fs_hashed_name *end = names->items + names->count;
    for (const fs_hashed_name *next = first; next && next < end && next->hash == first->hash;
         next++)
        if (strcmp(next->name, name) == 0)
            return next;
    return first && strcasecmp(first->name, name) == 0 ? first : NULL;
}

static const fs_hashed_name *find_hex(const fs_hashed_names *names, const char *text)
{
    const char *closer = text[0] == '{' ? "}" : "";
    const char *digits = text + (closer[0] ? 1 : strncasecmp(text, "0x", 2) == 0 ? 2 : 0);
    if (strspn(digits, "0123456789abcdefABCDEF") != 8 || strcmp(digits + 8, closer) != 0)
        return NULL;
    return fs_hashed_names_find(names, (uint32_t)strtoul(digits, NULL, 16));
}

const fs_hashed_name *fs_hashed_names_resolve(const fs_hashed_names *names, const char *text)
{
    const fs_hashed_name *found = find_name(names, text);
    if (!found)
        found = find_hex(names, text);
    uint64_t number;
    if (!found && fs_text_to_bits(fs_text_of(text), &number) && number <= UINT32_MAX)
        found = fs_hashed_names_find(names, (uint32_t)number);
    return found;
}
