/* Calls and their case strings, such as "dgemm m=4096 n=4096 k=64 transb=T". */
#ifndef FW_CATALOGUE_CALL_H
#define FW_CATALOGUE_CALL_H

#include "catalogue/routine.h"

enum { FW_CALL_TEXT_SIZE = 256, FW_CALL_ERROR_SIZE = 200 };

/* The keys of case strings, in the order in which they are written; NULL past the last. */
const char *fw_call_key(int index);

/* Whether the routine has a key: "m", "uplo", "lda", "batch"... */
bool fw_routine_takes(fw_routine_id routine, const char *key);

/* Sets one key from text, in any case. False, with the cause, if the routine lacks the key or the
 * value is not one of its values. */
bool fw_call_set(fw_call *call, const char *key, const char *value, char error[FW_CALL_ERROR_SIZE]);

/* Puts a call into the one form in which equal calls have equal members: options are upper-case and
 * never 0, a real routine's C is T, batch and itype are at least 1, and members that the routine
 * lacks and strides that add no padding are 0. A negative increment loses its sign. False, with the
 * cause, for an illegal call. `error` may be NULL. The functions below take normalised calls. */
bool fw_call_normalise(fw_call *call, char error[FW_CALL_ERROR_SIZE]);

/* Reads and normalises a case string: any case, any blanks, keys in any order. A missing m or n is
 * the other, and a missing k the smaller of them, or one right-hand side. A transform's missing
 * dimensions are 1. */
bool fw_call_parse(const char *text, fw_call *call, char error[FW_CALL_ERROR_SIZE]);

/* Writes the one case string of a call. */
void fw_call_format(const fw_call *call, char text[FW_CALL_TEXT_SIZE]);

/* For the whole batch. */
double fw_call_flops(const fw_call *call);

/* The least memory traffic of a call: what it must read, plus what it must write. A copy to or from
 * the host counts once. */
double fw_call_bytes(const fw_call *call);

#endif
