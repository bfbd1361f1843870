/* What a game may ask of its client: the welcome, the clocks, and how it ended. */
#include "client/core.h"

const char *fs_client_result(const fs_client *client)
{
    return client->session.result.text;
}

double fs_client_drain_seconds(const fs_client *client)
{
    if (!client->is_draining)
        return -1;
    double left_s = client->drained_s - client->transport.now_s(client->transport.context);
    return left_s > 0 ? left_s : 0;
}

int32_t fs_client_entity(const fs_client *client)
{
    return client->session.entity;
}

int32_t fs_client_tick(const fs_client *client)
{
    return client->session.tick;
}

int32_t fs_client_command_tick(const fs_client *client)
{
    return client->clocks.command_tick;
}

double fs_client_view_time(const fs_client *client)
{
    return client->view_ticks;
}

int32_t fs_client_tick_hz(const fs_client *client)
{
    return client->session.tick_hz;
}

int32_t fs_client_view_radius_mm(const fs_client *client)
{
    return client->session.welcome.view_radius_mm;
}

const char *fs_client_match(const fs_client *client)
{
    return client->session.match.text;
}

const char *fs_client_resume_token(const fs_client *client)
{
    return client->session.resume_token.text;
}

size_t fs_client_form_count(const fs_client *client)
{
    return client->session.form_count;
}

const char *fs_client_form_name(const fs_client *client, size_t index)
{
    return index < client->session.form_count ? client->session.forms[index].text : NULL;
}

double fs_client_round_trip_ms(const fs_client *client)
{
    return client->clocks.round_trip_s * 1000;
}

int32_t fs_client_corrections(const fs_client *client)
{
    return client->past_corrections +
           (client->predictor ? fs_predictor_number(client->predictor, FS_PREDICTED_CORRECTIONS)
                              : 0);
}

uint64_t fs_client_frames_received(const fs_client *client)
{
    return client->session.frames_received;
}

uint64_t fs_client_bytes_received(const fs_client *client)
{
    return client->session.bytes_received;
}

const char *fs_client_error_code(const fs_client *client)
{
    return client->session.error_code.text;
}

const char *fs_client_error_message(const fs_client *client)
{
    return client->session.error.message;
}
