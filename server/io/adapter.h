/* Between a socket's bytes and the core's frames, with no I/O. The first bytes say whether the
 * client speaks TCP frames or HTTP, which may turn into WebSocket. */
#ifndef FS_IO_ADAPTER_H
#define FS_IO_ADAPTER_H

#include "io/routes.h"
#include "websocket/framing.h"

typedef struct fs_adapter fs_adapter;

/* None of these may call back into the adapter. */
typedef struct fs_adapter_host {
    /* Takes all the bytes, and may keep those that are `lasting` rather than copy them. False if it
     * had to queue some. */
    bool (*write)(fs_adapter *adapter, fs_bytes bytes, bool is_lasting);
    /* Nothing more will be written. */
    void (*end)(fs_adapter *adapter);
    /* A browser does not show its page why a handshake failed, so the operator is told. */
    void (*warn)(fs_adapter *adapter, const char *refusal);
} fs_adapter_host;

/* What the adapters of one core share. Zero the scratch. */
typedef struct fs_gateway {
    fs_adapter_host host;
    fs_site site;
    fs_buffer outgoing;
} fs_gateway;

typedef enum fs_adapter_state {
    FS_ADAPTER_UNKNOWN,
    FS_ADAPTER_TCP,
    FS_ADAPTER_HTTP,
    FS_ADAPTER_WEBSOCKET,
    FS_ADAPTER_ENDED,
} fs_adapter_state;

struct fs_adapter {
    fs_gateway *gateway;
    fs_connection *connection;
    fs_adapter_state state;
    bool is_closing; /* The core has asked for that. */
    bool has_ping;
    uint32_t ping_id;
    int fault_close_code;
    const char *error_code;     /* What the core closed with. */
    struct fs_opening *opening; /* Only until the protocol is settled. */
    fs_websocket_reader reader;
};

/* Connects to the core, as the peer that its host is given. */
void fs_adapter_open(fs_adapter *adapter, fs_gateway *gateway);
void fs_adapter_receive(fs_adapter *adapter, fs_bytes bytes);
/* Disconnects from the core. */
void fs_adapter_free(fs_adapter *adapter);
void fs_gateway_free(fs_gateway *gateway);

/* For fs_core_host. */
bool fs_adapter_send(void *adapter, fs_bytes frames);
void fs_adapter_ping(void *adapter, uint32_t id);

/* When the core closes. It may then wait for the client: for a WebSocket close, or to learn how to
 * say that the server is full. The second ends that wait. */
void fs_adapter_close(fs_adapter *adapter, const char *error_code);
void fs_adapter_give_up(fs_adapter *adapter);

#endif
