#ifndef FW_RESULTS_READ_REFUSE_H
#define FW_RESULTS_READ_REFUSE_H

#include "results/read/reader.h"

/* Sets the error to "<name>: <cause>", and returns false. */
bool fw_read_refuse(fw_read_error *error, const char *name, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
