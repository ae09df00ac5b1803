/* A program's messages. Bad input ends the program: one line on stderr, and status 2. */
#ifndef FW_COMMON_USAGE_H
#define FW_COMMON_USAGE_H

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

enum { FW_EXIT_FINE = 0, FW_EXIT_FAILED = 1, FW_EXIT_BAD_INPUT = 2 };

/* The last part of argv[0], which from then on starts every message. */
const char *fw_name_program(const char *path);

void fw_print_version(void);

/* Prints a message as one line, harmless in a terminal whatever it holds. */
void fw_print_line(FILE *stream, const char *format, va_list arguments);

/* Each prints "<program>: <message>" in that way on stderr. */
void fw_note(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void fw_refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Refuses to go on if an allocation, whose result is passed, has failed. */
#define FW_NEED_MEMORY(allocation) ((allocation) ? (void)0 : fw_refuse("out of memory"))

/* Like asprintf(), for free(). */
char *fw_new_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Appends to a text from fw_new_text(), or to NULL; `separator` goes between two parts. */
void fw_append_text(char **text, const char *separator, const char *part);

#endif
