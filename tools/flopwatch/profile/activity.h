/* Which row of a profile's first table a piece of code belongs to. */
#ifndef FW_CLI_PROFILE_ACTIVITY_H
#define FW_CLI_PROFILE_ACTIVITY_H

#include "results/results.h"

/* By a file's name without its folder; FW_ACTIVITY_OTHER for most. */
fw_activity fw_library_activity(const char *file);

/* For what is linked statically, or is the C library's I/O. `otherwise` for any other symbol. */
fw_activity fw_symbol_activity(const char *symbol, fw_activity otherwise);

fw_activity fw_case_activity(const fw_case *record);

#endif
