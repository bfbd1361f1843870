#include "support/arena_match.h"

#include "pack/load.h"
#include "support/test.h"

fs_match *arena_match_begin(fs_buffer *file)
{
    fs_pack pack;
    fs_error error;
    ck_assert(fs_pack_load("arena", &pack, &error));
    fs_match *match = fs_match_begin(&(fs_match_def){
        .world = fs_world_def_default(&pack.revision->rules),
        .revision = pack.revision,
        .room = fs_text_of("room"),
        .pack = fs_text_of("arena"),
        .store = fs_match_record_append,
        .context = file,
    });
    fs_revision_destroy(pack.revision);
    return match;
}
