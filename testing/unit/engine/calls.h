/* What the engine's tests share: the catalogue's calls, and running one without timing it. */
#ifndef TEST_ENGINE_CALLS_H
#define TEST_ENGINE_CALLS_H

#include "engine/checks/check.h"
#include "support/test.h"

/* The back end under test. */
extern fw_backend *backend;

/* Opens it from a test program's arguments: "cuda", a library's path, or "linked", the default.
 * Exits with status 77 if it is not there. A second argument selects tests by cmocka's pattern, and
 * a third limits them to the routines whose names fit a shell pattern. */
void open_backend(int argc, char **argv);

typedef void call_visitor(const fw_call *call);

/* Every routine that the back end has, in every precision, with the sizes, batch and padding of
 * `like` as far as they are legal. The second form takes every combination of options too. */
void for_each_routine(fw_call like, call_visitor *visit);
void for_each_variant(fw_call like, call_visitor *visit);

fw_call parsed(const char *text);

/* Runs a case briefly, into `record`. */
extern fw_case record;
void run(fw_backend *on, const char *text, fw_case_options options);

/* `reason`, if given, is a part of the record's. */
void assert_outcome(fw_status status, const char *reason);

/* A job whose copy 0 holds the result of one call, or NULL for an empty problem. */
fw_job *call_once(const fw_call *call, const fw_case_options *options);

/* The error over its limit; infinite if the result was refused outright. */
double error_share(fw_job *job);

/* Prints a fault with its case, and goes on. end_of_faults() fails the test if there were any. */
void note_fault(const fw_call *call, const char *format, ...) __attribute__((format(printf, 2, 3)));
void end_of_faults(void);

#endif
