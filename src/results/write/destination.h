/* Where a report goes, and under which name. */
#ifndef FW_RESULTS_WRITE_DESTINATION_H
#define FW_RESULTS_WRITE_DESTINATION_H

#include "base/text.h"
#include "results/record.h"

typedef enum { FW_FORMAT_TEXT, FW_FORMAT_JSON, FW_FORMAT_CSV, FW_FORMAT_TRACE } fw_report_format;

/* All zeros is text on stderr. */
typedef struct {
    const char *path;
    fw_report_format format;
    bool taken; /* by another process that was running when this one started */
} fw_destination;

/* By the ending; text unless it is known. */
fw_report_format fw_format_of_path(const char *path);

/* As against stderr, stdout ("-") or a device. */
bool fw_destination_is_file(const fw_destination *destination);

/* The launcher's rank if the process is one of several, else FW_MISSING. */
int64_t fw_rank_among_several(void);

/* "run.json" becomes "run.rank3.pid4711<part>.json"; a number that is FW_MISSING is left out, and
 * "%p" is expanded. For free(); NULL without memory. */
char *fw_destination_name(const fw_destination *destination, int64_t rank, int64_t pid,
                          const char *part);

/* The first `length` bytes of a path as a shell's pattern for what they expand to. */
void fw_shell_pattern(char *pattern, size_t size, const char *path, size_t length);

#endif
