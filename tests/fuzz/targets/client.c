/* Steps of a server, as the C client reads them. A game asks it for everything meanwhile. */
#include <stdlib.h>

#include "client/core.h"
#include "fuzz/fuzz.h"
#include "fuzz/steps.h"

enum { TICK_HZ = 60 };

static double now_s(void *context)
{
    return *(const double *)context;
}

static bool take_open(void *context, fs_error *error)
{
    (void)context, (void)error;
    return true;
}

static size_t take_frames(void *context, fs_bytes frames)
{
    (void)context, (void)frames;
    return 0;
}

static void take_drop(void *context)
{
    (void)context;
}

static void look_at_event(void *user, const fs_client_event *event)
{
    (void)user;
    fuzz_require_clean(fs_client_event_type(event));
    fuzz_require_clean(fs_client_event_text(event, "name"));
}

static void look_at_entity(fs_client *client, const fs_mirror_entity *entity)
{
    const char *const texts[] = {entity->kind,  entity->name,  entity->player, entity->form,
                                 entity->phase, entity->skill, entity->stance, entity->model};
    for (size_t i = 0; i < FS_COUNT(texts); i++)
        fuzz_require_clean(texts[i]);
    const fs_mirror_status *status;
    for (size_t i = 0; (status = fs_client_status_at(client, entity->id, i)); i++)
        fuzz_require_clean(status->status);
}

static void play_a_frame(fs_client *client, uint8_t choice)
{
    fs_client_advance(client);
    const fs_mirror_entity *entity;
    for (size_t i = 0; (entity = fs_client_entity_at(client, i)); i++)
        look_at_entity(client, entity);
    const fs_mirror_gfx *gfx;
    for (size_t i = 0; (gfx = fs_client_gfx_at(client, i)); i++)
        fuzz_require_clean(gfx->path);
    fuzz_require_clean(fs_client_hud(client)->form);
    const char *form = fs_client_form_name(client, choice % 4);
    if (form && fs_client_can_switch(client, form))
        fs_client_switch(client, form);
    fs_client_move(client, choice * 100, 100);
}

static void receive(fs_client *client, const fuzz_step *step)
{
    fs_buffer bytes = fuzz_step_bytes(step);
    for (fs_bytes rest = fs_buffer_bytes(&bytes); rest.size > 0 && client->has_connection;) {
        fs_bytes piece = fuzz_take_copy(&rest, step->amount);
        fs_client_receive(client, piece);
        free((void *)piece.data);
    }
    fs_buffer_free(&bytes);
}

void fuzz_client(fs_bytes input)
{
    double clock_s = 1;
    fs_client_def def = fs_client_def_default();
    def.room = "r1";
    def.on_event = def.on_row = look_at_event;
    fs_client *client = fs_client_create(
        &def, (fs_transport){now_s, take_open, take_frames, take_drop, &clock_s}, false);
    fs_client_start(client);
    for (fuzz_step step; fuzz_take_step(&input, &step);) {
        if (step.kind == FUZZ_WAIT) {
            clock_s += (double)step.amount / TICK_HZ;
            play_a_frame(client, step.amount);
        } else if (step.kind == FUZZ_DROP) {
            fs_client_lose(client, "it was dropped");
            fs_client_advance(client);
        } else {
            receive(client, &step);
        }
    }
    play_a_frame(client, 0);
    fuzz_require_clean(fs_client_error_code(client));
    fuzz_require_clean(fs_client_error_message(client));
    fuzz_require_clean(fs_client_result(client));
    fs_client_destroy(client);
}
