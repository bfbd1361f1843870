#include "pack/yaml_reader.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "base/name_map.h"
#include "disk/file.h"
#include "disk/path.h"
#include "pack/encoding.h"

/* Aliases count as what they expand to, so a few lines cannot stand for gigabytes. */
enum { DEPTH_MAX = 24, VALUES_MAX = 2 * 1000 * 1000, MERGED_MAPS_MAX = 16 };

typedef struct reader {
    yaml_parser_t parser;
    yaml_event_t event;
    fs_bytes yaml;
    const char *name;
    fs_arena *arena;
    fs_name_map anchors;
    size_t value_count;
    fs_error *error;
} reader;

static bool fail_at(reader *self, size_t line_from_0, const char *message)
{
    return fs_fail(self->error, "%s:%zu: %s", self->name, line_from_0 + 1, message);
}

static bool fail_here(reader *self, const char *message)
{
    return fail_at(self, self->event.start_mark.line, message);
}

static bool is_indented_with_a_tab(fs_bytes yaml, yaml_mark_t place)
{
    size_t at = 0;
    for (size_t line = 0; line < place.line && at < yaml.size; at++)
        line += yaml.data[at] == '\n';
    size_t spaces = 0;
    while (at + spaces < yaml.size && yaml.data[at + spaces] == ' ')
        spaces++;
    return spaces == place.column && at + spaces < yaml.size && yaml.data[at + spaces] == '\t';
}

static bool advance(reader *self)
{
    const yaml_parser_t *parser = &self->parser;
    yaml_event_delete(&self->event);
    if (yaml_parser_parse(&self->parser, &self->event))
        return true;
    const char *problem = parser->problem ? parser->problem : "out of memory";
    if (parser->error == YAML_READER_ERROR) {
        size_t line = 0;
        for (size_t i = 0; i < parser->problem_offset && i < self->yaml.size; i++)
            line += self->yaml.data[i] == '\n';
        fail_at(self, line, problem);
        fs_error_append(self->error, "; expected text saved as UTF-8");
        return false;
    }
    if (parser->error == YAML_SCANNER_ERROR &&
        is_indented_with_a_tab(self->yaml, parser->problem_mark))
        return fail_at(self, parser->problem_mark.line, "expected spaces as the indent, got a tab");
    fail_at(self, parser->problem_mark.line, problem);
    if (parser->context)
        fs_error_append(self->error, " %s from line %zu", parser->context,
                        parser->context_mark.line + 1);
    return false;
}

static bool count_value(reader *self, size_t depth)
{
    if (depth > DEPTH_MAX)
        return fail_here(self, "nested more than 24 deep");
    return ++self->value_count <= VALUES_MAX || fail_here(self, "more than 2,000,000 values");
}

static fs_text keep(reader *self, const yaml_char_t *bytes, size_t size)
{
    return fs_text_copy(self->arena, (fs_text){(const char *)bytes, size});
}

static bool copy_into(reader *self, const fs_node *from, fs_node *node, size_t depth)
{
    node->kind = from->kind;
    node->text = from->text;
    for (size_t i = 0; i < from->count; i++) {
        fs_node *child = fs_node_add(self->arena, node, FS_NODE_NULL, from->children[i].key);
        child->line = from->children[i].line;
        if (!count_value(self, depth + 1) || !copy_into(self, &from->children[i], child, depth + 1))
            return false;
    }
    return true;
}

static fs_text anchor_of(reader *self)
{
    const yaml_event_t *event = &self->event;
    const yaml_char_t *anchor = event->data.scalar.anchor;
    if (event->type == YAML_MAPPING_START_EVENT)
        anchor = event->data.mapping_start.anchor;
    else if (event->type == YAML_SEQUENCE_START_EVENT)
        anchor = event->data.sequence_start.anchor;
    return anchor ? keep(self, anchor, strlen((const char *)anchor)) : (fs_text){0};
}

static void remember(reader *self, fs_text anchor, const fs_node *node)
{
    fs_node *kept = fs_name_map_find(&self->anchors, anchor);
    if (!kept) {
        kept = fs_arena_alloc(self->arena, sizeof *kept);
        fs_name_map_add(&self->anchors, anchor, kept);
    }
    *kept = *node;
}

/* Known by its address, since a quoted "<<" is a name like any other. */
static const fs_text merge_key = {"<<", 2};

static fs_node *find_merge_key(const fs_node *map)
{
    for (size_t i = 0; i < map->count; i++)
        if (map->children[i].key.bytes == merge_key.bytes)
            return &map->children[i];
    return NULL;
}

/* Gives `map` each key of `source` that it lacks. */
static bool inherit(reader *self, fs_node *map, const fs_node *source)
{
    if (source->kind != FS_NODE_MAP)
        return fail_at(self, source->line - 1, "<<: expected a map, or a list of maps");
    fs_name_map present = {0};
    for (size_t i = 0; i < map->count; i++)
        if (!fs_name_map_find(&present, map->children[i].key))
            fs_name_map_add(&present, map->children[i].key, map);
    for (size_t i = 0; i < source->count; i++) {
        const fs_node *child = &source->children[i];
        if (!fs_name_map_find(&present, child->key))
            *fs_node_add(self->arena, map, child->kind, child->key) = *child;
    }
    fs_name_map_free(&present);
    return true;
}

static bool apply_merge_key(reader *self, fs_node *map)
{
    fs_node *found = find_merge_key(map);
    if (!found)
        return true;
    fs_node sources = *found;
    fs_node_remove(map, found);
    if (find_merge_key(map))
        return fail_at(self, sources.line - 1, "<<: given twice; expected one, with a list");
    if (sources.kind != FS_NODE_LIST)
        return inherit(self, map, &sources);
    if (sources.count > MERGED_MAPS_MAX)
        return fail_at(self, sources.line - 1, "<<: expected at most 16 maps");
    for (size_t i = 0; i < sources.count; i++)
        if (!inherit(self, map, &sources.children[i]))
            return false;
    return true;
}

static bool read_value(reader *self, fs_node *node, size_t depth);

static bool read_children(reader *self, fs_node *node, size_t depth)
{
    while (advance(self)) {
        const yaml_event_t *event = &self->event;
        if (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT)
            return node->kind != FS_NODE_MAP || apply_merge_key(self, node);
        fs_node *child = fs_node_add(self->arena, node, FS_NODE_NULL, (fs_text){0});
        child->line = (uint32_t)event->start_mark.line + 1;
        if (node->kind == FS_NODE_MAP) {
            if (event->type != YAML_SCALAR_EVENT)
                return fail_here(self, "expected a name as the key");
            child->key = keep(self, event->data.scalar.value, event->data.scalar.length);
            if (event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                fs_text_compare(child->key, merge_key) == 0)
                child->key = merge_key;
            if (!advance(self))
                return false;
        }
        if (!read_value(self, child, depth + 1))
            return false;
    }
    return false;
}

static bool read_value(reader *self, fs_node *node, size_t depth)
{
    const yaml_event_t *event = &self->event;
    if (!count_value(self, depth))
        return false;
    if (event->type == YAML_ALIAS_EVENT) {
        const fs_node *target =
            fs_name_map_find(&self->anchors, fs_text_of((const char *)event->data.alias.anchor));
        return target ? copy_into(self, target, node, depth)
                      : fail_here(self, "this alias names no earlier anchor");
    }
    fs_text anchor = anchor_of(self);
    if (event->type == YAML_SCALAR_EVENT) {
        node->text = keep(self, event->data.scalar.value, event->data.scalar.length);
        bool is_plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
        /* A blank is neither null nor '': those remove things, so they have to be meant. */
        bool is_null = is_plain && (fs_text_is(node->text, "null") || fs_text_is(node->text, "~"));
        node->kind = is_null ? FS_NODE_NULL : FS_NODE_TEXT;
        if (is_plain && node->text.size == 0)
            node->text = (fs_text){0};
    } else {
        node->kind = event->type == YAML_MAPPING_START_EVENT ? FS_NODE_MAP : FS_NODE_LIST;
        if (!read_children(self, node, depth))
            return false;
    }
    if (anchor.bytes)
        remember(self, anchor, node);
    return true;
}

static bool read_stream(reader *self, fs_node *document)
{
    bool has_document = false;
    while (advance(self)) {
        if (self->event.type == YAML_STREAM_END_EVENT)
            return true;
        if (self->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        if (!advance(self))
            return false;
        if (self->event.type == YAML_SCALAR_EVENT && self->event.data.scalar.length == 0)
            continue;
        if (has_document)
            return fail_here(self, "expected one document in a file, got a second");
        has_document = true;
        if (!read_value(self, document, 0))
            return false;
    }
    return false;
}

static bool read_unsorted(fs_bytes yaml, const char *name, fs_arena *arena, fs_node *document,
                          fs_error *error)
{
    reader self = {.yaml = yaml, .name = name, .arena = arena, .error = error};
    if (!yaml_parser_initialize(&self.parser))
        abort();
    yaml_parser_set_input_string(&self.parser, yaml.size ? yaml.data : (const uint8_t *)"",
                                 yaml.size);
    *document = (fs_node){.kind = FS_NODE_MAP, .file = name, .line = 1};
    bool ok = read_stream(&self, document);
    yaml_event_delete(&self.event);
    yaml_parser_delete(&self.parser);
    fs_name_map_free(&self.anchors);
    return ok;
}

bool fs_yaml_read(fs_bytes yaml, const char *name, fs_arena *arena, fs_node *document,
                  fs_error *error)
{
    return read_unsorted(yaml, name, arena, document, error) && fs_node_sort(document, error);
}

/* The code unit of an escape such as \ud83d, or 0 if `at` starts none. It has six bytes left. */
static uint32_t escaped_unit(const uint8_t *at)
{
    char digits[5] = {0};
    memcpy(digits, at + 2, 4);
    bool is_escape = at[0] == '\\' && at[1] == 'u' && strspn(digits, "0123456789abcdefABCDEF") == 4;
    return is_escape ? (uint32_t)strtoul(digits, NULL, 16) : 0;
}

/* JSON escapes a character past U+FFFF as two surrogates, which libyaml refuses. */
static void join_surrogate_pairs(fs_buffer *json)
{
    enum { UNIT_BYTES = 6, PAIR_BYTES = 12, JOINED_BYTES = 10 };
    size_t kept = 0;
    for (size_t at = 0; at < json->size;) {
        bool has_room = json->data[at] == '\\' && json->size - at >= PAIR_BYTES;
        uint32_t high = has_room ? escaped_unit(json->data + at) - 0xd800 : UINT32_MAX;
        uint32_t low = has_room ? escaped_unit(json->data + at + UNIT_BYTES) - 0xdc00 : UINT32_MAX;
        if (high < 0x400 && low < 0x400) {
            snprintf((char *)json->data + kept, PAIR_BYTES, "\\U%08" PRIx32,
                     0x10000 + (high << 10 | low));
            kept += JOINED_BYTES;
            at += PAIR_BYTES;
            continue;
        }
        /* What is escaped starts no escape itself. */
        if (json->data[at] == '\\' && at + 1 < json->size)
            json->data[kept++] = json->data[at++];
        json->data[kept++] = json->data[at++];
    }
    json->size = kept;
}

bool fs_yaml_read_file(const char *path, fs_arena *arena, fs_node *document, fs_error *error)
{
    fs_buffer yaml = {0};
    bool ok = fs_file_read_text(path, &yaml, error);
    if (ok && fs_file_has_extension(path, "json"))
        join_surrogate_pairs(&yaml);
    ok = ok && read_unsorted(fs_buffer_bytes(&yaml), path, arena, document, error);
    fs_buffer_free(&yaml);
    return ok;
}
