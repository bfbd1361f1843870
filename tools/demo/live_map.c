/* Draws a fight in a terminal, over its own last frame. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "demo/show.h"

enum {
    COLUMNS = 37,
    ROWS = 15,
    BAR_CELLS = 10,
    WIDTH = 80,
    HEIGHT = 1 + ROWS + 2 + FS_SHOW_FEED_LINES,
    FRAMES_PER_INVITATION = 100
};

bool fs_show_fits(FILE *out)
{
    struct winsize size;
    const char *terminal = getenv("TERM");
    return terminal && strcmp(terminal, "dumb") != 0 &&
           ioctl(fileno(out), TIOCGWINSZ, &size) == 0 && size.ws_col >= WIDTH &&
           size.ws_row > HEIGHT;
}

static int cell_along(int64_t value, int64_t low, int64_t high, int cells)
{
    int64_t cell = (value - low) * cells / (high - low + 1);
    return cell < 0 ? 0 : cell >= cells ? cells - 1 : (int)cell;
}

static int column_of(const fs_map *map, int32_t x)
{
    return cell_along(x, map->bounds.min_x, map->bounds.max_x, COLUMNS);
}

static int row_of(const fs_map *map, int32_t z)
{
    return ROWS - 1 - cell_along(z, map->bounds.min_z, map->bounds.max_z, ROWS);
}

static bool any_covers(const fs_map *map, const fs_box *boxes, size_t count, int row, int column)
{
    for (size_t i = 0; i < count; i++)
        if (column >= column_of(map, boxes[i].min_x) && column <= column_of(map, boxes[i].max_x) &&
            row >= row_of(map, boxes[i].max_z) && row <= row_of(map, boxes[i].min_z))
            return true;
    return false;
}

/* In its form's colour, dim if it is dead, and inverted while it switches. */
static void set_style(const fs_show *show, const fs_member *member)
{
    const fs_form *form = fs_rules_form(show->rules, fs_text_of(member->told.form));
    if (member->told.hp == 0 || member->kind == FS_KIND_NPC) {
        fputs("\033[2m", show->out);
    } else if (member->kind == FS_KIND_PLAYER && form && form->color.size == strlen("#rrggbb") &&
               !getenv("NO_COLOR")) {
        unsigned long rgb = strtoul(form->color.bytes + 1, NULL, 16);
        /* The nearest of the 6 x 6 x 6 cube, which more terminals have than true colour. */
        fprintf(show->out, "\033[1;38;5;%lum",
                16 + (rgb >> 16 & 255) / 43 * 36 + (rgb >> 8 & 255) / 43 * 6 + (rgb & 255) / 43);
    }
    if (strcmp(member->told.phase, "idle") != 0)
        fputs("\033[7m", show->out);
}

/* The end of a bot's name. Anyone else who joins is an @. */
static int digit_of(const fs_member *member)
{
    size_t length = strlen(member->told.name);
    return length > 0 && isdigit((unsigned char)member->told.name[length - 1])
               ? member->told.name[length - 1]
               : '@';
}

static int glyph_of(const fs_member *member)
{
    if (member->kind == FS_KIND_PLAYER)
        return member->told.hp > 0 ? digit_of(member) : 'x';
    return member->kind == FS_KIND_NPC ? '*' : '+';
}

/* A living player shows above anything else, and NPCs and matter only while they are there. */
static int prominence_of(const fs_member *member)
{
    if (!member)
        return 0;
    return member->kind == FS_KIND_PLAYER ? (member->told.hp > 0 ? 3 : 1)
                                          : (member->told.hp > 0 ? 2 : 0);
}

static void draw_cell(const fs_show *show, int32_t tick, int row, int column)
{
    const fs_map *map = show->map;
    const fs_member *shown = NULL;
    for (size_t i = 0; i < show->mirror.count; i++) {
        const fs_member *member = &show->mirror.members[i];
        fs_point at = fs_course_at(&member->course, tick, show->tick_hz);
        if (row_of(map, at.z) == row && column_of(map, at.x) == column &&
            prominence_of(member) > prominence_of(shown))
            shown = member;
    }
    if (shown) {
        set_style(show, shown);
        fprintf(show->out, "%c\033[0m", glyph_of(shown));
    } else if (any_covers(map, map->walls.items, map->walls.count, row, column)) {
        fputc('#', show->out);
    } else {
        fputc(any_covers(map, map->grates.items, map->grates.count, row, column) ? ':' : ' ',
              show->out);
    }
}

static void draw_member(const fs_show *show, const fs_member *member)
{
    int filled = member->told.max_hp > 0
                     ? (int)(((int64_t)member->told.hp * BAR_CELLS + member->told.max_hp - 1) /
                             member->told.max_hp)
                     : 0;
    fprintf(show->out, "  %c %-7.7s ", digit_of(member), member->told.name);
    set_style(show, member);
    fprintf(show->out, "%-6.6s\033[0m [%-*.*s] ", member->told.form, BAR_CELLS, filled,
            "==========");
    if (member->told.hp == 0)
        fputs("dead", show->out);
    else if (strcmp(member->told.phase, "idle") != 0)
        fprintf(show->out, "%.9s", member->told.phase);
}

static void draw_next_player(const fs_show *show, size_t *index)
{
    while (*index < show->mirror.count && show->mirror.members[*index].kind != FS_KIND_PLAYER)
        ++*index;
    if (*index < show->mirror.count)
        draw_member(show, &show->mirror.members[(*index)++]);
}

static void draw_border(const fs_show *show)
{
    fputc('+', show->out);
    for (int column = 0; column < COLUMNS; column++)
        fputc('-', show->out);
    fputc('+', show->out);
}

void fs_show_invite(const fs_show *show)
{
    if (show->url[0])
        fprintf(show->out,
                show->is_live ? "\033[1mPlay against the bots at %s\033[0m\033[K\n"
                              : "Play against the bots at %s\n",
                show->url);
}

void fs_show_draw(fs_show *show, int32_t tick)
{
    static const char end_of_line[] = "\033[K\n";
    FILE *out = show->out;
    if (show->is_live) {
        if (show->frame_count > 0)
            fprintf(out, "\r\033[%dA", HEIGHT);
        /* Seldom, because writing over text may undo its selection. A log line displaces it. */
        if (show->url[0] && show->frame_count % FRAMES_PER_INVITATION == 0)
            fs_show_invite(show);
        else
            fputc('\n', out);
        show->frame_count++;
        draw_border(show);
        fprintf(out, "  tick %" PRId32 "; Ctrl-C ends it%s", tick, end_of_line);
        size_t listed = 0;
        for (int row = 0; row < ROWS; row++) {
            fputc('|', out);
            for (int column = 0; column < COLUMNS; column++)
                draw_cell(show, tick, row, column);
            fputc('|', out);
            if (row == ROWS - 1)
                fputs("  * NPC  + pickup  # wall  : grate", out);
            else if (row > 0)
                draw_next_player(show, &listed);
            fputs(end_of_line, out);
        }
        draw_border(show);
        fputs(end_of_line, out);
        for (size_t i = 0; i < FS_SHOW_FEED_LINES; i++)
            fprintf(out, "%.*s%s", WIDTH - 1,
                    show->feed[(show->line_count + i) % FS_SHOW_FEED_LINES], end_of_line);
    }
    fflush(out);
}
