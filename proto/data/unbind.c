#include "data/unbind.h"

static bool is_fallback(const fs_field *field, const void *owner, const fs_node *node)
{
    if (field->nested)
        return node->count == 0;
    if (field->required)
        return false;
    if (fs_field_is_text(field))
        return fs_text_is(node->text, field->fallback_text);
    return fs_field_number(field, owner) == field->fallback;
}

/* In either style, so that a struct's new field changes no hash, and no shape of old rules. */
static bool fits_shorthand(const fs_layout *layout, const void *item, fs_arena *arena)
{
    return fs_layout_shorthand(layout) &&
           (layout->field_count == 1 ||
            fs_unbind(layout, item, FS_WITHOUT_FALLBACKS, arena).count == 1);
}

static fs_node unbind_list(const fs_field *field, const void *owner, fs_unbind_style style,
                           fs_arena *arena)
{
    const fs_layout *layout = field->nested();
    fs_list list = fs_field_list(field, owner);
    fs_node node = {.kind = field->type == FS_FIELD_TABLE ? FS_NODE_MAP : FS_NODE_LIST};
    for (size_t i = 0; i < list.count; i++) {
        const void *item = fs_list_item(list, layout, i);
        fs_node child = fs_unbind(layout, item, style, arena);
        if (field->type == FS_FIELD_LIST && child.count > 0 && fits_shorthand(layout, item, arena))
            child = child.children[0];
        if (field->type == FS_FIELD_TABLE)
            child.key = ((const fs_row *)item)->name;
        *fs_node_add(arena, &node, child.kind, child.key) = child;
    }
    return node;
}

static fs_node unbind_field(const fs_field *field, const void *owner, fs_unbind_style style,
                            fs_arena *arena)
{
    if (field->type == FS_FIELD_GROUP)
        return fs_unbind(field->nested(), fs_field_in(field, owner), style, arena);
    if (fs_field_is_list(field))
        return unbind_list(field, owner, style, arena);
    if (field->type == FS_FIELD_INT || field->type == FS_FIELD_BOOL)
        return (fs_node){.kind = field->type == FS_FIELD_INT ? FS_NODE_NUMBER : FS_NODE_BOOL,
                         .number = fs_field_number(field, owner),
                         .is_fraction = field->is_fraction};
    return (fs_node){.kind = FS_NODE_TEXT, .text = fs_field_text(field, owner)};
}

fs_node fs_unbind(const fs_layout *layout, const void *value, fs_unbind_style style,
                  fs_arena *arena)
{
    fs_node map = {.kind = FS_NODE_MAP};
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        fs_node child = unbind_field(field, value, style, arena);
        child.key = fs_text_of(field->name);
        if (style == FS_EVERY_FIELD || !is_fallback(field, value, &child))
            *fs_node_add(arena, &map, child.kind, child.key) = child;
    }
    return map;
}
