/* The commands of the flopwatch program. argv[0] is the command's name, and the result is the exit
 * status. Bad usage and unreadable input end the process at once, through fw_refuse(). */
#ifndef FW_CLI_COMMANDS_H
#define FW_CLI_COMMANDS_H

#include "base/text.h"
#include "common/options.h"
#include "common/outputs.h"

int fw_report_command(int argc, char **argv);
int fw_plot_command(int argc, char **argv);
int fw_compare_command(int argc, char **argv);
int fw_record_command(int argc, char **argv);
int fw_profile_command(int argc, char **argv);

/* Like asprintf(), for free(). */
char *fw_new_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Appends to a text from fw_new_text(), or to NULL; `separator` goes between two parts. */
void fw_append_text(char **text, const char *separator, const char *part);

/* Whether a path ends in this extension, in any letter case. */
bool fw_has_extension(const char *path, const char *extension);

/* Like tmpfile(). */
FILE *fw_temporary_file(void);

#endif
