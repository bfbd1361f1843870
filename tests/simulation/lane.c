#include "lane.h"

#include <stdlib.h>

#include "census.h"
#include "plan.h"
#include "run.h"

typedef struct arrival {
    size_t end; /* In the lane's bytes. */
    uint64_t at_ns;
} arrival;

lane lane_draw(void)
{
    lane drawn = {.latency_ms = between(0, plan.latency_ms_max)};
    drawn.piece_bytes_max = PICK(9, 100, 1500, 1500, 65536, 65536);
    return drawn;
}

void lane_free(lane *self)
{
    fs_buffer_free(&self->bytes);
    free(self->arrivals);
}

static void add_arrival(lane *self, size_t end, uint64_t at_ns)
{
    self->arrivals = fs_grow(self->arrivals, &self->arrival_capacity, self->arrival_count + 1,
                             sizeof *self->arrivals);
    self->arrivals[self->arrival_count++] = (arrival){end, at_ns};
}

void lane_write(lane *self, fs_bytes bytes)
{
    if (self->is_shut || bytes.size == 0)
        return;
    if (lane_unread_bytes(self) == 0)
        self->bytes.size = self->read_bytes = self->arrival_count = self->arrived_count = 0;
    uint64_t at_ns = run.now_ns + ms_between(self->latency_ms / 2, self->latency_ms);
    if (chance(8)) {
        census_note(SAW_SPLIT);
        add_arrival(self, self->bytes.size + roll(bytes.size), at_ns);
        at_ns += ms_between(0, 40);
    }
    fs_buffer_append(&self->bytes, bytes.data, bytes.size);
    add_arrival(self, self->bytes.size, at_ns);
}

fs_bytes lane_read(lane *self)
{
    if (run.now_ns < self->stalled_until_ns)
        return (fs_bytes){0};
    size_t before = self->arrived_count;
    while (self->arrived_count < self->arrival_count &&
           self->arrivals[self->arrived_count].at_ns <= run.now_ns)
        self->arrived_count++;
    if (self->arrived_count > before + 1)
        census_note(SAW_MERGE);
    size_t end = self->arrived_count > 0 ? self->arrivals[self->arrived_count - 1].end : 0;
    size_t size = (end < self->bytes.size ? end : self->bytes.size) - self->read_bytes;
    if (size == 0)
        return (fs_bytes){0};
    size_t limit = (size_t)between(1, self->piece_bytes_max);
    fs_bytes piece = {self->bytes.data + self->read_bytes, size < limit ? size : limit};
    self->read_bytes += piece.size;
    return piece;
}

size_t lane_unread_bytes(const lane *self)
{
    return self->bytes.size - self->read_bytes;
}

void lane_shut(lane *self, size_t kept_bytes)
{
    self->is_shut = true;
    if (kept_bytes < lane_unread_bytes(self))
        self->bytes.size = self->read_bytes + kept_bytes;
}

bool lane_is_at_end(const lane *self)
{
    return self->is_shut && lane_unread_bytes(self) == 0 && run.now_ns >= self->stalled_until_ns;
}
