#include "receipt.h"

#include <stdlib.h>

#include "bots/digest.h"

heard_item heard_item_of(const fs_client_event *view)
{
    heard_item item = {fs_digest_hash_of(view), view->tick, view->entity, ""};
    strncpy(item.type, view->type, sizeof item.type - 1);
    return item;
}

void heard_list_add(heard_list *list, const fs_client_event *view)
{
    list->items = fs_grow(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    list->items[list->count++] = heard_item_of(view);
}

void receipts_free(receipt *first)
{
    while (first) {
        receipt *done = first;
        first = done->next;
        free(done->events.items);
        free(done->rows.items);
        fs_buffer_free(&done->own_state);
        free(done);
    }
}
