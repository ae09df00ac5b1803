/* Where and how a results file was made. */
#ifndef FW_RESULTS_MACHINE_H
#define FW_RESULTS_MACHINE_H

#include "results/record.h"

typedef struct {
    int64_t index;
    char *name;
    char *uuid;
    char *compute_capability;
    int64_t multiprocessors;
    int64_t memory_bytes;
    double max_sm_clock_mhz;
    double power_limit_watts;
} fw_gpu_record;

typedef struct {
    char *host;
    char *system; /* the kernel's name, release and architecture */
    char *cpu;
    int64_t cpu_threads; /* hardware threads that the process may use */
    int64_t memory_bytes;
    char *cuda_driver;
    char *cuda_runtime;
    FW_LIST(fw_gpu_record) gpus;
} fw_machine;

/* Unless it has one of that index. False without memory. */
bool fw_machine_add_gpu(fw_machine *machine, int64_t index, const char *name);

/* Merging and comparing them takes time that grows with the square of their number. */
#define FW_MOST_SETTINGS 1000

/* An option or environment variable that bears on the numbers. */
typedef struct {
    char *name;
    char *value;
} fw_setting;

/* A run's own file, of which `flopwatch report` made this one. */
typedef struct {
    char *file;          /* without its folders */
    int64_t fingerprint; /* of its times */
} fw_part;

typedef FW_LIST(fw_part) fw_part_list;

typedef struct {
    char *program;
    char *version; /* flopwatch's */
    char *command;
    char *date; /* UTC, in ISO 8601 */
    int64_t seed;
    int64_t rank; /* missing outside MPI, and after a merge */
    int64_t ranks;
    int64_t merged_files; /* missing unless this is a merge */
    double wall_seconds;  /* added up over processes by a merge */
    bool interrupted;     /* the run was stopped early, or this is a snapshot of it */
    FW_LIST(fw_setting) settings;
    fw_text_list notes;
    fw_part_list parts;
} fw_run;

extern const fw_record_type fw_gpu_record_type;
extern const fw_record_type fw_machine_type;
extern const fw_record_type fw_setting_type;
extern const fw_record_type fw_part_type;
extern const fw_record_type fw_run_type;

bool fw_run_add_setting(fw_run *run, const char *name, const char *value);

/* A setting, or its value; NULL if there is none. */
const fw_setting *fw_run_find_setting(const fw_run *run, const char *name);
const char *fw_run_setting(const fw_run *run, const char *name);

#endif
