#ifndef FW_CLI_PROFILE_NAMES_H
#define FW_CLI_PROFILE_NAMES_H

/* A procedure's name as people write it, for free(): "__grid_MOD_step._omp_fn.0" is "grid::step".
 * A compiler's copies and pieces of a procedure, such as its OpenMP bodies, get its name. */
char *fw_procedure_name(const char *symbol);

#endif
