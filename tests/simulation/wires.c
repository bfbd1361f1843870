#include "wires.h"

#include <stdlib.h>

#include "census.h"
#include "plan.h"
#include "run.h"

#define LINGER_NS (500 * MS)

/* Lists: those whose server end is, or may yet be, open, the oldest first; and the rest. */
static wire *open_wires;
static wire *dropped_wires;

wire *wires_connect(int client_number)
{
    wire *self = fs_alloc(sizeof *self);
    *self = (wire){.client_number = client_number, .closed_ns = NEVER, .drop_ns = NEVER};
    self->up = lane_draw();
    self->down = lane_draw();
    self->window_bytes = (size_t)PICK(200, 4096, 65536, 1 << 20);
    wire **last = &open_wires;
    while (*last)
        last = &(*last)->next;
    return *last = self;
}

static void free_list(wire **list)
{
    while (*list) {
        wire *done = *list;
        *list = done->next;
        lane_free(&done->up);
        lane_free(&done->down);
        free(done);
    }
}

void wires_free(void)
{
    free_list(&open_wires);
    free_list(&dropped_wires);
}

static void drop_within(wire *self, uint64_t ns)
{
    if (run.now_ns + ns < self->drop_ns)
        self->drop_ns = run.now_ns + ns;
}

static void note_closing(wire *self)
{
    if (self->closed_ns == NEVER)
        self->closed_ns = run.now_ns;
}

static bool write_bytes(fs_adapter *adapter, fs_bytes bytes, bool is_lasting)
{
    (void)is_lasting;
    wire *self = (wire *)adapter;
    run_trace(bytes);
    lane_write(&self->down, bytes);
    if (lane_unread_bytes(&self->down) > self->window_bytes) {
        census_note(SAW_CONGESTION);
        self->is_congested = true;
    }
    return !self->is_congested;
}

static void end_writing(fs_adapter *adapter)
{
    wire *self = (wire *)adapter;
    lane_shut(&self->down, SIZE_MAX);
    drop_within(self, LINGER_NS);
}

static void ignore_warning(fs_adapter *adapter, const char *refusal)
{
    (void)adapter;
    (void)refusal;
}

static bool send_frames(void *peer, fs_bytes frames)
{
    wire *self = peer;
    REQUIRE(self->closed_ns == NEVER, "client %d was sent more after its close",
            self->client_number);
    self->is_overfilled |= self->has_refused_send;
    self->has_refused_send |= !fs_adapter_send(peer, frames);
    return !self->has_refused_send;
}

static void close_peer(void *peer, const char *error_code)
{
    wire *self = peer;
    narrate("the server closes client %d %s", self->client_number, error_code);
    REQUIRE(self->closed_ns == NEVER, "client %d was closed twice", self->client_number);
    census_note_error(error_code);
    note_closing(self);
    drop_within(self, LINGER_NS);
    fs_adapter_close(&self->adapter, error_code);
}

static void move_peer(void *peer, int32_t core_index)
{
    wire *self = peer;
    REQUIRE(self->core_index == 0 && self->destination == 0, "client %d is moved twice",
            self->client_number);
    self->destination = core_index;
}

void wires_plug_in(fs_core_host *host, fs_gateway *gateway)
{
    host->send = send_frames;
    host->close = close_peer;
    host->move = move_peer;
    host->ping = fs_adapter_ping;
    gateway->host =
        (fs_adapter_host){.write = write_bytes, .end = end_writing, .warn = ignore_warning};
}

static void drop(wire *self)
{
    note_closing(self);
    if (self->life != 0)
        fs_adapter_free(&self->adapter);
    self->is_dropped = true;
    /* The kernel still delivers what it has taken. */
    self->is_troubled |= lane_unread_bytes(&self->down) > self->window_bytes;
    lane_shut(&self->down, self->window_bytes);
    lane_shut(&self->up, 0);
}

/* Each piece gets a block of its own, so that a sanitizer sees any use beyond it or after it. */
static void read_all(wire *self)
{
    for (fs_bytes piece = lane_read(&self->up); piece.size > 0; piece = lane_read(&self->up)) {
        uint8_t *copy = memcpy(fs_alloc(piece.size), piece.data, piece.size);
        fs_adapter_receive(&self->adapter, (fs_bytes){copy, piece.size});
        free(copy);
    }
}

static void leave_if_due(wire *self)
{
    if (self->destination == 0 || self->is_congested || self->adapter.is_closing ||
        self->adapter.state == FS_ADAPTER_ENDED)
        return;
    narrate("client %d sets off for core %d", self->client_number, self->destination);
    fs_core_detach(self->adapter.connection);
    self->core_index = self->destination;
    self->destination = 0;
    self->is_moving = true;
    self->arrival_ns = run.now_ns + ms_between(0, plan.move_ms_max);
}

static void arrive(wire *self, fs_gateway *gateway)
{
    self->is_moving = false;
    self->adapter.gateway = gateway;
    fs_core_attach(gateway->site.core, self->adapter.connection);
    census_note(SAW_MOVE);
}

static void serve(wire *self)
{
    REQUIRE(!self->is_overfilled || self->closed_ns != NEVER,
            "client %d was sent more while it was congested", self->client_number);
    if (self->is_congested && lane_unread_bytes(&self->down) <= self->window_bytes) {
        self->is_congested = self->has_refused_send = false;
        fs_core_drained(self->adapter.connection);
    }
    read_all(self);
    if (run.now_ns >= self->drop_ns)
        fs_adapter_give_up(&self->adapter);
    if (run.now_ns >= self->drop_ns || lane_is_at_end(&self->up))
        drop(self);
    else
        leave_if_due(self);
}

static void set_dropped_aside(void)
{
    for (wire **place = &open_wires; *place;) {
        wire *self = *place;
        if (!self->is_dropped) {
            place = &self->next;
            continue;
        }
        *place = self->next;
        self->next = dropped_wires;
        dropped_wires = self;
    }
}

void wires_serve(fs_gateway *gateway, int32_t core_index, int life)
{
    for (wire *self = open_wires; self; self = self->next) {
        if (self->core_index != core_index || (self->is_moving && run.now_ns < self->arrival_ns))
            continue;
        if (self->is_moving)
            arrive(self, gateway);
        if (self->life == 0 && life != 0) {
            self->life = life;
            fs_adapter_open(&self->adapter, gateway);
        }
        if (self->life != 0)
            serve(self);
        else
            drop(self);
    }
    set_dropped_aside();
}

void wires_refuse_all(void)
{
    for (wire *self = open_wires; self; self = self->next)
        drop(self);
    set_dropped_aside();
}

void wires_reset_all(void)
{
    for (wire *self = open_wires; self; self = self->next) {
        wire_cut(self);
        self->arrival_ns = self->drop_ns = 0;
        if (!self->is_moving)
            drop(self);
    }
    set_dropped_aside();
}

void wire_cut(wire *self)
{
    self->is_troubled = true;
    lane_shut(&self->up, roll(lane_unread_bytes(&self->up) + 1));
    lane_shut(&self->down, roll(lane_unread_bytes(&self->down) + 1));
}

void wire_go_silent(wire *self)
{
    self->is_troubled = true;
    int32_t directions = between(1, 3);
    if (directions & 1)
        self->up.stalled_until_ns = NEVER;
    if (directions & 2)
        self->down.stalled_until_ns = NEVER;
    /* The kernel gives up in the end, though the core's heartbeats may be first. */
    drop_within(self, (FS_SILENCE_S_MAX + 2) * SECONDS);
}

static void stall(lane *direction, uint64_t for_ns)
{
    if (direction->stalled_until_ns < run.now_ns + for_ns)
        direction->stalled_until_ns = run.now_ns + for_ns;
}

void wire_stall(wire *self, uint64_t for_ns)
{
    self->is_troubled = true;
    int32_t directions = between(1, 3);
    if (directions & 1)
        stall(&self->up, for_ns);
    if (directions & 2)
        stall(&self->down, for_ns);
}

void wire_hang_up(wire *self)
{
    lane_shut(&self->up, SIZE_MAX);
}
