/* What libFuzzer calls. One program holds every target: `fuzz --TARGET [FLAG]... [INPUT]...`.
 * libFuzzer passes over a flag with two dashes. */
#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <stdlib.h>

#include "fuzz/folder.h"
#include "fuzz/fuzz.h"
#include "fuzz/mutate.h"
#include "fuzz/wrap.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t size_max, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t size_max);

typedef struct target {
    const char *flag;
    void (*run)(fs_bytes input);
    fuzz_mutator *mutate;
} target;

static const target targets[] = {
    {"--client", fuzz_client, fuzz_mutate_msgpack},
    {"--frames", fuzz_frames, fuzz_mutate_msgpack},
    {"--gltf", fuzz_gltf, fuzz_mutate_text},
    {"--handshake", fuzz_handshake, fuzz_mutate_text},
    {"--matches", fuzz_matches, fuzz_mutate_msgpack},
    {"--packs", fuzz_packs, fuzz_mutate_text},
    {"--scenarios", fuzz_scenarios, fuzz_mutate_text},
    {"--tickets", fuzz_tickets, fuzz_mutate_text},
};

static const target *chosen;

/* ASan takes an arena's block for one allocation, and would miss a step from one item to the next.
 */
FUZZ_WRAP(void *, fs_arena_alloc, (fs_arena * arena, size_t size))
{
    enum { GAP_BYTES = 16 };
    uint8_t *item = FUZZ_REAL(fs_arena_alloc)(arena, size + GAP_BYTES);
    ASAN_POISON_MEMORY_REGION(item + size, GAP_BYTES);
    return item;
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    for (size_t i = 0; *argc > 1 && i < FS_COUNT(targets); i++)
        if (strcmp((*argv)[1], targets[i].flag) == 0)
            chosen = &targets[i];
    fuzz_stock_packs(); /* Now, so that reading them is no input's coverage. */
    if (chosen)
        return 0;
    fputs("Usage: fuzz --TARGET [FLAG]... [INPUT]..., where the targets are:", stderr);
    for (size_t i = 0; i < FS_COUNT(targets); i++)
        fprintf(stderr, " %s", targets[i].flag);
    fputc('\n', stderr);
    exit(2);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_folder_enter();
    chosen->run((fs_bytes){data, size});
    fuzz_folder_leave();
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t size_max, unsigned seed)
{
    if (size == 0 || seed % 2 == 0)
        return LLVMFuzzerMutate(data, size, size_max);
    fuzz_edit edit = chosen->mutate((fs_bytes){data, size}, seed);
    size_t new_size = size - edit.size + edit.bytes.size;
    bool fits = new_size > 0 && new_size <= size_max;
    if (fits)
        memmove(data + edit.at + edit.bytes.size, data + edit.at + edit.size,
                size - edit.at - edit.size);
    if (fits && edit.bytes.size > 0)
        memcpy(data + edit.at, edit.bytes.data, edit.bytes.size);
    fs_buffer_free(&edit.bytes);
    return fits ? new_size : LLVMFuzzerMutate(data, size, size_max);
}
