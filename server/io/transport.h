/* Between a socket's bytes and the core's frames, with no I/O. The first bytes say whether the
 * client speaks TCP frames or HTTP, which may turn into WebSocket. */
#ifndef FS_IO_TRANSPORT_H
#define FS_IO_TRANSPORT_H

#include "io/routes.h"
#include "websocket/framing.h"

typedef struct fs_transport fs_transport;

/* None of these may call back into the transport. */
typedef struct fs_transport_host {
    /* Takes all the bytes, and may keep those that are `lasting` rather than copy them. False if it
     * had to queue some. */
    bool (*write)(fs_transport *transport, fs_bytes bytes, bool is_lasting);
    /* Nothing more will be written. */
    void (*end)(fs_transport *transport);
    /* A browser does not show its page why a handshake failed, so the operator is told. */
    void (*warn)(fs_transport *transport, const char *refusal);
} fs_transport_host;

/* What the transports of one core share. Zero the scratch. */
typedef struct fs_gateway {
    fs_transport_host host;
    fs_site site;
    fs_buffer outgoing;
    fs_decoder decoder;
} fs_gateway;

typedef enum fs_transport_state {
    FS_TRANSPORT_UNKNOWN,
    FS_TRANSPORT_TCP,
    FS_TRANSPORT_HTTP,
    FS_TRANSPORT_WEBSOCKET,
    FS_TRANSPORT_ENDED,
} fs_transport_state;

struct fs_transport {
    fs_gateway *gateway;
    fs_connection *connection;
    fs_transport_state state;
    bool is_closing; /* The core has asked for that. */
    bool has_ping;
    uint32_t ping_id;
    int fault_close_code;
    char error_code[32];        /* Of the `error` that the core has sent, if any. */
    struct fs_opening *opening; /* Only until the protocol is settled. */
    fs_websocket_reader reader;
};

/* Connects to the core, as the peer that its host is given. */
void fs_transport_open(fs_transport *transport, fs_gateway *gateway);
void fs_transport_receive(fs_transport *transport, fs_bytes bytes);
/* Disconnects from the core. */
void fs_transport_free(fs_transport *transport);
void fs_gateway_free(fs_gateway *gateway);

/* For fs_core_host. */
bool fs_transport_send(void *transport, fs_bytes frames);
void fs_transport_ping(void *transport, uint32_t id);

/* When the core closes. It may then wait for the client: for a WebSocket close, or to learn how to
 * say that the server is full. The second ends that wait. */
void fs_transport_close(fs_transport *transport);
void fs_transport_give_up(fs_transport *transport);

#endif
