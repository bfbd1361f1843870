#include "model/clips.h"

#include <math.h>
#include <string.h>

#include "model/accessors.h"
#include "schema/limits.h"

static const char *const interpolation_names[] = {"LINEAR", "STEP", "CUBICSPLINE"};

/* `count` if it is none of them. */
static size_t choice_of(const json_t *value, const char *const *names, size_t count)
{
    const char *name = json_string_value(value);
    size_t i = 0;
    while (i < count && !(name && strcmp(name, names[i]) == 0))
        i++;
    return i;
}

static bool read_times(fs_gltf *gltf, const json_t *sampler, fs_gltf_accessor **times)
{
    return fs_gltf_accessor_in(gltf, sampler, "input", 1, times) && fs_gltf_decode(gltf, *times) &&
           ((*times)->is_in_order || fs_fail(gltf->error, "input: its key times go backwards"));
}

static bool extend_to_sampler(fs_gltf *gltf, const json_t *sampler, int32_t *length_ms)
{
    fs_gltf_accessor *times;
    if (!read_times(gltf, sampler, &times))
        return false;
    double end_s = times->max[0];
    if (!fs_gltf_numbers(gltf, times->json, "max", 1, &end_s))
        return fs_fail_in(gltf->error, "input: ");
    /* Exporters round `max` when they print it. */
    if (fabs(end_s - times->max[0]) > 0.001 + fabs(end_s) * 1e-5)
        return fs_fail(gltf->error, "input: `max` says %.6g s, but the last key is at %.6g s",
                       end_s, times->max[0]);
    if (end_s * 1000 > FS_MS_MAX)
        return fs_fail(gltf->error, "it lasts %.6g s, and the limit is %d", end_s,
                       FS_MS_MAX / 1000);
    if (end_s * 1000 > *length_ms)
        *length_ms = (int32_t)lround(end_s * 1000);
    return true;
}

static bool read_keys(fs_gltf *gltf, const json_t *sampler, fs_gltf_channel *channel)
{
    const json_t *interpolation = json_object_get(sampler, "interpolation");
    size_t choice = choice_of(interpolation, interpolation_names, FS_COUNT(interpolation_names));
    if (interpolation && choice == FS_COUNT(interpolation_names))
        return fs_fail(gltf->error, "interpolation: expected LINEAR, STEP or CUBICSPLINE");
    channel->interpolation = interpolation ? (fs_gltf_interpolation)choice : FS_GLTF_LINEAR;
    fs_gltf_accessor *times;
    fs_gltf_accessor *values;
    if (!read_times(gltf, sampler, &times) ||
        !fs_gltf_accessor_in(gltf, sampler, "output", fs_pose_part_width(channel->part), &values))
        return false;
    size_t needed = times->count * (channel->interpolation == FS_GLTF_CUBICSPLINE ? 3 : 1);
    if (values->count != needed)
        return fs_fail(gltf->error, "output: expected %zu elements for %zu keys; it has %zu",
                       needed, times->count, values->count);
    if (!fs_gltf_decode(gltf, values))
        return false;
    channel->key_count = times->count;
    channel->times_s = times->numbers;
    channel->values = values->numbers;
    return true;
}

static bool read_channel(fs_gltf *gltf, const json_t *json, const json_t *samplers,
                         fs_gltf_animation *animation)
{
    const json_t *target = json_object_get(json, "target");
    const json_t *sampler = json_object_get(json, "sampler");
    size_t node = FS_GLTF_NONE;
    if (!fs_gltf_is_whole(sampler, (double)json_array_size(samplers) - 1))
        return fs_fail(gltf->error, "sampler: expected an index into `samplers`, which has %zu",
                       json_array_size(samplers));
    if (!fs_gltf_optional_index(gltf, target, "node", "nodes", &node))
        return false;
    size_t part = choice_of(json_object_get(target, "path"), fs_pose_part_names, FS_POSE_PARTS);
    if (node == FS_GLTF_NONE || part == FS_POSE_PARTS)
        return true;
    fs_gltf_channel *channel = &animation->channels[animation->channel_count++];
    *channel = (fs_gltf_channel){.node = &gltf->nodes[node], .part = (fs_pose_part)part};
    size_t index = (size_t)json_number_value(sampler);
    return read_keys(gltf, json_array_get(samplers, index), channel) ||
           fs_gltf_blame(gltf, "samplers", index);
}

static bool read_clip(fs_gltf *gltf, const json_t *json, fs_asset_clip *clip,
                      fs_gltf_animation *animation)
{
    json_t *samplers;
    json_t *channels;
    clip->name = fs_gltf_keep(gltf, fs_gltf_name_of(json));
    if (!fs_gltf_items(gltf, json, "samplers", &samplers) ||
        !fs_gltf_items(gltf, json, "channels", &channels))
        return false;
    for (size_t i = 0; i < json_array_size(samplers); i++)
        if (!extend_to_sampler(gltf, json_array_get(samplers, i), &clip->length_ms))
            return fs_gltf_blame(gltf, "samplers", i);
    animation->channels =
        fs_arena_alloc(&gltf->scratch, json_array_size(channels) * sizeof *animation->channels);
    for (size_t i = 0; i < json_array_size(channels); i++)
        if (!read_channel(gltf, json_array_get(channels, i), samplers, animation))
            return fs_gltf_blame(gltf, "channels", i);
    return true;
}

static bool is_taken(const fs_asset *asset, const char *key)
{
    for (size_t i = 0; i < asset->clip_count; i++)
        if (asset->clips[i].key && strcmp(asset->clips[i].key, key) == 0)
            return true;
    return false;
}

static void make_up_key(fs_gltf *gltf, size_t index)
{
    fs_asset_clip *clip = &gltf->asset->clips[index];
    char key[FS_NAME_BYTES_MAX + 1];
    snprintf(key, sizeof key, "clip_%zu", index);
    for (size_t attempt = 2; is_taken(gltf->asset, key); attempt++)
        snprintf(key, sizeof key, "clip_%zu_%zu", index, attempt);
    clip->key = fs_gltf_keep(gltf, key);
    if (clip->name[0] == '\0')
        fs_gltf_warn(gltf, "clip %zu has no name; rules call it \"%s\"", index, key);
    else
        fs_gltf_warn(gltf, "clip %zu, \"%.80s\", has %s; rules call it \"%s\"", index, clip->name,
                     fs_gltf_is_fit_name(clip->name, FS_PATH_BYTES_MAX)
                         ? "the name of an earlier one"
                         : "a name that is too long or holds a control character",
                     key);
}

/* Real names go first, so that a made-up one never displaces them. */
static void give_keys(fs_gltf *gltf)
{
    fs_asset *asset = gltf->asset;
    for (fs_asset_clip *clip = asset->clips; clip < asset->clips + asset->clip_count; clip++)
        if (fs_gltf_is_fit_name(clip->name, FS_PATH_BYTES_MAX) && !is_taken(asset, clip->name))
            clip->key = clip->name;
    for (size_t i = 0; i < asset->clip_count; i++) {
        if (!asset->clips[i].key)
            make_up_key(gltf, i);
        if (asset->clips[i].length_ms == 0)
            fs_gltf_warn(gltf, "clip \"%s\" has no length, so it is a still pose",
                         asset->clips[i].key);
    }
}

bool fs_gltf_read_clips(fs_gltf *gltf)
{
    fs_asset *asset = gltf->asset;
    const json_t *list = fs_gltf_list(gltf, "animations");
    asset->clip_count = json_array_size(list);
    asset->clips = fs_arena_alloc(&asset->arena, asset->clip_count * sizeof *asset->clips);
    gltf->animations = fs_arena_alloc(&gltf->scratch, asset->clip_count * sizeof *gltf->animations);
    for (size_t i = 0; i < asset->clip_count; i++)
        if (!read_clip(gltf, json_array_get(list, i), &asset->clips[i], &gltf->animations[i]))
            return fs_gltf_blame(gltf, "animations", i);
    give_keys(gltf);
    return true;
}
