/* Your own benchmarks, with lapack_bench's table and results file. Include <flopwatch.h> instead.
 *
 *     fw_suite suite = {0};
 *     fw_suite_measure(&suite, "stencil n=512", &benchmark, flops, bytes);
 *     return fw_suite_finish(&suite);
 *
 * Each case prints a row on stdout at once. In a name such as "stencil n=512", the first word is
 * the routine and m=, n= and k= are the sizes that plots use. Flops and bytes are those of one
 * call, or 0 if unknown. One suite serves one thread at a time. */
#ifndef FLOPWATCH_SUITE_H
#define FLOPWATCH_SUITE_H

#include "measure.h"

FW_BEGIN_DECLARATIONS

/* All zeros is ready to use. The results also go to the file that the environment variable
 * FLOPWATCH_BENCH_JSON names, which is how `flopwatch compare --run` collects them. A "%p" in that
 * name gives each suite of each process a file of its own. */
typedef struct {
    const char *json; /* optional: the results file to write */
    const char *csv;  /* optional: the same as CSV */
    void *private_state;
} fw_suite;

/* fw_measure(), then fw_suite_add(). Returns what fw_measure() did. */
FW_API int fw_suite_measure(fw_suite *suite, const char *name, const fw_benchmark *benchmark,
                            double flops, double bytes);

/* Adds a measurement that you made, and perhaps checked, yourself. One with an error is failed. */
FW_API void fw_suite_add(fw_suite *suite, const char *name, const fw_measurement *measurement,
                         double flops, double bytes);

/* Adds a case that gave a wrong answer, or one that cannot run here. Neither has a rate. */
FW_API void fw_suite_fail(fw_suite *suite, const char *name, const char *reason);
FW_API void fw_suite_skip(fw_suite *suite, const char *name, const char *reason);

/* Writes the files and empties the suite. Returns the status to exit with: 0, 1 if a case failed,
 * or 2 if a case was lost or output could not be written, which it also says on stderr. */
FW_API int fw_suite_finish(fw_suite *suite);

FW_END_DECLARATIONS

#endif
