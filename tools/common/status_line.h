/* One line on stderr that says what is running, if stderr is a terminal. */
#ifndef FW_COMMON_STATUS_LINE_H
#define FW_COMMON_STATUS_LINE_H

void fw_show_status(const char *format, ...) __attribute__((format(printf, 1, 2)));
void fw_clear_status(void);

#endif
