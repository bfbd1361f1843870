#include "model/extras.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/hashed_names.h"
#include "schema/limits.h"

enum { FRAME_MAX = 65535, ENTRIES_MAX = 256, TRACKS_MAX = 8192, PARTS_MAX = 262144 };

typedef struct reader {
    fs_gltf *gltf;
    fs_hashed_names clips;
    fs_hashed_names submeshes;
    size_t track_count;
    size_t part_count; /* Of keys, entries and the submeshes that those list. */
} reader;

typedef struct timed_frame {
    double fraction;
    int32_t frame;
} timed_frame;

/* Each becomes a node of a pack's document, which is far larger than its JSON. */
static bool count_parts(reader *self, size_t count)
{
    self->part_count += count;
    return self->part_count <= PARTS_MAX ||
           fs_fail(self->gltf->error, "tracks have more than the limit of %d keys and entries",
                   PARTS_MAX);
}

static int compare_times(const void *left, const void *right)
{
    const timed_frame *a = left;
    const timed_frame *b = right;
    if (a->fraction != b->fraction)
        return a->fraction < b->fraction ? -1 : 1;
    return a->frame - b->frame;
}

static bool read_key(fs_gltf *gltf, const char *time, const json_t *frame, timed_frame *key)
{
    /* jansson reads a decimal point whatever the locale. */
    json_t *number = strchr(time, '[') || strchr(time, '{')
                         ? NULL
                         : json_loads(time, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    key->fraction = json_is_number(number) ? json_number_value(number) : -1;
    json_decref(number);
    if (key->fraction < 0 || key->fraction > 1)
        return fs_fail(gltf->error,
                       "expected a time from 0 to 1, as a part of the clip; got \"%.80s\"", time);
    if (!fs_gltf_is_whole(frame, FRAME_MAX))
        return fs_fail(gltf->error, "%.80s: expected a frame from 0 to %d", time, FRAME_MAX);
    key->frame = (int32_t)json_number_value(frame);
    return true;
}

static bool read_flipbook(reader *self, json_t *track, fs_asset_clip *clip)
{
    fs_gltf *gltf = self->gltf;
    if (!json_is_object(track) || json_object_size(track) > FS_KEYS_MAX)
        return fs_fail(gltf->error, "expected up to %d frames by time, such as {\"0.25\": 5}",
                       FS_KEYS_MAX);
    if (!count_parts(self, json_object_size(track)))
        return false;
    timed_frame *keys = fs_arena_alloc(&gltf->scratch, json_object_size(track) * sizeof *keys);
    size_t count = 0;
    for (void *at = json_object_iter(track); at; at = json_object_iter_next(track, at))
        if (!read_key(gltf, json_object_iter_key(at), json_object_iter_value(at), &keys[count++]))
            return false;
    qsort(keys, count, sizeof *keys, compare_times);
    clip->frames = fs_arena_alloc(&gltf->asset->arena, count * sizeof *clip->frames);
    clip->frame_count = count;
    for (size_t i = 0; i < count; i++)
        clip->frames[i] =
            (fs_asset_frame){(int32_t)lround(keys[i].fraction * FS_CLIP_WHOLE), keys[i].frame};
    return true;
}

static bool read_submesh(reader *self, const json_t *value, fs_asset_submeshes *submeshes)
{
    fs_gltf *gltf = self->gltf;
    const char *name = json_string_value(value);
    if (!name) {
        if (!fs_gltf_is_whole(value, UINT32_MAX))
            return fs_fail(gltf->error, "expected a submesh's name, or the hash of one");
        uint32_t hash = (uint32_t)json_number_value(value);
        const fs_hashed_name *found = fs_hashed_names_find(&self->submeshes, hash);
        if (!found) {
            fs_gltf_warn(gltf, "submesh %08x is skipped: no material or mesh has that hash", hash);
            return true;
        }
        name = found->name;
    }
    if (!fs_gltf_is_fit_name(name, FS_NAME_BYTES_MAX) || strchr(name, ','))
        return fs_fail(gltf->error,
                       "expected a name of 1 to %d bytes, with no comma or control character; "
                       "got \"%.80s\"",
                       FS_NAME_BYTES_MAX, name);
    submeshes->names[submeshes->count++] = fs_gltf_keep(gltf, name);
    return true;
}

static bool read_submeshes(reader *self, const json_t *entry, const char *field,
                           fs_asset_submeshes *submeshes)
{
    const json_t *list = json_object_get(entry, field);
    size_t count = json_array_size(list);
    if ((list && !json_is_null(list) && !json_is_array(list)) || count > FS_SUBMESHES_MAX)
        return fs_fail(self->gltf->error, "%s: expected a list of up to %d submeshes", field,
                       FS_SUBMESHES_MAX);
    if (!count_parts(self, count))
        return false;
    submeshes->names = fs_arena_alloc(&self->gltf->asset->arena, count * sizeof(char *));
    for (size_t i = 0; i < count; i++)
        if (!read_submesh(self, json_array_get(list, i), submeshes))
            return fs_gltf_blame(self->gltf, field, i);
    return true;
}

static bool read_frame(fs_gltf *gltf, const json_t *entry, const char *field, int32_t *frame)
{
    const json_t *value = json_object_get(entry, field);
    double number = json_number_value(value);
    if (!value || json_is_null(value))
        return true;
    if (!json_is_number(value) || number < 0 || number > FS_CLIP_FRAME_MAX)
        return fs_fail(gltf->error, "%s: expected a number from 0 to %d", field, FS_CLIP_FRAME_MAX);
    *frame = (int32_t)lround(number);
    return true;
}

static bool read_entry(reader *self, const json_t *json, fs_asset_visibility *entry)
{
    entry->end_frame = -1;
    if (!json_is_object(json))
        return fs_fail(self->gltf->error, "expected an object");
    if (!read_frame(self->gltf, json, "startFrame", &entry->start_frame) ||
        !read_frame(self->gltf, json, "endFrame", &entry->end_frame))
        return false;
    if (entry->end_frame >= 0 && entry->end_frame < entry->start_frame)
        return fs_fail(self->gltf->error, "expected endFrame to be no less than startFrame");
    return read_submeshes(self, json, "showSubmeshList", &entry->show) &&
           read_submeshes(self, json, "hideSubmeshList", &entry->hide);
}

static bool read_visibility(reader *self, json_t *track, fs_asset_clip *clip)
{
    size_t count = json_array_size(track);
    if (!json_is_array(track) || count > ENTRIES_MAX)
        return fs_fail(self->gltf->error, "expected a list of up to %d entries", ENTRIES_MAX);
    if (!count_parts(self, count))
        return false;
    clip->visibility = fs_arena_alloc(&self->gltf->asset->arena, count * sizeof *clip->visibility);
    clip->visibility_count = count;
    for (size_t i = 0; i < count; i++)
        if (!read_entry(self, json_array_get(track, i), &clip->visibility[i]))
            return fs_fail_in(self->gltf->error, "entry %zu: ", i);
    return true;
}

static const char *field_of(bool is_flipbook)
{
    return is_flipbook ? "flipbookEvents" : "submeshVisibilityEvents";
}

static bool read_track(reader *self, const char *name, json_t *track, bool is_flipbook,
                       fs_asset_clip *clip)
{
    if (is_flipbook ? clip->frame_count : clip->visibility_count) {
        fs_gltf_warn(self->gltf, "%s: \"%.80s\" is skipped: clip \"%s\" has a track already",
                     field_of(is_flipbook), name, clip->key);
        return true;
    }
    return (is_flipbook ? read_flipbook : read_visibility)(self, track, clip);
}

/* An animation need not name its own clip. */
static bool is_bare_track(json_t *value, bool is_flipbook)
{
    return is_flipbook ? json_is_number(json_object_iter_value(json_object_iter(value)))
                       : json_is_array(value);
}

/* `own` is the clip whose extras these are, or NULL. */
static bool read_tracks(reader *self, const json_t *extras, bool are_flipbooks, fs_asset_clip *own)
{
    fs_gltf *gltf = self->gltf;
    const char *field = field_of(are_flipbooks);
    json_t *tracks = json_object_get(extras, field);
    if (own && is_bare_track(tracks, are_flipbooks))
        return read_track(self, own->key, tracks, are_flipbooks, own) ||
               fs_fail_in(gltf->error, "extras.%s: ", field);
    if (tracks && !json_is_null(tracks) && !json_is_object(tracks))
        return fs_fail(gltf->error, "extras.%s: expected an object of tracks by clip", field);
    self->track_count += json_object_size(tracks);
    if (self->track_count > TRACKS_MAX)
        return fs_fail(gltf->error, "extras: more than the limit of %d tracks", TRACKS_MAX);
    for (void *at = json_object_iter(tracks); at; at = json_object_iter_next(tracks, at)) {
        const char *name = json_object_iter_key(at);
        const fs_hashed_name *found = fs_hashed_names_resolve(&self->clips, name);
        fs_asset_clip *clip = found ? &gltf->asset->clips[found->order] : NULL;
        if (!clip)
            fs_gltf_warn(gltf, "%s: \"%.80s\" is skipped: no clip has that name or hash", field,
                         name);
        else if (!read_track(self, name, json_object_iter_value(at), are_flipbooks, clip))
            return fs_fail_in(gltf->error, "extras.%s.%.80s: ", field, name);
    }
    return true;
}

/* These are a material's own, whereas a model has one flipbook in all. */
static void warn_of_unread(fs_gltf *gltf, const json_t *extras)
{
    static const char *const unread[][2] = {{"flipbookKeyframes", "flipbook.graphs"},
                                            {"flipbookSpeed", "flipbook.cycle_frames"}};
    for (size_t i = 0; i < FS_COUNT(unread); i++) {
        const json_t *value = json_object_get(extras, unread[i][0]);
        if (value && !json_is_null(value))
            fs_gltf_warn(gltf, "%s is skipped: give the model's `%s` in the pack", unread[i][0],
                         unread[i][1]);
    }
}

static bool read_extras_of(reader *self, const json_t *owner, fs_asset_clip *own)
{
    const json_t *extras = json_object_get(owner, "extras");
    warn_of_unread(self->gltf, extras);
    return read_tracks(self, extras, true, own) && read_tracks(self, extras, false, own);
}

static void index_names(reader *self)
{
    fs_gltf *gltf = self->gltf;
    self->clips.items =
        fs_arena_alloc(&gltf->scratch, gltf->asset->clip_count * sizeof(fs_hashed_name));
    for (size_t i = 0; i < gltf->asset->clip_count; i++)
        fs_hashed_names_add(&self->clips, gltf->asset->clips[i].key);
    fs_hashed_names_sort(&self->clips);

    const json_t *lists[] = {fs_gltf_list(gltf, "materials"), fs_gltf_list(gltf, "meshes")};
    size_t count = json_array_size(lists[0]) + json_array_size(lists[1]);
    self->submeshes.items = fs_arena_alloc(&gltf->scratch, count * sizeof(fs_hashed_name));
    for (size_t list = 0; list < FS_COUNT(lists); list++)
        for (size_t i = 0; i < json_array_size(lists[list]); i++)
            fs_hashed_names_add(&self->submeshes, fs_gltf_name_of(json_array_get(lists[list], i)));
    fs_hashed_names_sort(&self->submeshes);
}

bool fs_gltf_read_extras(fs_gltf *gltf)
{
    /* The usual place is the skeleton's root, but exporters differ on what that is. */
    static const char *const owners[] = {"nodes", "skins", "scenes", "meshes", "materials"};
    reader self = {.gltf = gltf};
    index_names(&self);
    for (size_t i = 0; i < gltf->asset->clip_count; i++)
        if (!read_extras_of(&self, json_array_get(fs_gltf_list(gltf, "animations"), i),
                            &gltf->asset->clips[i]))
            return fs_gltf_blame(gltf, "animations", i);
    for (size_t owner = 0; owner < FS_COUNT(owners); owner++) {
        const json_t *list = fs_gltf_list(gltf, owners[owner]);
        for (size_t i = 0; i < json_array_size(list); i++)
            if (!read_extras_of(&self, json_array_get(list, i), NULL))
                return fs_gltf_blame(gltf, owners[owner], i);
    }
    return read_extras_of(&self, json_object_get(gltf->root, "asset"), NULL) &&
           read_extras_of(&self, gltf->root, NULL);
}
