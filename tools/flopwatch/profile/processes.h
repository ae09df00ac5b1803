/* What each sampled process has loaded, and the regions that it has named. */
#ifndef FW_CLI_PROFILE_PROCESSES_H
#define FW_CLI_PROFILE_PROCESSES_H

#include "preload/sample/ring.h"
#include "profile/symbols.h"
#include "results/breakdown.h"
#include "results/key_index.h"

/* An ELF file, which many processes may share. */
typedef struct {
    char *path;
    fw_activity activity; /* by its name */
    bool is_opened;
    fw_elf *symbols; /* may be NULL even then */
} fw_code_file;

typedef struct {
    uint64_t start;
    uint64_t end;
    uint64_t base;
    fw_code_file *file;
    bool is_own; /* the program, or a library in its folder */
} fw_mapping;

typedef struct {
    int32_t id;
    int64_t rank;
    uint64_t last_sample; /* its time */
    bool has_new_program; /* and no sample of it yet */
    bool is_visible;      /* its id is the same here */
    int ended_sweeps;     /* 0 while it runs */
    char *program;
    FW_LIST(fw_mapping) mappings;
    fw_hash_map regions; /* by their addresses in the process */
} fw_process;

/* All zeros is empty. */
typedef struct {
    fw_hash_map processes;
    fw_key_index file_index;
    FW_LIST(fw_code_file *) files;
    fw_key_index region_index;
    FW_LIST(fw_path) regions; /* of all processes */
} fw_processes;

/* Takes note of any event, and returns its process. */
fw_process *fw_processes_follow(fw_processes *all, const fw_event *event, const char *text);

/* Forgets the processes that were seen to have ended two calls ago. */
void fw_processes_sweep(fw_processes *all);

void fw_processes_free(fw_processes *all);

/* NULL if no file is loaded there. */
const fw_mapping *fw_process_mapping(const fw_process *process, uint64_t address);

/* Reads the file's symbols when they are first needed. NULL if none is known there. */
const fw_procedure *fw_mapping_procedure(const fw_mapping *mapping, uint64_t address);

/* An index in all->regions, or FW_MISSING. */
int64_t fw_process_region(fw_processes *all, const fw_process *process, uint64_t id);

#endif
