/* What a skimming bot still hears of a stream. */
#include "bots/skim.h"
#include "data/encode.h"
#include "schema/event.h"
#include "support/test.h"
#include "wire/array_frames.h"

static fs_skim skim;
static fs_session session;

/* [kind, tick, [type, entity], ...], with that event last of `count`. */
static fs_bytes frame_of(fs_array_kind kind, int32_t tick, int count, int type, int32_t entity)
{
    static fs_buffer out;
    fs_buffer_clear(&out);
    fs_encode_array(&out, 2 + (size_t)count);
    fs_encode_int(&out, kind);
    fs_encode_int(&out, tick);
    for (int i = 1; i <= count; i++) {
        fs_encode_array(&out, 2);
        fs_encode_int(&out, i == count ? type : FS_EVENT_MOVED);
        fs_encode_int(&out, entity);
    }
    return fs_buffer_bytes(&out);
}

static bool is_kept(fs_bytes frame)
{
    fs_bytes read = fs_skim_frame(&skim, &session, frame);
    return read.data == frame.data && read.size == frame.size;
}

static bool is_skipped(fs_bytes frame)
{
    return fs_skim_frame(&skim, &session, frame).size == 0;
}

/* One for each width of a number. */
static const int32_t numbers[] = {100, 200, 60000, 100000};
/* And of an array's header. */
static const int counts[] = {1, 20};

TEST(of_shared_events_it_keeps_only_frames_with_its_own_change_of_form)
{
    for (size_t i = 0; i < FS_COUNT(numbers) * FS_COUNT(counts) * 2; i++) {
        int32_t self = numbers[i / 4];
        int count = counts[i / 2 % 2];
        fs_array_kind kind = i % 2 ? FS_ARRAY_EVENTS : FS_ARRAY_EVENTS_LAST;
        fs_skim_free(&skim);
        session = (fs_session){.state = FS_CLIENT_JOINED, .entity = self};
        ck_assert(is_kept(frame_of(kind, 1, count, FS_EVENT_FORM_CHANGED, self)));
        ck_assert(is_skipped(frame_of(kind, 1, count, FS_EVENT_FORM_CHANGED, self + 1)));
        ck_assert(is_skipped(frame_of(kind, 1, count, FS_EVENT_MOVED, self)));
    }
}

TEST(a_tick_still_ends_when_private_items_or_a_kept_frame_wait_for_that)
{
    for (size_t i = 0; i < FS_COUNT(numbers) * FS_COUNT(counts) * 2; i++) {
        int32_t tick = numbers[i / 4];
        session = (fs_session){.state = FS_CLIENT_JOINED, .entity = 1};
        fs_encode_int(i % 2 ? &session.private_items : &session.early_events, 1);
        fs_bytes read = fs_skim_frame(
            &skim, &session,
            frame_of(FS_ARRAY_EVENTS_LAST, tick, counts[i / 2 % 2], FS_EVENT_MOVED, 2));
        fs_bytes bare = frame_of(FS_ARRAY_EVENTS_LAST, tick, 0, 0, 0);
        ck_assert_uint_eq(read.size, bare.size);
        ck_assert_mem_eq(read.data, bare.data, bare.size);
        fs_session_free(&session);
    }
}

TEST(it_keeps_the_snapshot_and_private_frames_but_not_rows_that_come_into_view)
{
    session = (fs_session){.state = FS_CLIENT_JOINING, .entity = 1};
    ck_assert(is_kept(frame_of(FS_ARRAY_SNAPSHOT, 1, 1, 0, 2)));
    session.state = FS_CLIENT_JOINED;
    ck_assert(is_skipped(frame_of(FS_ARRAY_SNAPSHOT, 1, 1, 0, 2)));
    ck_assert(is_kept(frame_of(FS_ARRAY_PRIVATE, 1, 1, 0, 2)));
    ck_assert(is_kept(frame_of(FS_ARRAY_STRINGS, 1, 1, 0, 2)));
}

TEST(a_frame_cut_short_is_left_for_the_session_to_refuse)
{
    session = (fs_session){.state = FS_CLIENT_JOINED, .entity = 1};
    fs_bytes frame = frame_of(FS_ARRAY_EVENTS_LAST, 100000, 0, 0, 0);
    while (frame.size-- > 0)
        ck_assert(is_kept(frame));
}
