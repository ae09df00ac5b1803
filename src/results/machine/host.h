/* What each platform supplies to describe.c, besides fw_describe_machine(). */
#ifndef FW_RESULTS_MACHINE_HOST_H
#define FW_RESULTS_MACHINE_HOST_H

/* The running program's name, without its folder. */
const char *fw_host_program_name(void);

#endif
