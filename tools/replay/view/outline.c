#include "replay/view/outline.h"

#include <stdlib.h>

#include "output/json.h"

enum { KILLS_MAX = 100000 };

/* Only players' deaths count, as in the page's list of players. */
static void add_kills(json_t *kills, const fs_world *world, fs_events events)
{
    for (size_t i = 0; i < events.count && json_array_size(kills) < KILLS_MAX; i++) {
        const fs_event *event = &events.items[i];
        const fs_entity *victim =
            event->type == FS_EVENT_DIED ? fs_world_entity(world, event->entity) : NULL;
        if (victim && !victim->npc && !victim->matter)
            json_array_append_new(
                kills, json_pack("[i, i, i]", events.tick, event->entity, event->as.died.by));
    }
}

static json_t *text_of(const char *string)
{
    return fs_json_text(fs_text_of(string));
}

static int append(const char *text, size_t size, void *out)
{
    fs_buffer_append(out, text, size);
    return 0;
}

void fs_outline_write(fs_replay *replay, fs_buffer *out)
{
    const fs_world *world = fs_replay_world(replay);
    if (!world)
        return;
    json_t *kills = json_array();
    json_t *outline = json_pack("{s:i, s:o, s:o}", "tick_hz", world->def.tick_hz, "map",
                                fs_json_text(world->def.map->row.name), "kills", kills);
    fs_replay_tick tick;
    while (fs_replay_step(replay, &tick))
        add_kills(kills, fs_replay_world(replay), tick.events);

    const fs_replay_report *report = fs_replay_report_of(replay);
    json_object_set_new(outline, "room", text_of(report->room.text));
    json_object_set_new(outline, "ticks", json_integer(report->ticks));
    json_object_set_new(outline, "checksum", text_of(fs_checksum_text_of(report->checksum).text));
    json_object_set_new(outline, "verdict", text_of(fs_verdict_names[report->verdict]));
    json_object_set_new(outline, "reason", text_of(report->reason.message));
    json_object_set_new(outline, "result", text_of(report->result.text));
    if (json_dump_callback(outline, append, out, JSON_COMPACT) != 0)
        abort();
    json_decref(outline);
}
