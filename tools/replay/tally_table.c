#include "replay/tally_table.h"

#include <math.h>

enum { LABEL_COLUMNS = 26 };

static const char *const kind_names[] = {"form", "skill", "npc", "other"};

static const struct {
    const char *key;
    const char *heading;
    double shown_unit;
    int decimals;
} measures[] = {
    [FS_DAMAGE] = {"damage", "damage", 1, 0},
    [FS_KILLS] = {"kills", "kills", 1, 0},
    [FS_INTERRUPTS] = {"interrupts", "interrupted switches", 1, 0},
    [FS_TIME_MS] = {"time_ms", "seconds alive", 1000, 2},
};

static fs_tally_row total_of(const fs_match_tally *tally)
{
    fs_tally_row total = {0};
    for (size_t kind = 0; kind < FS_SOURCE_KINDS; kind++) {
        for (size_t i = 0; i < tally->rows[kind].count; i++) {
            const fs_tally_row *row = tally->rows[kind].entries[i].value;
            for (size_t measure = 0; measure < FS_MEASURES; measure++) {
                total.amounts[0][measure] += row->amounts[0][measure];
                total.amounts[1][measure] += row->amounts[1][measure];
            }
        }
    }
    return total;
}

/* `width` is that of the label, which is on the line already. */
static void print_amounts(const fs_tally_row *row, size_t measure, int width, FILE *out)
{
    double recorded = round(row->amounts[0][measure]) / measures[measure].shown_unit;
    double what_if = round(row->amounts[1][measure]) / measures[measure].shown_unit;
    int decimals = measures[measure].decimals;
    fprintf(out, "%*s %10.*f %10.*f", width < LABEL_COLUMNS ? LABEL_COLUMNS - width : 0, "",
            decimals, recorded, decimals, what_if);
    if (what_if == recorded)
        fprintf(out, " %10s", "none");
    else
        fprintf(out, " %+10.*f", decimals, what_if - recorded);
    if (what_if != recorded && recorded > 0)
        fprintf(out, "  %+.1f%%", (what_if - recorded) * 100 / recorded);
    fputc('\n', out);
}

void fs_tally_print(const fs_match_tally *tally, FILE *out)
{
    const fs_tally_row total = total_of(tally);
    fprintf(out, "%*s %10s %10s %10s\n", LABEL_COLUMNS, "", "recorded", "what if", "change");
    for (size_t measure = 0; measure < FS_MEASURES; measure++) {
        print_amounts(&total, measure, fprintf(out, "%s", measures[measure].heading), out);
        for (size_t kind = 0; kind < FS_SOURCE_KINDS; kind++) {
            for (size_t i = 0; i < tally->rows[kind].count; i++) {
                const fs_name_entry *entry = &tally->rows[kind].entries[i];
                const fs_tally_row *row = entry->value;
                if (row->amounts[0][measure] == 0 && row->amounts[1][measure] == 0)
                    continue;
                int width = fprintf(out, "  %s %.*s", kind_names[kind], FS_TEXT_ARGS(entry->name));
                print_amounts(row, measure, width, out);
            }
        }
    }
}

static json_t *with_amounts(json_t *object, const fs_tally_row *row)
{
    for (size_t measure = 0; measure < FS_MEASURES; measure++) {
        json_int_t recorded = llround(row->amounts[0][measure]);
        json_int_t what_if = llround(row->amounts[1][measure]);
        json_object_set_new(object, measures[measure].key,
                            json_pack("{s:I, s:I, s:I}", "recorded", recorded, "what_if", what_if,
                                      "change", what_if - recorded));
    }
    return object;
}

json_t *fs_tally_json(const fs_match_tally *tally)
{
    const fs_tally_row total = total_of(tally);
    json_t *object = with_amounts(json_object(), &total);
    json_t *sources = json_array();
    for (size_t kind = 0; kind < FS_SOURCE_KINDS; kind++) {
        for (size_t i = 0; i < tally->rows[kind].count; i++) {
            const fs_name_entry *entry = &tally->rows[kind].entries[i];
            json_t *source = json_pack("{s:s, s:o}", "kind", kind_names[kind], "name",
                                       fs_json_text(entry->name));
            json_array_append_new(sources, with_amounts(source, entry->value));
        }
    }
    json_object_set_new(object, "sources", sources);
    return object;
}
