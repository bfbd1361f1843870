/* The program's commands. Each takes the words from its own name on, and returns the exit status.
 */
#ifndef FS_CLI_COMMANDS_H
#define FS_CLI_COMMANDS_H

#include "cli/options.h"

int fs_cli_demo(int argc, char **argv);
int fs_cli_serve(int argc, char **argv);
int fs_cli_run(int argc, char **argv);
int fs_cli_bots(int argc, char **argv);
int fs_cli_watch(int argc, char **argv);
int fs_cli_replay_verify(int argc, char **argv);
int fs_cli_replay_list(int argc, char **argv);
int fs_cli_replay_export(int argc, char **argv);
int fs_cli_replay_explain(int argc, char **argv);
int fs_cli_replay_prune(int argc, char **argv);
int fs_cli_replay_events(int argc, char **argv);
int fs_cli_replay_state(int argc, char **argv);
int fs_cli_replay_diff(int argc, char **argv);
int fs_cli_replay_whatif(int argc, char **argv);
int fs_cli_replay_view(int argc, char **argv);
int fs_cli_config_init(int argc, char **argv);
int fs_cli_config_schema(int argc, char **argv);
int fs_cli_config_check(int argc, char **argv);
int fs_cli_config_show(int argc, char **argv);
int fs_cli_config_import(int argc, char **argv);
int fs_cli_config_log(int argc, char **argv);
int fs_cli_config_diff(int argc, char **argv);
int fs_cli_config_export(int argc, char **argv);
int fs_cli_config_rollback(int argc, char **argv);
int fs_cli_db_backup(int argc, char **argv);
int fs_cli_model_inspect(int argc, char **argv);
int fs_cli_ticket(int argc, char **argv);
int fs_cli_reference(int argc, char **argv);
int fs_cli_version(int argc, char **argv);

#endif
