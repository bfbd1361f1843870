/* Steps of several clients of one server. All that it sends them must be sound to the C client. */
#include "client/session.h"
#include "data/encode.h"
#include "fuzz/fuzz.h"
#include "fuzz/server.h"
#include "fuzz/steps.h"

/* Long enough for a client to be found silent. */
enum { TICKS_MAX = (FS_SILENCE_S_MAX + 5) * FS_CORE_TICK_HZ_MIN, STEPS_MAX = 200 };

/* Gives its resume token, which may be empty. */
static fs_label check_stream(const fuzz_peer *peer)
{
    fs_bytes stream = fs_buffer_bytes(&peer->received);
    if (fs_bytes_start_with(stream, "HTTP"))
        return (fs_label){0};
    fs_session session = {0};
    fs_session_receive(&session, stream);
    fuzz_require(strcmp(session.error_code.text, "bad_stream") != 0, "%s", session.error.message);
    fs_label token = fs_label_of(fs_text_of(session.resume_token.text));
    fs_session_free(&session);
    return token;
}

static void send_step(fuzz_server *server, fuzz_peer *peer, const fuzz_step *step)
{
    if (!peer->is_connected)
        check_stream(peer);
    fs_buffer bytes = fuzz_step_bytes(step);
    fuzz_peer_send(server, peer, fs_buffer_bytes(&bytes), step->amount);
    fs_buffer_free(&bytes);
}

/* The join must count the pair that it lacks. With an odd amount the token is the next peer's. */
static void resume(fuzz_server *server, fuzz_peer *peer, fuzz_step step)
{
    fs_label token = check_stream(&server->peers[(step.peer + step.amount % 2) % FUZZ_PEERS]);
    fs_buffer join = {0};
    fs_buffer_append(&join, step.bytes.data, step.bytes.size);
    fs_encode_string(&join, "resume");
    fs_encode_string(&join, token.text);
    step.bytes = fs_buffer_bytes(&join);
    fuzz_peer_drop(peer);
    send_step(server, peer, &step);
    fs_buffer_free(&join);
}

static void stall(fuzz_peer *peer, bool is_slow)
{
    peer->is_slow = is_slow;
    if (is_slow || !peer->is_congested || !peer->is_connected || peer->has_ended)
        return;
    peer->is_congested = false;
    fs_core_drained(peer->adapter.connection);
}

void fuzz_frames(fs_bytes input)
{
    fuzz_server server = {0};
    fuzz_server_start(&server, fuzz_server_def());
    int ticks_left = TICKS_MAX;
    fuzz_step step;
    for (int i = 0; i < STEPS_MAX && fuzz_take_step(&input, &step); i++) {
        fuzz_peer *peer = &server.peers[step.peer % FUZZ_PEERS];
        if (step.kind == FUZZ_WAIT) {
            int ticks = step.amount < ticks_left ? step.amount : ticks_left;
            fuzz_server_run(&server, ticks);
            ticks_left -= ticks;
        } else if (step.kind == FUZZ_DROP) {
            fuzz_peer_drop(peer);
        } else if (step.kind == FUZZ_RESUME) {
            resume(&server, peer, step);
        } else if (step.kind == FUZZ_STALL) {
            stall(peer, step.amount % 2);
        } else {
            send_step(&server, peer, &step);
        }
    }
    fuzz_server_run(&server, 2);
    fuzz_server_stop(&server);
    for (size_t i = 0; i < FUZZ_PEERS; i++) {
        check_stream(&server.peers[i]);
        fs_buffer_free(&server.peers[i].received);
    }
}
