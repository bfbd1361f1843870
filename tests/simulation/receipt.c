#include "receipt.h"

#include <stdlib.h>

#include "bots/digest.h"

heard_item heard_item_of(const fs_client_event *view)
{
    heard_item item = {.hash = fs_digest_hash_of(view), .tick = view->tick, .entity = view->entity};
    strncpy(item.type, view->type, sizeof item.type - 1);
    if (fs_view_is(view, "lasting_gfx")) {
        item.gfx_instance = fs_view_int(view, "id");
    } else if (fs_view_is(view, "gfx")) {
        fs_text stage = fs_view_find(view, "stage")->text;
        item.gfx_instance = fs_text_is(stage, "cue") ? 0 : fs_view_int(view, "instance");
        item.is_ending = fs_text_is(stage, "end");
    } else if (fs_view_is(view, "sfx")) {
        item.is_ending = fs_view_int(view, "stop");
    }
    return item;
}

void heard_list_add(heard_list *list, const fs_client_event *view)
{
    list->items = fs_grow(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    list->items[list->count++] = heard_item_of(view);
}

const watched *receipt_watch_at(const receipt *self, int32_t tick)
{
    for (size_t i = 0; i < self->watch_count; i++)
        if (tick >= self->watches[i].from_tick && tick <= self->watches[i].last_tick)
            return &self->watches[i];
    return NULL;
}

void receipts_free(receipt *first)
{
    while (first) {
        receipt *done = first;
        first = done->next;
        free(done->events.items);
        free(done->rows.items);
        fs_buffer_free(&done->own_state);
        fs_buffer_free(&done->known_entities.flags);
        fs_buffer_free(&done->known_gfx.flags);
        free(done);
    }
}
