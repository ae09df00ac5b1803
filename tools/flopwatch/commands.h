/* The commands of the flopwatch program. argv[0] is the command's name, and the result is the exit
 * status. Bad usage and unreadable input end the process at once, through fw_refuse(). */
#ifndef FW_CLI_COMMANDS_H
#define FW_CLI_COMMANDS_H

#include "base/text.h"
#include "common/options.h"
#include "common/outputs.h"

int fw_report_command(int argc, char **argv);
int fw_plot_command(int argc, char **argv);
int fw_trace_command(int argc, char **argv);
int fw_compare_command(int argc, char **argv);
int fw_record_command(int argc, char **argv);
int fw_profile_command(int argc, char **argv);

/* Whether a path ends in this extension, in any letter case. */
bool fw_has_extension(const char *path, const char *extension);

/* Like tmpfile(). */
FILE *fw_temporary_file(void);

#endif
