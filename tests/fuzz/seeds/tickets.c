#include "core/ticket.h"
#include "fuzz/seeds/seeds.h"
#include "support/jwt.h"

#define HEADER "{'alg':'HS256','typ':'JWT'}"
#define CLAIMS "{'exp':2e9,'room':'r1'"

static const char *const claims[] = {
    CLAIMS "}",
    CLAIMS ",'role':'director','nbf':1,'iat':1.5,'live':true,'seed':'7','room_size':2}",
    CLAIMS ",'sub':'u\\u00e9','name':'ann','pack':'wuxia','map':'valley','aud':['a'],'seed':null}",
    CLAIMS ",'pack':'wuxia','loadout':{'team':1,'weapon':'sword','gender':'female','hp':50,"
           "'skills':{'dash':2,'fireball':1}}}",
    CLAIMS ",'loadout':{'modifiers':{'windup_delta_ms':-5},'unlocked':['wolf','bat']}}",
};

TEST_EACH(each_claim, i, FS_COUNT(claims))
{
    seed_save_text("tickets", jwt_with(HEADER, claims[i], JWT_SECRET));
    fs_buffer input = {0};
    fs_buffer_print(&input, HEADER FUZZ_PART_MARK "%s", claims[i]);
    for (size_t at = 0; at < input.size; at++)
        input.data[at] = input.data[at] == '\'' ? '"' : input.data[at];
    seed_save("tickets", &input);
}

TEST(vocabulary)
{
    const dictionary words = {.target = "tickets"};
    dictionary_add(words, "crit none HS512 \"a\":1, \"a\":\"b\", \\u0000 \\u001b , :");
    dictionary_add_layout(words, fs_ticket_layout());
    dictionary_add_layout(words, fs_command_layout(FS_COMMAND_SPAWN));
    dictionary_add_layout(words, fs_command_layout(FS_COMMAND_MODIFY));
    dictionary_add_rows(words);
}
