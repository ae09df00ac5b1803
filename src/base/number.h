/* Numbers as text, the same in every locale. Each function returns a small struct by value, so
 * that fw_format_seconds(t).text can stand in a printf. NaN and infinity give "-". */
#ifndef FW_BASE_NUMBER_H
#define FW_BASE_NUMBER_H

#include <stdint.h>

typedef struct {
    char text[40];
} fw_number;

fw_number fw_format_integer(int64_t value);

/* Reads back as the same double. */
fw_number fw_format_exact(double value);

/* As %.*f, with at most 9 decimals; very large values get an exponent. */
fw_number fw_format_fixed(double value, int decimals);

/* As %.*e. */
fw_number fw_format_scientific(double value, int decimals);

/* Four significant digits, more before the point: "0.01235", "12.35", "51235". */
fw_number fw_format_significant(double value);

/* With a unit that suits: "12.35 us", "1.500 GiB". */
fw_number fw_format_seconds(double seconds);
fw_number fw_format_bytes(double bytes);

/* 0.1234 is "12.3%". */
fw_number fw_format_percent(double fraction);

#endif
