/* formshift replay explain */
#include "cli/commands.h"
#include "cli/playback.h"
#include "io/log.h"
#include "replay/explain/inquiry.h"

static int conclude(const fs_inquiry *inquiry, bool is_answered, bool is_json)
{
    const fs_replay_report *report = &inquiry->report;
    if (is_answered)
        fs_findings_print(inquiry->findings, is_json, stdout);
    fflush(stdout);
    int status = is_answered ? FS_EXIT_OK : fs_exit_with(&inquiry->error);
    if (inquiry->is_cut)
        fs_log("only the first %d findings are shown", FS_FINDINGS_MAX);
    if (report->verdict == FS_VERDICT_MATCH)
        return status;
    fs_log_verdict(inquiry->name, report);
    return FS_EXIT_WRONG;
}

int fs_cli_replay_explain(int argc, char **argv)
{
    fs_inquiry inquiry = {0};
    int32_t attack = -1;
    int32_t tick = -1;
    const char *entity = NULL;
    bool is_json = false;
    const fs_option options[] = {
        {"attack", "ID", "why this attack hit or missed each entity near it", .number = &attack,
         .max = FS_ID_MAX},
        {"entity", "E", "why a command of its failed; an id or a name", .text = &entity},
        {"tick", "N", "when, for --entity", .number = &tick, .max = FS_TICK_MAX},
        fs_option_match_database(&inquiry.database),
        fs_option_json(&is_json),
        {0},
    };
    const fs_usage usage = {
        .command = "replay explain",
        .arguments = "FILE",
        .summary = "Says why an attack hit or missed, or why a command was refused or\n"
                   "cut short, and shows the network evidence from that time. To find an attack's\n"
                   "id, use `formshift replay events FILE --type attack_started`.",
        .example = "formshift replay explain duel.fsr --attack 1",
        .options = options,
        .arguments_min = 1,
        .arguments_max = 1,
    };
    inquiry.name = fs_options_parse(&usage, argc, argv).items[0];
    if (attack >= 0 ? entity || tick >= 0 : !entity || tick < 0)
        fs_usage_fail(&usage, "expected either --attack ID, or --entity E with --tick N");
    inquiry.findings = json_array();
    bool is_answered = entity ? fs_inquire_about_entity(&inquiry, entity, tick)
                              : fs_inquire_about_attack(&inquiry, attack);
    int status = conclude(&inquiry, is_answered, is_json);
    json_decref(inquiry.findings);
    return status;
}
