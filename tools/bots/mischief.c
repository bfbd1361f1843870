#include "bots/mischief.h"

#include <sys/socket.h>

#include "base/hash.h"
#include "client/core.h"
#include "data/encode.h"

enum { BURST_COMMANDS = 200, NOISE_BYTES_MIN = 16, NOISE_BYTES_MAX = 2048, NESTING_LEVELS = 200 };

/* Its prefix promises 64 bytes. */
static const uint8_t half_frame[] = {0, 0, 0, 64, 0x81, 0xa2, 'o', 'p'};

void fs_mischief_reset_on_close(const fs_client *client)
{
    const struct linger at_once = {.l_onoff = 1};
    setsockopt(fs_client_socket(client), SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
}

void fs_mischief_shrink_window(const fs_client *client)
{
    const int least = 1;
    setsockopt(fs_client_socket(client), SOL_SOCKET, SO_RCVBUF, &least, sizeof least);
}

/* Past the client, which sends only whole frames. */
static void send_raw(const fs_client *client, fs_bytes bytes)
{
    send(fs_client_socket(client), bytes.data, bytes.size, MSG_NOSIGNAL);
}

void fs_mischief_send_half_frame(const fs_client *client)
{
    send_raw(client, (fs_bytes){half_frame, sizeof half_frame});
}

void fs_mischief_send_burst(fs_client *client)
{
    fs_buffer frames = {0};
    fs_command command = fs_command_of(FS_COMMAND_MOVE, 0);
    for (int32_t i = 0; i < BURST_COMMANDS; i++) {
        command.as.move.dir = i * (FS_ANGLE_FULL / BURST_COMMANDS);
        fs_message_write_command(&frames, &command, 0);
    }
    fs_client_write(client, fs_buffer_bytes(&frames));
    fs_buffer_free(&frames);
}

/* Its first byte is no start of a length, a WebSocket frame, a request or a map. */
static void write_noise(fs_buffer *out, uint64_t *random)
{
    size_t size = NOISE_BYTES_MIN + fs_random_below(random, NOISE_BYTES_MAX - NOISE_BYTES_MIN);
    uint8_t *bytes = fs_buffer_extend(out, size);
    bytes[0] = 0xff;
    for (size_t i = 1; i < size; i++)
        bytes[i] = (uint8_t)fs_random_next(random);
}

static void write_switch_without_form(fs_buffer *out)
{
    fs_encode_map(out, 1);
    fs_encode_string(out, "op");
    fs_encode_string(out, "switch");
}

static void write_bad_frame(fs_buffer *out, uint64_t *random)
{
    size_t start = fs_frame_begin(out);
    switch (fs_random_below(random, 4)) {
    case 0:
        write_noise(out, random);
        break;
    case 1:
        write_switch_without_form(out);
        break;
    case 2:
        for (int level = NESTING_LEVELS; level >= 0; level--)
            fs_encode_array(out, level > 0);
        break;
    default:
        fs_encode_map(out, 1);
        fs_encode_string(out, "op");
        fs_encode_string(out, "rubbish");
    }
    fs_frame_end(out, start);
}

void fs_mischief_send_rubbish(fs_client *client, uint64_t *random)
{
    fs_buffer bytes = {0};
    if (fs_random_below(random, 4) == 0) {
        write_noise(&bytes, random);
        send_raw(client, fs_buffer_bytes(&bytes));
    } else {
        write_bad_frame(&bytes, random);
        fs_client_write(client, fs_buffer_bytes(&bytes));
    }
    fs_buffer_free(&bytes);
}

void fs_mischief_write_opening(fs_buffer *out, uint64_t *random)
{
    static const char half_request[] = "GET / HTTP/1.1\r\nHost: ";
    switch (fs_random_below(random, 4)) {
    case 0:
        fs_buffer_append(out, half_frame, sizeof half_frame);
        break;
    case 1:
        fs_buffer_append(out, half_request, sizeof half_request - 1);
        break;
    case 2:
        write_noise(out, random);
        break;
    default:
        break;
    }
}
