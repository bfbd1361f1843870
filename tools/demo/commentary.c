/* Puts the events of a fight into words. */
#include <inttypes.h>
#include <unistd.h>

#include "demo/show.h"

enum { LINES_PER_INVITATION = 10 };

static const fs_member *member_of(const fs_show *show, int64_t id)
{
    static const fs_member stranger = {.told = {.name = "someone", .form = ""}};
    const fs_member *member = fs_mirror_find(&show->mirror, id);
    return member ? member : &stranger;
}

/* Leaves `words` empty for an event that needs none. */
static void describe(fs_show *show, const fs_client_event *event, fs_error *words)
{
    const char *name = member_of(show, event->entity)->told.name;
    const fs_member *by = member_of(show, fs_client_event_number(event, "by"));
    if (strcmp(event->type, "hit") == 0) {
        show->hits++;
        /* A swarm's bites and a wound's bleeding would drown out everything else. */
        if (by->kind == FS_KIND_PLAYER &&
            !(fs_client_event_number(event, "modifiers") & FS_HIT_PERIODIC))
            fs_error_set(words, "%s (%s) hits %s for %" PRId64 ", leaving %" PRId64 " hp",
                         by->told.name, by->told.form, name,
                         fs_client_event_number(event, "damage"),
                         fs_client_event_number(event, "hp"));
    } else if (strcmp(event->type, "missed") == 0) {
        fs_error_set(words, "%s misses %s: %s", by->told.name, name,
                     fs_client_event_text(event, "reason"));
    } else if (strcmp(event->type, "attack_started") == 0 &&
               fs_client_event_text(event, "skill")[0]) {
        show->skills++;
        fs_error_set(words, "%s uses %s", name, fs_client_event_text(event, "skill"));
    } else if (strcmp(event->type, "rules_changed") == 0) {
        fs_error_set(words, "the rules change to %.12s", fs_client_event_text(event, "revision"));
    } else if (strcmp(event->type, "picked_up") == 0) {
        fs_error_set(words, "%s picks up %s", by->told.name, name);
    } else if (strcmp(event->type, "died") == 0) {
        show->kills++;
        fs_error_set(words, "%s kills %s", by->told.name, name);
    } else if (strcmp(event->type, "revived") == 0 &&
               member_of(show, event->entity)->kind == FS_KIND_PLAYER) {
        fs_error_set(words, "%s revives", name);
    } else if (strcmp(event->type, "switch_interrupted") == 0) {
        fs_error_set(words, "%s is interrupted on the way to %s", name,
                     fs_client_event_text(event, "form"));
    } else if (strcmp(event->type, "form_changed") == 0 &&
               member_of(show, event->entity)->told.hp > 0) {
        show->switches++;
        fs_error_set(words, "%s becomes %s", name, fs_client_event_text(event, "to"));
    }
}

void fs_show_observe(void *context, const fs_client_event *event)
{
    fs_show *show = context;
    fs_error words = {{0}};
    fs_mirror_update(&show->mirror, event);
    describe(show, event, &words);
    if (words.message[0] == '\0')
        return;
    char *line = show->feed[show->line_count++ % FS_SHOW_FEED_LINES];
    snprintf(line, FS_SHOW_LINE_BYTES, "%6.2f s  %.200s", (double)event->tick / show->tick_hz,
             words.message);
    if (show->is_live)
        return;
    fprintf(show->out, "%s\n", line);
    /* So that it stays in sight on a terminal too small for the map. */
    if (show->line_count % LINES_PER_INVITATION == 0 && isatty(fileno(show->out)))
        fs_show_invite(show);
}
