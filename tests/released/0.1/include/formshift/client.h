/* The formshift client: joins a room, sends commands, reports events and mirrors the room. It keeps
 * its clocks in step with the server, predicts the player's entity, and resumes after a drop.
 *
 * Nothing here blocks, except looking up a host name in fs_client_connect, and fs_client_poll with
 * a timeout. Use each client from one thread at a time. Lengths are millimetres, and angles
 * hundredths of a degree. Text is UTF-8 with no control characters, and is never NULL.
 *
 * What the client gives by pointer is its own, and lasts until the next poll; in a callback, until
 * that returns.
 *
 * Later versions add fields to the ends of structs, so use a struct that the client gives only
 * through its pointer. A newer server may send event types, choices and error codes that are not
 * listed here, which is why they are text.
 */
#ifndef FORMSHIFT_CLIENT_H
#define FORMSHIFT_CLIENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Connecting */

typedef struct fs_client fs_client;

/* An event, or a row of a snapshot. <formshift/events.h> turns events into structs. */
typedef struct fs_client_event fs_client_event;

/* Start from fs_client_def_default. The client copies the text. */
typedef struct fs_client_def {
    size_t size;      /* Tells a later library which fields this program knows. */
    const char *host; /* 127.0.0.1 */
    int port;         /* 7777 */
    bool websocket;
    const char *websocket_path; /* For a proxy, such as "/arena/". NULL for "/". */
    const char *room;           /* Required. */
    const char *name;
    /* "player", "spectator" or "director". NULL for the ticket's, or else "player". */
    const char *role;
    const char *ticket; /* If the server has a secret. */
    const char *pack;   /* NULL for whatever the room or the server has. */
    const char *map;
    bool live;               /* If this join makes the room, it reloads when its pack changes. */
    const char *resume;      /* Another client's fs_client_resume_token, to take its entity over. */
    const char *const *omit; /* Presentation events to go without, such as "sfx". Ends with NULL. */
    bool predict;            /* true. Or else the own entity is drawn like the others. */
    bool no_resume;          /* A lost connection closes the client. */

    /* Called from fs_client_poll. Each may be NULL, and may do anything but poll or close. */
    void (*on_event)(void *user, const fs_client_event *event); /* The mirror has it already. */
    void (*on_ack)(void *user, int32_t seq); /* No command up to `seq` waits any more. */
    /* The mirror starts afresh, and the rows follow in this poll. Missed events will not come. */
    void (*on_snapshot)(void *user);
    /* Of a snapshot; or in a zone, of what comes into view, before the events of that tick. */
    void (*on_row)(void *user, const fs_client_event *row);
    void *user;
} fs_client_def;

static inline fs_client_def fs_client_def_default(void)
{
    fs_client_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.host = "127.0.0.1";
    def.port = 7777;
    def.predict = true;
    return def;
}

/* There will be no other states. */
typedef enum fs_client_state {
    FS_CLIENT_JOINING,
    FS_CLIENT_JOINED,
    FS_CLIENT_RESUMING, /* The connection was lost, and it is making another. */
    FS_CLIENT_CLOSED    /* fs_client_error_code says why. */
} fs_client_state;

/* Starts to connect and join. Never NULL: a failure shows as FS_CLIENT_CLOSED. */
fs_client *fs_client_connect(const fs_client_def *def);
/* Leaves the room and frees the client. */
void fs_client_close(fs_client *client);

/* Call it once a frame. It waits at most `timeout_ms` for the server, runs the callbacks, and moves
 * the clocks on. */
fs_client_state fs_client_poll(fs_client *client, int timeout_ms);

/* For an event loop: poll when the socket is readable, or writable while the client wants to
 * write, and at least every 50 ms. Any poll may change the socket, which is -1 if there is none. */
int fs_client_socket(const fs_client *client);
bool fs_client_wants_write(const fs_client *client);

/* Empty until it is closed. The code is the server's, or "connect_failed", "disconnected",
 * "bad_option", "bad_stream", "send_queue_full", or "ended" once there is a result. */
const char *fs_client_error_code(const fs_client *client);
const char *fs_client_error_message(const fs_client *client);
/* What the director gave `end_match`. By then the match is on the server's disk. */
const char *fs_client_result(const fs_client *client);
/* The most that the match has left, once the server says that it is stopping; or negative. */
double fs_client_drain_seconds(const fs_client *client);

/* These are 0 or empty until the client has joined. */
int32_t fs_client_entity(const fs_client *client);
int32_t fs_client_tick(const fs_client *client);         /* The last tick received whole. */
int32_t fs_client_command_tick(const fs_client *client); /* What a command sent now is for. */
double fs_client_view_time(const fs_client *client);     /* In ticks: when others are drawn. */
int32_t fs_client_tick_hz(const fs_client *client);
int32_t fs_client_view_radius_mm(const fs_client *client); /* 0 unless the room is a zone. */
const char *fs_client_match(const fs_client *client);
const char *fs_client_resume_token(const fs_client *client);
size_t fs_client_form_count(const fs_client *client);
const char *fs_client_form_name(const fs_client *client, size_t index); /* NULL past the last. */
double fs_client_round_trip_ms(const fs_client *client);
int32_t fs_client_corrections(const fs_client *client); /* How often prediction has been wrong. */

/* Commands */

/* Each returns the command's seq, or 0 if it is not sent: an argument is out of range, the client
 * is closed, or it has too many waiting. Angles wrap. What is sent while joining or resuming
 * applies afterwards. With `def.resume`, nothing can be sent until the client has joined. */
int32_t fs_client_move(fs_client *client, int32_t dir, int32_t speed_percent);
int32_t fs_client_face(fs_client *client, int32_t facing);
int32_t fs_client_switch(fs_client *client, const char *form);
int32_t fs_client_attack(fs_client *client, int32_t facing);
int32_t fs_client_cast(fs_client *client, const char *skill, int32_t target); /* 0 for none. */
int32_t fs_client_cast_at(fs_client *client, const char *skill, int32_t x, int32_t z);

/* Set `text` for text or a choice, and otherwise `number`: 1 or 0 for a boolean. Programs make
 * arrays of these, so this struct will never grow. */
typedef struct fs_client_argument {
    const char *name;
    const char *text;
    int64_t number;
} fs_client_argument;

/* Any command of the reference, by name. `arguments` end with a NULL name, or are NULL. A director
 * names the `entity`, or gives 0 for the room; a player's is ignored. It is 0 for a mistake too. */
int32_t fs_client_send(fs_client *client, const char *command, int32_t entity,
                       const fs_client_argument *arguments);

/* Input, to be given each frame */

/* The speed is kept within 0, which stands still, and 100. It sends a `move` when either changes,
 * at most once a tick, and again after a resume or a revival. */
void fs_client_steer(fs_client *client, int32_t dir, int32_t speed_percent);
/* True only in the call in which the key goes down. `key` is any number that tells it apart. */
bool fs_client_pressed(fs_client *client, int32_t key, bool is_down);

/* For a spectator in a zone: hear of what is near an entity, or a point. Only a change is sent, and
 * it holds when the client joins again. False if an argument is out of range, or it is closed. */
bool fs_client_watch(fs_client *client, int32_t entity);
bool fs_client_watch_at(fs_client *client, int32_t x, int32_t z);

/* Events and rows */

const char *fs_client_event_type(const fs_client_event *event);
int32_t fs_client_event_tick(const fs_client_event *event);
int32_t fs_client_event_entity(const fs_client_event *event);
/* A number, or 1 or 0 for a boolean. 0 if there is no such field. */
int64_t fs_client_event_number(const fs_client_event *event, const char *field);
/* Empty if there is no such field. */
const char *fs_client_event_text(const fs_client_event *event, const char *field);

/* The mirror. Fields mean what they do in the events of the reference. */

typedef struct fs_mirror_clip {
    const char *clip;
    const char *action;
    int32_t start_tick;
    int32_t ends_tick;
    int32_t speed_percent;
    int32_t blend_ms;
    int32_t offset_ms; /* How far into the clip to draw, at its speed. It does not wrap. */
    bool looping;
    bool no_fx;
} fs_mirror_clip;

typedef struct fs_mirror_entity {
    int32_t id;
    const char *kind; /* "player", "npc" or "matter". */
    const char *row;  /* Of `npcs` or `matter`. */
    const char *name;
    const char *player;
    int32_t team;
    int32_t hp;
    int32_t max_hp;
    int32_t revive_tick; /* Of a dead player or taken matter; 0 for never, and for an NPC. */
    bool is_frozen;

    double x, y, z; /* Where to draw it in this frame. */
    int32_t facing;

    const char *form; /* The one whose attack and speed apply. */
    const char *target_form;
    const char *phase;
    int32_t phase_ends_tick; /* For idle, when the cooldown ends, or 0 once it has. */
    const char *skill;       /* The one in use, or empty. */
    const char *skill_phase;
    int32_t skill_ends_tick;
    const char *stance;

    const char *model;
    int32_t shape;
    const char *weapon;
    bool is_weapon_visible;
    int32_t flipbook_frame;
    int32_t anchor_mm;
    const fs_mirror_clip *clips[3]; /* By channel. NULL where nothing plays. */
} fs_mirror_entity;

typedef struct fs_mirror_status {
    const char *status;
    int32_t by;
    int32_t stacks;
    int32_t ends_tick;
} fs_mirror_status;

/* A `gfx` that has not had its `end`. Cues are only events. */
typedef struct fs_mirror_gfx {
    int32_t instance;
    int32_t entity;
    const char *stage;
    const char *path;
    const char *hook;
    bool on_weapon;
    int32_t scale_percent;
    int32_t start_tick;
    int32_t ends_tick;
    int32_t attack;
    int32_t target;
    const char *flight;
    double x, y, z; /* Where to draw it in this frame. It moves with a flight or its bearer. */
} fs_mirror_gfx;

/* Each is NULL if there is none, so count `index` up from 0 until it is. */
const fs_mirror_entity *fs_client_find_entity(fs_client *client, int32_t id);
const fs_mirror_entity *fs_client_entity_at(fs_client *client, size_t index);
const fs_mirror_status *fs_client_status_at(fs_client *client, int32_t entity, size_t index);
const fs_mirror_gfx *fs_client_gfx_at(fs_client *client, size_t index);

/* The HUD: the player's entity as a command sent now would find it */

typedef struct fs_hud {
    bool is_predicted; /* Or else this is what the last events say. */
    const char *form;
    const char *target_form;
    const char *buffered_form;
    const char *phase;
    int32_t energy;
    int32_t max_energy;
    int32_t phase_left_ticks; /* This and the next are 0 in idle. */
    int32_t phase_whole_ticks;
    int32_t cooldown_left_ticks; /* 0 but in idle, where the cooldown runs. */
    int32_t cooldown_whole_ticks;
    int32_t switch_wait_ticks;  /* Until the next switch may start: phases and cooldown. */
    int32_t switch_whole_ticks; /* From the start of one switch to the next. */
    int32_t attack_wait_ticks;
} fs_hud;

/* Never NULL. Without an entity, it is all 0 or empty. */
const fs_hud *fs_client_hud(fs_client *client);
/* The `result` that a switch sent now would get; or "dead", also for a client with no entity. */
const char *fs_client_check_switch(fs_client *client, const char *form);
/* Whether that is "success". */
bool fs_client_can_switch(fs_client *client, const char *form);

#ifdef __cplusplus
}
#endif

#endif
