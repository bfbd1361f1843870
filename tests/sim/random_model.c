#include "random_model.h"

#include "random_commands.h"
#include "rules/rules.h"

static const char *const clips[] = {"idle",   "idle_01",  "combat_idle", "dance",
                                    "walk",   "run",      "death",       "wounded",
                                    "revive", "attack_1", "火_空手",     "火_空手_吟唱_"};

static const char *any_clip(uint64_t *looks)
{
    return clips[fs_random_below(looks, FS_COUNT(clips))];
}

static int32_t any_height(uint64_t *looks)
{
    if (one_in(looks, 8))
        return one_in(looks, 2) ? FS_LENGTH_MAX : -FS_LENGTH_MAX;
    return random_between(looks, -500, 3000);
}

static void write_keys(uint64_t *looks, int32_t count, fs_buffer *yaml)
{
    fs_buffer_print(yaml, "times: [");
    for (int32_t i = 0, time = 0; i < count; i++) {
        time = random_between(looks, time, FS_CLIP_WHOLE);
        fs_buffer_print(yaml, "%d.%04d, ", time / FS_CLIP_WHOLE, time % FS_CLIP_WHOLE);
    }
    fs_buffer_print(yaml, "], values: [");
    for (int32_t i = 0; i < count; i++)
        fs_buffer_print(yaml, "%d, ", random_between(looks, 0, 5));
    fs_buffer_print(yaml, "]");
}

/* The names are as long as they may be, so that one change can need several events. */
static void write_submeshes(uint64_t *looks, const char *field, fs_buffer *yaml)
{
    fs_buffer_print(yaml, "%s: [", field);
    for (int32_t left = random_between(looks, 0, 6); left > 0; left--)
        fs_buffer_print(yaml, "s%0*d, ", FS_NAME_BYTES_MAX - 1, random_between(looks, 0, 7));
    fs_buffer_print(yaml, "], ");
}

static void write_tracks(uint64_t *looks, int32_t length_ms, fs_buffer *yaml)
{
    fs_buffer_print(yaml, "flipbook: {");
    write_keys(looks, random_between(looks, 0, 3), yaml);
    fs_buffer_print(yaml, "}, heights: [");
    for (int32_t left = random_between(looks, 0, 3), at_ms = 0; left > 0; left--) {
        at_ms = random_between(looks, at_ms, length_ms);
        fs_buffer_print(yaml, "{at_ms: %d, height_mm: %d}, ", at_ms, any_height(looks));
    }
    fs_buffer_print(yaml, "], visibility: [");
    for (int32_t left = random_between(looks, 0, 2); left > 0; left--) {
        int32_t start = random_between(looks, 0, 4);
        fs_buffer_print(yaml, "{");
        write_submeshes(looks, "show", yaml);
        write_submeshes(looks, "hide", yaml);
        fs_buffer_print(yaml, "start_frame: %d, end_frame: %d}, ", start,
                        one_in(looks, 2) ? FS_UNSET : random_between(looks, start, 8));
    }
    fs_buffer_print(yaml, "]");
}

static void write_measures(uint64_t *looks, fs_buffer *yaml)
{
    if (one_in(looks, 2))
        fs_buffer_print(yaml, "hooks: [{name: HH_Head, height_mm: %d}], ", any_height(looks));
    if (one_in(looks, 2))
        fs_buffer_print(yaml, "top_bone: {name: top, height_mm: %d}, ", any_height(looks));
    if (one_in(looks, 2))
        fs_buffer_print(yaml, "bounds: {min_y: %d, max_y: %d}, ", -FS_LENGTH_MAX,
                        any_height(looks));
    fs_buffer_print(yaml, "anchor: {unity_order: %d, ", one_in(looks, 2));
    fs_buffer_print(yaml, "from_center: %d, ", one_in(looks, 2));
    fs_buffer_print(yaml, "extra_mm: %d}, ", any_height(looks));
}

void random_model_write(uint64_t *random, uint64_t *looks, int32_t tick_hz, fs_buffer *yaml)
{
    bool lists_clips = !one_in(random, 4);
    fs_buffer_print(yaml, "clips: [");
    for (size_t i = 0; lists_clips && i < FS_COUNT(clips); i++) {
        if (one_in(random, 3))
            continue;
        int32_t length_ms = one_in(random, 8) ? 0 : random_between(random, 0, 20000 / tick_hz);
        fs_buffer_print(yaml, "{name: %s, length_ms: %d, ", clips[i], length_ms);
        write_tracks(looks, length_ms, yaml);
        fs_buffer_print(yaml, "},\n");
    }
    fs_buffer_print(yaml, "], ");
    write_measures(looks, yaml);
    write_submeshes(looks, "hidden", yaml);
    fs_buffer_print(yaml, "locomotion: {run: %s, ", any_clip(looks));
    fs_buffer_print(yaml, "run_sound: %s}, ", one_in(looks, 2) ? "sounds0" : "火");
    fs_buffer_print(yaml, "flipbook: {default_frame: %d, ", random_between(looks, 0, 5));
    fs_buffer_print(yaml, "cycle_frames: %d, ", one_in(looks, 4) ? 3 : 0);
    fs_buffer_print(yaml, "graphs: [{clips: [%s, f815289c], ", any_clip(looks));
    write_keys(looks, random_between(looks, 1, 3), yaml);
    fs_buffer_print(yaml, "}]}, path: %s", one_in(looks, 2) ? "''" : "火");
}
