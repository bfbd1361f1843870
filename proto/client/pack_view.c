#include "client/pack_view.h"

void fs_pack_view_free(fs_pack_view *view)
{
    fs_buffer_free(&view->bytes);
    fs_decoder_free(&view->decoder);
}

void fs_pack_view_load(fs_pack_view *view, fs_bytes rules)
{
    fs_error error;
    fs_buffer_clear(&view->bytes);
    fs_buffer_append(&view->bytes, rules.data, rules.size);
    if (!fs_decode(&view->decoder, fs_buffer_bytes(&view->bytes), &view->root, &error))
        view->root = (msgpack_object){0};
}

static const msgpack_object *find(const fs_pack_view *view, const char *section, const char *row)
{
    const msgpack_object *found = fs_object_get(&view->root, section);
    return found && row ? fs_object_get(found, row) : found;
}

bool fs_pack_view_has(const fs_pack_view *view, const char *table, const char *row)
{
    return find(view, table, row) != NULL;
}

static int32_t number_in(const msgpack_object *owner, const char *field)
{
    const msgpack_object *value = owner ? fs_object_get(owner, field) : NULL;
    int64_t number;
    if (value && value->type == MSGPACK_OBJECT_BOOLEAN)
        return value->via.boolean;
    return value && fs_object_number(value, &number) && number >= 0 && number <= FS_AMOUNT_MAX
               ? (int32_t)number
               : 0;
}

int32_t fs_pack_view_number(const fs_pack_view *view, const char *section, const char *row,
                            const char *field)
{
    return number_in(find(view, section, row), field);
}

int32_t fs_pack_view_attack_interval_ms(const fs_pack_view *view, const char *form)
{
    const msgpack_object *row = find(view, "forms", form);
    return number_in(row ? fs_object_get(row, "attack") : NULL, "interval_ms");
}
