#include "core/seat.h"

static bool hold(fs_seat *seat, const fs_command *command, int32_t tick, fs_answer answer,
                 size_t bytes_max)
{
    fs_buffer *waiting = &seat->waiting;
    size_t start = waiting->size;
    fs_buffer_extend(waiting, sizeof(fs_waiting));
    if (answer == FS_ACCEPTED)
        fs_command_encode(waiting, command);
    /* Those past the rate do not count: the limit on floods bounds them. */
    seat->limited_count += answer == FS_REFUSED_RATE_LIMITED;
    if (waiting->size - seat->limited_count * sizeof(fs_waiting) > bytes_max &&
        answer != FS_REFUSED_RATE_LIMITED) {
        waiting->size = start;
        return false;
    }
    fs_waiting head = {.tick = tick,
                       .seq = command->seq,
                       .size = (uint16_t)(waiting->size - start - sizeof head),
                       .kind = (uint8_t)command->kind,
                       .refusal = (uint8_t)answer};
    memcpy(waiting->data + start, &head, sizeof head);
    seat->last_due_tick = tick;
    if (command->seq > 0)
        seat->received_seq = command->seq;
    return true;
}

bool fs_seat_hold(fs_seat *seat, const fs_command *command, int32_t tick, fs_answer answer)
{
    return hold(seat, command, tick, answer,
                seat->role == FS_ROLE_DIRECTOR ? FS_DIRECTOR_WAITING_BYTES_MAX
                                               : FS_WAITING_BYTES_MAX);
}

void fs_seat_hold_own(fs_seat *seat, const fs_command *command)
{
    /* If even this is full, its last commands are ours already. */
    enum { RESERVE_BYTES = 64 };
    hold(seat, command, seat->last_due_tick, FS_ACCEPTED, FS_WAITING_BYTES_MAX + RESERVE_BYTES);
}

void fs_seat_release(fs_seat *seat, fs_match *match)
{
    int32_t tick = fs_match_world(match)->counters.tick;
    size_t done = 0;
    while (done < seat->waiting.size) {
        fs_waiting head;
        memcpy(&head, seat->waiting.data + done, sizeof head);
        if (head.tick > tick)
            break;
        if (head.size == 0)
            fs_buffer_append(&seat->refusals, &head, sizeof head);
        else
            fs_match_queue_encoded(match,
                                   (fs_bytes){seat->waiting.data + done + sizeof head, head.size});
        seat->limited_count -= head.size == 0 && head.refusal == FS_REFUSED_RATE_LIMITED;
        done += sizeof head + head.size;
        seat->owes_state = true;
        if (head.seq > 0) {
            seat->applied_seq = head.seq;
            seat->owes_ack = true;
        }
    }
    if (done > 0)
        fs_buffer_drop_front(&seat->waiting, done);
}
