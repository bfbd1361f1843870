#include "bots/digest.h"

#include <assert.h>

#include "base/hash.h"

static uint64_t extend(uint64_t hash, uint64_t value)
{
    return fs_mix((hash + FS_GOLDEN_RATIO) ^ value);
}

uint64_t fs_digest_hash_of(const fs_client_event *event)
{
    uint64_t hash = extend(fs_text_hash(fs_text_of(event->type)), (uint64_t)event->tick);
    hash = extend(hash, (uint64_t)event->entity);
    for (size_t i = 0; i < event->field_count; i++) {
        const fs_view_field *field = &event->fields[i];
        hash = extend(extend(hash, fs_text_hash(fs_text_of(field->name))),
                      field->kind == FS_VIEW_TEXT ? fs_text_hash(field->text)
                                                  : (uint64_t)field->number);
    }
    return hash;
}

fs_digest fs_digest_starting_at(int32_t first_tick)
{
    return (fs_digest){.first_tick = first_tick, .last_tick = first_tick - 1, .span_ticks = 1};
}

static int64_t start_of_span(const fs_digest *digest, size_t span)
{
    return digest->first_tick + (int64_t)span * digest->span_ticks;
}

void fs_digest_reach(fs_digest *digest, int32_t tick)
{
    if (tick > digest->last_tick)
        digest->last_tick = tick;
    while (tick >= start_of_span(digest, digest->mark_count + 1)) {
        digest->marks[digest->mark_count++] = digest->hash;
        if (digest->mark_count < FS_DIGEST_MARKS_MAX)
            continue;
        digest->mark_count /= 2;
        digest->span_ticks *= 2;
        for (size_t i = 0; i < digest->mark_count; i++)
            digest->marks[i] = digest->marks[2 * i + 1];
    }
}

void fs_digest_add(fs_digest *digest, int32_t tick, uint64_t event_hash)
{
    fs_digest_reach(digest, tick);
    digest->hash = extend(digest->hash, event_hash);
    digest->event_count++;
}

bool fs_digests_agree(const fs_digest *a, const fs_digest *b, fs_tick_range *range)
{
    assert(a->first_tick == b->first_tick && a->last_tick == b->last_tick);
    size_t span = 0;
    while (span < a->mark_count && a->marks[span] == b->marks[span])
        span++;
    range->first = (int32_t)start_of_span(a, span);
    range->last = span < a->mark_count ? (int32_t)(start_of_span(a, span + 1) - 1) : a->last_tick;
    return span == a->mark_count && a->hash == b->hash;
}
