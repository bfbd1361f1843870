#include "presentation/playheads.h"

#include "presentation/channels.h"
#include "rules/clip_names.h"
#include "rules/models.h"
#include "world/storage.h"

void fs_playheads_attach(fs_world *world, const fs_entity *entity)
{
    const fs_model *model = entity->model;
    if (!model)
        return;
    FS_EACH_OWNED (const fs_channel_clip, clip, &world->pools[FS_CLIPS], entity->id) {
        if (!clip->is_playing)
            continue;
        fs_text name = fs_text_of(clip->clip.text);
        const fs_model_clip *own = fs_model_clip_named(model, name);
        const fs_flipbook_graph *graph =
            fs_model_may_play(model, name) ? fs_model_graph_for(model, name) : NULL;
        int32_t own_place = own ? (int32_t)(own - model->clips.items) + 1 : 0;
        int32_t graph_place = graph ? (int32_t)(graph - model->flipbook.graphs.items) + 1 : 0;
        if (clip->model_clip == own_place && clip->graph == graph_place)
            continue;
        fs_channel_clip *revised = fs_storage_revise(world, FS_CLIPS, clip);
        if (revised) {
            revised->model_clip = own_place;
            revised->graph = graph_place;
        }
    }
}

/* A loaded snapshot may hold any place. */
#define ITEM_AT(list, place)                                                                       \
    ((place) > 0 && (size_t)(place) <= (list).count ? &(list).items[(place)-1] : NULL)

static void locate(const fs_world *world, const fs_channel_clip *clip, fs_playhead *head)
{
    const fs_rules *rules = world->def.rules;
    int64_t length_ms = head->clip ? head->clip->length_ms
                                   : fs_clip_length_ms(rules, NULL, fs_text_of(clip->clip.text),
                                                       rules->timeline.clip_ms);
    int64_t ticks = world->counters.tick - clip->start_tick;
    head->length = length_ms * world->def.tick_hz;
    head->at = ticks > 0 ? ticks * 1000 * clip->speed_percent / 100 : 0;
    if (head->at < head->length)
        return;
    head->has_looped = clip->looping && head->length > 0;
    head->at = head->has_looped ? head->at % head->length : head->length;
}

fs_playheads fs_playheads_of(const fs_world *world, const fs_entity *entity)
{
    /* A wound interrupts no action, but does show over the loop below. */
    static const int32_t channels[] = {FS_CHANNEL_UPPER, FS_CHANNEL_WOUND, FS_CHANNEL_LOWER};
    const fs_model *model = entity->model;
    fs_playheads heads = {0};
    if (!model)
        return heads;
    const fs_channel_clip *playing[FS_CHANNEL_MAX + 1] = {0};
    FS_EACH_OWNED (const fs_channel_clip, clip, &world->pools[FS_CLIPS], entity->id)
        if (!playing[clip->channel])
            playing[clip->channel] = clip;
    for (size_t i = 0; i < FS_COUNT(channels); i++) {
        const fs_channel_clip *clip = playing[channels[i]];
        if (!clip)
            continue;
        fs_playhead head = {.clip = ITEM_AT(model->clips, clip->model_clip),
                            .graph = ITEM_AT(model->flipbook.graphs, clip->graph)};
        if (head.clip || head.graph) {
            locate(world, clip, &head);
            heads.items[heads.count++] = head;
        }
    }
    return heads;
}
