#ifndef FW_BASE_WARN_H
#define FW_BASE_WARN_H

/* Prints "flopwatch: <message>" as one line on stderr. */
void fw_warn(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
