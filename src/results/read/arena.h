/* malloc() and free() took a fifth of the time of merging many files, so the JSON values of one
 * record come from a small block that is used again. */
#ifndef FW_RESULTS_READ_ARENA_H
#define FW_RESULTS_READ_ARENA_H

/* Comes before any other use of jansson by the reader. */
void fw_json_arena_install(void);

/* What this thread has jansson allocate between these two must also be freed between them. */
void fw_json_arena_begin(void);
void fw_json_arena_end(void);

#endif
