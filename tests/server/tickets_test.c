/* Who a server with a secret lets in. */
#include "core/secrets.h"
#include "core/ticket.h"
#include "support/host.h"
#include "support/jwt.h"

#define HS256 "{'alg':'HS256'}"

#define OLD_SECRET "the secret before, as long as it"

static const fs_secret_pair secrets = {
    .current = {(const uint8_t *)JWT_SECRET, sizeof JWT_SECRET - 1}};

static void start_with_secret(void)
{
    host_def()->secrets = secrets;
    host_start();
}

static json_t *welcome_of(const host_peer *peer)
{
    return only_like(peer_frames(peer), "{'op':'welcome'}");
}

TEST(a_ticket_admits_its_player_under_the_games_own_id)
{
    start_with_secret();
    host_peer *watcher =
        peer_try_join("'room':'r1','ticket':'%s'", jwt_of("'room':'r1','role':'spectator'"));
    host_peer *ann =
        peer_try_join("'room':'r1','name':'ann','ticket':'%s'", jwt_of("'room':'r1','sub':'u-17'"));
    ck_assert_int_eq(object_int(welcome_of(watcher), "entity"), 0);
    ck_assert_int_eq(object_int(welcome_of(ann), "entity"), 1);
    only_like(watcher->events, "{'type':'spawned','name':'ann','player':'u-17'}");
    host_finish();
}

TEST(with_a_secret_a_join_needs_a_ticket)
{
    start_with_secret();
    assert_peer_failed(peer_try_join("'room':'r1'"), "forbidden");
    assert_peer_failed(peer_try_join("'room':'r1','role':'spectator'"), "forbidden");
    ck_assert_uint_eq(journal_count(), 0);
    host_finish();
}

TEST(an_open_server_asks_a_ticket_of_directors_only)
{
    host_def()->is_open = true;
    start_with_secret();
    peer_join("r1", "ann");
    assert_peer_failed(peer_try_join("'room':'r1','role':'director'"), "forbidden");
    welcome_of(peer_try_join("'room':'r1','ticket':'%s'", jwt_of("'room':'r1','role':'director'")));
    host_finish();
}

TEST(a_server_with_no_secret_takes_no_ticket_not_even_one_signed_with_none)
{
    host_start();
    const char *ticket = jwt_with(HS256, "{'exp':4102444800,'room':'r1','role':'director'}", "");
    assert_peer_failed(peer_try_join("'room':'r1','ticket':'%s'", ticket), "forbidden");
    host_finish();
}

TEST(a_ticket_gives_only_its_room_and_role_and_only_a_director_may_watch_instead)
{
    start_with_secret();
    const char *ticket = jwt_of("'room':'r1'");
    assert_peer_failed(peer_try_join("'room':'r2','ticket':'%s'", ticket), "forbidden");
    assert_peer_failed(peer_try_join("'room':'r1','role':'director','ticket':'%s'", ticket),
                       "forbidden");
    assert_peer_failed(peer_try_join("'room':'r1','role':'spectator','ticket':'%s'", ticket),
                       "forbidden");
    ticket = jwt_of("'room':'r1','role':'director','sub':'ann'");
    host_peer *watcher = peer_try_join("'room':'r1','role':'spectator','ticket':'%s'", ticket);
    ck_assert_int_eq(object_int(welcome_of(watcher), "entity"), 0);
    welcome_of(peer_try_join("'room':'r1','role':'spectator','ticket':'%s'", ticket));
    assert_peer_failed(watcher, "replaced");
    host_finish();
}

TEST(the_ticket_or_a_director_chooses_the_map_and_a_player_does_not)
{
    start_with_secret();
    host_peer *player =
        peer_try_join("'room':'r1','map':'lair','ticket':'%s'", jwt_of("'room':'r1'"));
    host_peer *sent =
        peer_try_join("'room':'r2','ticket':'%s'", jwt_of("'room':'r2','map':'lair'"));
    host_peer *director = peer_try_join("'room':'r3','map':'lair','ticket':'%s'",
                                        jwt_of("'room':'r3','role':'director'"));
    ck_assert_str_eq(object_text(welcome_of(player), "map"), "arena");
    ck_assert_str_eq(object_text(welcome_of(sent), "map"), "lair");
    ck_assert_str_eq(object_text(welcome_of(director), "map"), "lair");
    host_finish();
}

static const struct {
    const char *header;
    const char *claims;
    const char *secret;
    const char *complaint;
} bad_tickets[] = {
    {HS256, "{'exp':2000,'room':'r1'}", "another secret, just as long as it", "not signed with"},
    {"{'alg':'none'}", "{'exp':2000,'room':'r1'}", JWT_SECRET, "HS256"},
    {"{'alg':'HS512'}", "{'exp':2000,'room':'r1'}", JWT_SECRET, "HS256"},
    {"{'alg':'HS256','crit':['x']}", "{'exp':2000,'room':'r1'}", JWT_SECRET, "crit"},
    {"[]", "{'exp':2000,'room':'r1'}", JWT_SECRET, "HS256"},
    {HS256, "{'exp':1000,'room':'r1'}", JWT_SECRET, "expired"},
    {HS256, "{'exp':2000,'nbf':1061,'room':'r1'}", JWT_SECRET, "not valid yet"},
    {HS256, "{'room':'r1'}", JWT_SECRET, "`exp`"},
    {HS256, "{'exp':'2000','room':'r1'}", JWT_SECRET, "`exp`"},
    {HS256, "{'exp':2000}", JWT_SECRET, "room: expected text"},
    {HS256, "{'exp':2000,'room':'r1','room':'r2'}", JWT_SECRET, "JSON object"},
    {HS256, "{'exp':2000,'room':'r1','role':'king'}", JWT_SECRET, "role: expected one of"},
    {HS256, "{'exp':2000,'room':'r1'}", "", "not signed with"},
    {HS256, "{'exp':1790000000000,'room':'r1'}", JWT_SECRET, "not milliseconds"},
    {HS256, "{'exp':2000,'room':'r1','sub':1.5}", JWT_SECRET, "sub: expected text"},
    {HS256, "{'exp':2000,'room':'r1','sub':18446744073709551615}", JWT_SECRET,
     "sub: expected text"},
    {HS256, "{'exp':2000,'room':'r1','sub':'a\\u0000b'}", JWT_SECRET, "sub: expected valid"},
    {HS256, "{'exp':2000,'room':'r1','live':2}", JWT_SECRET, "live: expected true or false"},
    {HS256, "{'exp':2000,'room':'r1','seed':7}", JWT_SECRET, "seed: expected the digits"},
    {HS256, "{'exp':2000,'room':'r1','seed':''}", JWT_SECRET, "seed: expected the digits"},
    {HS256, "{'exp':2000,'room':'r1','seed':'18446744073709551616'}", JWT_SECRET, "seed: expected"},
    {HS256, "{'exp':2000,'room':'r1','room_size':0}", JWT_SECRET, "room_size: expected a whole"},
    {HS256, "{'exp':2000,'room':'r1','team':1}", JWT_SECRET, "team: expected it inside `loadout`"},
    {HS256, "{'exp':2000,'room':'r\\u001b'}", JWT_SECRET, "control"},
};

TEST_EACH(a_bad_ticket_is_refused_with_its_cause, index, FS_COUNT(bad_tickets))
{
    const char *text =
        jwt_with(bad_tickets[index].header, bad_tickets[index].claims, bad_tickets[index].secret);
    fs_ticket ticket;
    fs_error error;
    ck_assert(!fs_ticket_verify(fs_text_of(text), &secrets, 1000, &ticket, &error));
    assert_contains(error.message, bad_tickets[index].complaint);
}

TEST(no_cut_or_changed_character_leaves_a_ticket_valid)
{
    char text[512];
    snprintf(text, sizeof text, "%s",
             jwt_with(HS256, "{'exp':1000.5,'nbf':1000,'room':'r1'}", JWT_SECRET));
    fs_ticket ticket;
    fs_error error;
    ck_assert_msg(fs_ticket_verify(fs_text_of(text), &secrets, 1000, &ticket, &error), "%s",
                  error.message);
    for (size_t i = 0; text[i]; i++) {
        ck_assert(!fs_ticket_verify((fs_text){text, i}, &secrets, 1000, &ticket, &error));
        text[i] ^= 2;
        ck_assert(!fs_ticket_verify(fs_text_of(text), &secrets, 1000, &ticket, &error));
        text[i] ^= 2;
    }
}

TEST(what_we_sign_is_the_jwt_that_anyone_would_make)
{
    fs_ticket ticket = {.room = fs_label_of(fs_text_of("大厅?>")),
                        .role = FS_ROLE_DIRECTOR,
                        .live = FS_ABSENT,
                        .expires_s = 2000};
    fs_buffer text = {0};
    fs_ticket_sign(&ticket, secrets.current, &text);
    ck_assert_str_eq((const char *)text.data,
                     jwt_with("{'alg':'HS256','typ':'JWT'}",
                              "{'exp':2000,'room':'大厅?>','role':'director'}", JWT_SECRET));
    fs_buffer_free(&text);
}

TEST(a_bad_ticket_ends_the_connection_and_is_not_quoted)
{
    start_with_secret();
    host_peer *peer = peer_try_join("'room':'r1','ticket':'keep-this-out-of-logs'");
    assert_peer_failed(peer, "bad_ticket");
    ck_assert_ptr_null(strstr(peer->session.error.message, "keep-this"));
    host_finish();
}

TEST(what_libraries_add_or_write_their_own_way_is_taken)
{
    const char *text = jwt_with("{'typ':'JWT','kid':'2','alg':'HS256'}",
                                "{'exp':1000.5,'nbf':1060,'iat':5000,'aud':['game'],'iss':'x',"
                                "'room':12,'sub':76561198000000001,'room_size':4.0,'map':null}",
                                JWT_SECRET);
    fs_ticket ticket;
    fs_error error;
    ck_assert_msg(fs_ticket_verify(fs_text_of(text), &secrets, 1000, &ticket, &error), "%s",
                  error.message);
    ck_assert_str_eq(ticket.room.text, "12");
    ck_assert_str_eq(ticket.player.text, "76561198000000001");
    ck_assert_int_eq(ticket.room_size, 4);
    text = jwt_of("'room':'r1','guild':18446744073709551615,'note':'\\u0000'");
    ck_assert(fs_ticket_verify(fs_text_of(text), &secrets, 1000, &ticket, &error));
}

TEST(during_a_rotation_either_secret_signs)
{
    static const char claims[] = "{'exp':4102444800,'room':'r1'}";
    host_def()->secrets = secrets;
    host_def()->secrets.previous = (fs_bytes){(const uint8_t *)OLD_SECRET, strlen(OLD_SECRET)};
    host_start();
    welcome_of(peer_try_join("'room':'r1','ticket':'%s'", jwt_with(HS256, claims, JWT_SECRET)));
    welcome_of(peer_try_join("'room':'r1','ticket':'%s'", jwt_with(HS256, claims, OLD_SECRET)));
    assert_peer_failed(
        peer_try_join("'room':'r1','ticket':'%s'", jwt_with(HS256, claims, OLD_SECRET "!")),
        "bad_ticket");
    host_finish();
}

TEST(a_pair_has_its_whole_secrets_and_nothing_else)
{
    fs_secret_pair pair = secrets;
    ck_assert(fs_secret_pair_has(&pair, fs_text_of(JWT_SECRET)));
    ck_assert(!fs_secret_pair_has(&pair, fs_text_of(JWT_SECRET "0")));
    ck_assert(!fs_secret_pair_has(&pair, (fs_text){JWT_SECRET, strlen(JWT_SECRET) - 1}));
    ck_assert(!fs_secret_pair_has(&pair, fs_text_of(OLD_SECRET)));
    ck_assert(!fs_secret_pair_has(&pair, fs_text_of("")));
    ck_assert(!fs_secret_pair_has(&(fs_secret_pair){0}, fs_text_of(NULL)));
    pair.previous = (fs_bytes){(const uint8_t *)OLD_SECRET, strlen(OLD_SECRET)};
    ck_assert(fs_secret_pair_has(&pair, fs_text_of(OLD_SECRET)));
}
