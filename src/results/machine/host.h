/* What each platform supplies to describe.c, besides fw_describe_machine(). */
#ifndef FW_RESULTS_MACHINE_HOST_H
#define FW_RESULTS_MACHINE_HOST_H

#include <stdbool.h>
#include <time.h>

/* The running program's name, without its folder. */
const char *fw_host_program_name(void);

/* The date and time in UTC. Safe in threads, as gmtime() is not. */
bool fw_host_date(struct tm *date);

#endif
