#include "fuzz/fuzz.h"

#include <stdarg.h>
#include <stdlib.h>

#include "output/transcript.h"
#include "pack/load.h"
#include "record/replay.h"

void fuzz_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("ERROR: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}

void fuzz_require_clean(const char *text)
{
    fs_error shown;
    if (fs_text_is_clean(fs_text_of(text)))
        return;
    fs_error_set(&shown, "%s", text);
    fuzz_fail("this is not safe to print: %s", shown.message);
}

void fuzz_require_refusal(const fs_error *error)
{
    fuzz_require(error->message[0], "a refusal has no message");
    fuzz_require_clean(error->message);
}

fs_bytes fuzz_take_copy(fs_bytes *in, size_t size_max)
{
    size_t size = size_max > 0 && size_max < in->size ? size_max : in->size;
    fs_bytes copy = {memcpy(fs_alloc(size), in->data, size), size};
    fs_bytes_skip(in, size);
    return copy;
}

const fs_pack *fuzz_stock_packs(void)
{
    static const char *const names[FUZZ_STOCK_PACKS] = {"arena", "wuxia"};
    static fs_pack packs[FUZZ_STOCK_PACKS];
    fs_error error;
    for (size_t i = 0; i < FUZZ_STOCK_PACKS; i++)
        if (!packs[i].revision && !fs_pack_load(names[i], &packs[i], &error))
            fuzz_fail("%s", error.message);
    return packs;
}

const fs_revision *fuzz_find_stock_revision(void *context, fs_text hash)
{
    (void)context;
    const fs_pack *packs = fuzz_stock_packs();
    for (size_t i = 0; i < FUZZ_STOCK_PACKS; i++)
        if (fs_text_is(hash, packs[i].revision->hash))
            return packs[i].revision;
    return NULL;
}

void fuzz_require_match(fs_bytes file)
{
    fs_replay *replay = fs_replay_open(&(fs_replay_def){.source = fs_match_source_of(&file),
                                                        .find_revision = fuzz_find_stock_revision});
    for (fs_replay_tick tick; fs_replay_step(replay, &tick);)
        continue;
    const fs_replay_report *report = fs_replay_report_of(replay);
    fuzz_require(report->verdict == FS_VERDICT_MATCH, "a recorded match is %s: %s",
                 fs_verdict_names[report->verdict], report->reason.message);
    fs_replay_close(replay);
}

void fuzz_print_events(void *transcript, fs_events events)
{
    fs_transcript *self = transcript;
    if (events.count == 0)
        return;
    char *text = NULL;
    size_t size = 0;
    self->out = open_memstream(&text, &size);
    self->is_json = !self->is_json;
    fs_transcript_print_tick(self, events);
    fclose(self->out);
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n"))
        fuzz_require_clean(line);
    free(text);
}
