#include "model/heights.h"

#include <math.h>

#include "model/clips.h"

enum {
    SAMPLE_MS = 10,
    SAMPLES_MAX = 2001,
    TOLERANCE_MM = 10, /* A fifth of the least change that a nameplate is told of. */
    POSES_MAX = 4000000,
};

/* One of the nodes from a root down to the followed one, and what moves it in a clip. */
typedef struct chain_link {
    const fs_gltf_node *node;
    const fs_gltf_channel *channels[FS_POSE_PARTS];
    bool moves;
} chain_link;

typedef struct baker {
    chain_link chain[FS_GLTF_DEPTH_MAX];
    size_t link_count;
    size_t pose_count;
    fs_asset_height samples[SAMPLES_MAX];
    size_t sample_count;
} baker;

/* The last key at or before the time, or else the first. */
static size_t key_at(const fs_gltf_channel *channel, float time_s)
{
    size_t low = 0;
    for (size_t high = channel->key_count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(channel->times_s[middle] <= time_s ? &low : &high) = middle;
    }
    return low;
}

static void sample_channel(const fs_gltf_channel *channel, float time_s, double value[4])
{
    size_t width = fs_pose_part_width(channel->part);
    size_t key = key_at(channel, time_s);
    bool is_spline = channel->interpolation == FS_GLTF_CUBICSPLINE;
    const float *from = &channel->values[(is_spline ? 3 * key + 1 : key) * width];
    if (channel->interpolation == FS_GLTF_STEP || key + 1 == channel->key_count ||
        time_s <= channel->times_s[key]) {
        for (size_t i = 0; i < width; i++)
            value[i] = from[i];
        return;
    }
    const float *to = from + (is_spline ? 3 : 1) * width;
    double span_s = (double)channel->times_s[key + 1] - channel->times_s[key];
    double t = ((double)time_s - channel->times_s[key]) / span_s;
    if (is_spline) {
        const float *out_tangent = from + width;
        const float *in_tangent = to - width;
        double eased = t * t * (3 - 2 * t);
        for (size_t i = 0; i < width; i++)
            value[i] = (1 - eased) * from[i] + eased * to[i] +
                       span_s * t * (1 - t) * ((1 - t) * out_tangent[i] - t * in_tangent[i]);
    } else if (channel->part == FS_POSE_ROTATION) {
        fs_rotation_between(from, to, t, value);
    } else {
        for (size_t i = 0; i < width; i++)
            value[i] = (1 - t) * from[i] + t * to[i];
    }
}

static double height_at(const baker *self, int32_t at_ms)
{
    /* Keys are floats, so only a float lands exactly on one. */
    float time_s = (float)(at_ms / 1000.0);
    double point[3] = {0};
    for (size_t depth = self->link_count; depth-- > 0;) {
        const chain_link *link = &self->chain[depth];
        fs_pose pose = link->node->pose;
        for (fs_pose_part part = 0; part < FS_POSE_PARTS; part++)
            if (link->channels[part])
                sample_channel(link->channels[part], time_s, pose.parts[part]);
        fs_transform local = link->moves ? fs_transform_of_pose(&pose) : link->node->local;
        fs_transform_point(&local, point);
    }
    return point[1];
}

/* False if the clip moves nothing in the chain. */
static bool attach_channels(baker *self, const fs_gltf_animation *animation)
{
    bool moves = false;
    for (size_t i = 0; i < self->link_count; i++)
        self->chain[i] = (chain_link){.node = self->chain[i].node};
    for (size_t i = 0; i < animation->channel_count; i++) {
        const fs_gltf_channel *channel = &animation->channels[i];
        chain_link *link = &self->chain[channel->node->depth];
        if (link->node == channel->node) {
            link->channels[channel->part] = channel;
            link->moves = moves = true;
        }
    }
    return moves;
}

static bool take_samples(fs_gltf *gltf, baker *self, int32_t length_ms)
{
    int32_t step_ms = SAMPLE_MS;
    if (length_ms > SAMPLE_MS * (SAMPLES_MAX - 1))
        step_ms = (length_ms - 1) / (SAMPLES_MAX - 1) + 1;
    self->sample_count = (size_t)((length_ms + step_ms - 1) / step_ms) + 1;
    self->pose_count += self->sample_count * self->link_count;
    if (self->pose_count > POSES_MAX)
        return fs_fail(gltf->error,
                       "height curves would take more than the limit of %d poses of a node",
                       POSES_MAX);
    for (size_t i = 0; i < self->sample_count; i++) {
        fs_asset_height *sample = &self->samples[i];
        sample->at_ms = i + 1 < self->sample_count ? (int32_t)i * step_ms : length_ms;
        if (!fs_gltf_to_mm(gltf, height_at(self, sample->at_ms), &sample->height_mm))
            return false;
    }
    return true;
}

/* The sample farthest from the lines between the kept ones, or 0 if all are near enough. */
static size_t worst_sample(const baker *self, const size_t *kept, size_t kept_count)
{
    size_t worst = 0;
    double worst_mm = TOLERANCE_MM;
    for (size_t k = 1; k < kept_count; k++) {
        fs_asset_height from = self->samples[kept[k - 1]];
        fs_asset_height to = self->samples[kept[k]];
        double slope = (double)(to.height_mm - from.height_mm) / (to.at_ms - from.at_ms);
        for (size_t i = kept[k - 1] + 1; i < kept[k]; i++) {
            fs_asset_height sample = self->samples[i];
            double off_mm =
                fabs(from.height_mm + slope * (sample.at_ms - from.at_ms) - sample.height_mm);
            if (off_mm > worst_mm) {
                worst = i;
                worst_mm = off_mm;
            }
        }
    }
    return worst;
}

static void keep_curve(fs_gltf *gltf, const baker *self, int32_t rest_mm, fs_asset_clip *clip)
{
    size_t kept[FS_ASSET_HEIGHTS_MAX] = {0, self->sample_count - 1};
    size_t count = self->sample_count > 1 ? 2 : 1;
    while (count < FS_COUNT(kept)) {
        size_t worst = worst_sample(self, kept, count);
        if (worst == 0)
            break;
        size_t at = count++;
        for (; kept[at - 1] > worst; at--)
            kept[at] = kept[at - 1];
        kept[at] = worst;
    }
    int32_t first_mm = self->samples[0].height_mm;
    if (count <= 2 && first_mm == self->samples[kept[1]].height_mm)
        count = first_mm == rest_mm ? 0 : 1;
    clip->heights = fs_arena_alloc(&gltf->asset->arena, count * sizeof *clip->heights);
    clip->height_count = count;
    for (size_t i = 0; i < count; i++)
        clip->heights[i] = self->samples[kept[i]];
}

bool fs_gltf_bake_heights(fs_gltf *gltf)
{
    if (!gltf->followed)
        return true;
    fs_asset *asset = gltf->asset;
    int32_t rest_mm = (asset->head_hook.name ? asset->head_hook : asset->top_bone).height_mm;
    baker *self = fs_arena_alloc(&gltf->scratch, sizeof *self);
    self->link_count = gltf->followed->depth + 1;
    for (const fs_gltf_node *node = gltf->followed; node; node = node->parent)
        self->chain[node->depth].node = node;
    for (size_t i = 0; i < asset->clip_count; i++) {
        if (!attach_channels(self, &gltf->animations[i]))
            continue;
        if (!take_samples(gltf, self, asset->clips[i].length_ms))
            return fs_gltf_blame(gltf, "animations", i);
        keep_curve(gltf, self, rest_mm, &asset->clips[i]);
    }
    return true;
}
