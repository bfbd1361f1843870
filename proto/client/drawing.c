/* The mirror as it should be drawn in this frame. Others stand where they were at the view clock;
 * what an event starts runs from when that arrives; the own entity is predicted. */
#include "client/core.h"
#include "space/angle.h"

/* In ticks: the time of the events that are arriving now. */
static double arrival_ticks(const fs_client *client)
{
    return client->view_ticks + client->clocks.interpolation_ticks;
}

static double seconds_since(const fs_client *client, int32_t tick)
{
    double ticks = arrival_ticks(client) - tick;
    return ticks > 0 ? ticks / client->clocks.tick_hz : 0;
}

/* A parabola that is 0 at both ends, and 1 in the middle. */
static double arc(double part)
{
    return part > 0 && part < 1 ? 4 * part * (1 - part) : 0;
}

static double jump_height_mm(const fs_client *client, const fs_member *member)
{
    const char *stance = member->told.stance;
    double whole_ms = fs_pack_view_number(&client->rules, "stances", stance, "duration_ms");
    double left_ms =
        (member->stance_ends_tick - arrival_ticks(client)) * 1000 / client->clocks.tick_hz;
    return whole_ms > 0 ? fs_pack_view_number(&client->rules, "stances", stance, "height_mm") *
                              arc(left_ms / whole_ms)
                        : 0;
}

static const fs_mirror_clip *draw_clip(const fs_client *client, fs_mirror_clip *clip)
{
    bool has_ended = clip->ends_tick && (clip->ends_tick <= arrival_ticks(client) ||
                                         clip->ends_tick <= client->session.tick);
    if (!clip->clip || !clip->clip[0] || has_ended)
        return NULL;
    clip->offset_ms =
        fs_floor_count(seconds_since(client, clip->start_tick) * 10 * clip->speed_percent);
    return clip;
}

static double between(fs_predictor *predictor, int32_t from, int32_t to, double part)
{
    double start = fs_predictor_number(predictor, from);
    return start + (fs_predictor_number(predictor, to) - start) * part;
}

/* No event marks the end of a cooldown. */
static void end_cooldown(fs_mirror_entity *drawn, int32_t tick)
{
    if (!drawn->target_form[0] && drawn->phase_ends_tick <= tick)
        drawn->phase_ends_tick = 0;
}

static void draw_predicted(fs_client *client, fs_mirror_entity *drawn)
{
    fs_predictor *predictor = fs_client_prediction(client);
    if (!predictor)
        return;
    double part = fs_clocks_command_fraction(&client->clocks);
    drawn->x = between(predictor, FS_PREDICTED_DRAWN_FROM_X, FS_PREDICTED_DRAWN_TO_X, part);
    drawn->z = between(predictor, FS_PREDICTED_DRAWN_FROM_Z, FS_PREDICTED_DRAWN_TO_Z, part);
    drawn->facing = fs_predictor_number(predictor, FS_PREDICTED_FACING);
    drawn->form = fs_predictor_text(predictor, FS_PREDICTED_FORM);
    drawn->target_form = fs_predictor_text(predictor, FS_PREDICTED_TARGET_FORM);
    drawn->phase = fs_predictor_text(predictor, FS_PREDICTED_PHASE);
    drawn->phase_ends_tick = fs_predictor_number(predictor, FS_PREDICTED_PHASE_ENDS_TICK);
    end_cooldown(drawn, fs_predictor_number(predictor, FS_PREDICTED_TICK));
}

static const fs_mirror_entity *draw_member(fs_client *client, fs_member *member)
{
    if (!member)
        return NULL;
    fs_mirror_entity *drawn = &member->drawn;
    fs_place place = fs_course_between(&member->course, client->view_ticks, client->clocks.tick_hz);
    *drawn = member->told;
    drawn->x = place.x;
    drawn->z = place.z;
    end_cooldown(drawn, client->session.tick > arrival_ticks(client)
                            ? client->session.tick
                            : fs_floor_count(arrival_ticks(client)));
    if (member->stance_ends_tick)
        drawn->y = jump_height_mm(client, member);
    for (size_t channel = 0; channel < FS_CHANNELS; channel++)
        drawn->clips[channel] = draw_clip(client, &member->clips[channel]);
    if (drawn->id == client->session.entity)
        draw_predicted(client, drawn);
    return drawn;
}

const fs_mirror_entity *fs_client_find_entity(fs_client *client, int32_t id)
{
    return draw_member(client, fs_mirror_find(&client->mirror, id));
}

const fs_mirror_entity *fs_client_entity_at(fs_client *client, size_t index)
{
    return index < client->mirror.count ? draw_member(client, &client->mirror.members[index])
                                        : NULL;
}

const fs_mirror_status *fs_client_status_at(fs_client *client, int32_t entity, size_t index)
{
    const fs_member *member = fs_mirror_find(&client->mirror, entity);
    return member && index < member->status_count ? &member->statuses[index] : NULL;
}

static double distance_mm(double dx, double dz)
{
    return (double)fs_length_of(fs_floor_count(dx < 0 ? -dx : dx),
                                fs_floor_count(dz < 0 ? -dz : dz));
}

/* A homing flight is drawn on the line to where its target is drawn, so it needs no history. */
static void draw_flight(const fs_client *client, fs_kept_gfx *effect,
                        const fs_mirror_entity *target)
{
    fs_mirror_gfx *gfx = &effect->told;
    bool falls = strcmp(gfx->flight, fs_flight_path_names[FS_FLIGHT_FALLING]) == 0;
    double dx = (target ? target->x : effect->to.x) - gfx->x;
    double dz = (target ? target->z : effect->to.z) - gfx->z;
    double whole_mm = falls ? effect->height_mm : distance_mm(dx, dz);
    double flown_mm = seconds_since(client, gfx->start_tick) * effect->speed_mm_per_s;
    double part = whole_mm > 0 && flown_mm < whole_mm ? flown_mm / whole_mm : 1;
    gfx->x += falls ? dx : dx * part;
    gfx->z += falls ? dz : dz * part;
    gfx->y = effect->height_mm * (falls ? 1 - part : arc(part));
}

const fs_mirror_gfx *fs_client_gfx_at(fs_client *client, size_t index)
{
    if (index >= client->mirror.effect_count)
        return NULL;
    fs_kept_gfx *effect = &client->mirror.effects[index];
    fs_mirror_gfx *gfx = &effect->told;
    bool is_state = strcmp(gfx->stage, fs_gfx_stage_names[FS_GFX_STATE]) == 0;
    const fs_mirror_entity *followed =
        fs_client_find_entity(client, is_state ? gfx->entity : gfx->target);
    gfx->x = effect->from.x;
    gfx->z = effect->from.z;
    if (gfx->flight[0]) {
        draw_flight(client, effect, followed);
    } else if (followed) {
        gfx->x = followed->x;
        gfx->y = followed->y;
        gfx->z = followed->z;
    }
    return gfx;
}
