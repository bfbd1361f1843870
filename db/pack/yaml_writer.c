#include "pack/yaml_writer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <yaml.h>

#include "schema/limits.h"

enum { ONE_LINE_BYTES_MAX = 72, NUMBER_BYTES = 6 };

static bool emit_scalar(yaml_emitter_t *emitter, fs_text text, yaml_scalar_style_t style)
{
    yaml_event_t event;
    return yaml_scalar_event_initialize(&event, NULL, NULL,
                                        (yaml_char_t *)(text.size ? text.bytes : ""),
                                        (int)text.size, true, true, style) &&
           yaml_emitter_emit(emitter, &event);
}

/* libyaml quotes what would break the syntax, but not what some reader takes for another type. */
static bool needs_quotes(fs_text text)
{
    static const char *const words[] = {"null", "true", "false", "yes", "no", "on", "off"};
    for (size_t i = 0; i < FS_COUNT(words); i++)
        if (text.size == strlen(words[i]) && strncasecmp(text.bytes, words[i], text.size) == 0)
            return true;
    return text.size == 0 || strchr("0123456789+-.~<=", text.bytes[0]);
}

static bool emit_text(yaml_emitter_t *emitter, fs_text text)
{
    return emit_scalar(emitter, text,
                       needs_quotes(text) ? YAML_SINGLE_QUOTED_SCALAR_STYLE
                                          : YAML_ANY_SCALAR_STYLE);
}

static bool fits_one_line(const fs_node *node)
{
    size_t size = 0;
    for (size_t i = 0; i < node->count && size <= ONE_LINE_BYTES_MAX; i++) {
        const fs_node *child = &node->children[i];
        if (child->count > 0)
            return false;
        size += child->key.size + strlen(": , ") +
                (child->kind == FS_NODE_TEXT ? child->text.size : NUMBER_BYTES);
    }
    return size <= ONE_LINE_BYTES_MAX;
}

static bool emit_node(yaml_emitter_t *emitter, const fs_node *node, bool is_root);

static bool emit_children(yaml_emitter_t *emitter, const fs_node *node, bool is_flow)
{
    yaml_event_t event;
    bool is_map = node->kind == FS_NODE_MAP;
    bool ok = is_map ? yaml_mapping_start_event_initialize(&event, NULL, NULL, true,
                                                           is_flow ? YAML_FLOW_MAPPING_STYLE
                                                                   : YAML_BLOCK_MAPPING_STYLE)
                     : yaml_sequence_start_event_initialize(&event, NULL, NULL, true,
                                                            is_flow ? YAML_FLOW_SEQUENCE_STYLE
                                                                    : YAML_BLOCK_SEQUENCE_STYLE);
    ok = ok && yaml_emitter_emit(emitter, &event);
    for (size_t i = 0; ok && i < node->count; i++)
        ok = (!is_map || emit_text(emitter, node->children[i].key)) &&
             emit_node(emitter, &node->children[i], false);
    return ok &&
           (is_map ? yaml_mapping_end_event_initialize(&event)
                   : yaml_sequence_end_event_initialize(&event)) &&
           yaml_emitter_emit(emitter, &event);
}

static bool emit_node(yaml_emitter_t *emitter, const fs_node *node, bool is_root)
{
    if (node->kind == FS_NODE_MAP || node->kind == FS_NODE_LIST)
        return emit_children(emitter, node, !is_root && fits_one_line(node));
    if (node->kind == FS_NODE_TEXT)
        return emit_text(emitter, node->text);
    char word[24] = "null";
    if (node->kind == FS_NODE_NUMBER && node->is_fraction)
        snprintf(word, sizeof word, "%g", (double)node->number / FS_FRACTION_PARTS);
    else if (node->kind == FS_NODE_NUMBER)
        snprintf(word, sizeof word, "%" PRId64, node->number);
    else if (node->kind == FS_NODE_BOOL)
        snprintf(word, sizeof word, "%s", node->number ? "true" : "false");
    return emit_scalar(emitter, fs_text_of(word), YAML_PLAIN_SCALAR_STYLE);
}

bool fs_yaml_write(const fs_node *document, FILE *out)
{
    yaml_emitter_t emitter;
    yaml_event_t event;
    if (!yaml_emitter_initialize(&emitter))
        abort();
    yaml_emitter_set_output_file(&emitter, out);
    yaml_emitter_set_unicode(&emitter, true);
    yaml_emitter_set_width(&emitter, -1);
    bool ok = yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING) &&
              yaml_emitter_emit(&emitter, &event) &&
              yaml_document_start_event_initialize(&event, NULL, NULL, NULL, true) &&
              yaml_emitter_emit(&emitter, &event) && emit_node(&emitter, document, true) &&
              yaml_document_end_event_initialize(&event, true) &&
              yaml_emitter_emit(&emitter, &event) && yaml_stream_end_event_initialize(&event) &&
              yaml_emitter_emit(&emitter, &event);
    yaml_emitter_delete(&emitter);
    return ok && fflush(out) == 0;
}
