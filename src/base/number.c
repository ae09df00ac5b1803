#include "base/number.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* Tables hold millions of rounded numbers, so those are made with integers and not printf. */

static const fw_number missing_number = {"-"};

/* All exact in a double. */
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* digits / 10^decimals, with every decimal. */
static fw_number scaled_number(bool negative, uint64_t digits, int decimals)
{
    fw_number number;
    char reversed[sizeof number.text];
    size_t length = 0;
    for (int place = 0; digits || place <= decimals; place++, digits /= 10) {
        if (place == decimals && place)
            reversed[length++] = '.';
        reversed[length++] = (char)('0' + digits % 10);
    }
    if (negative)
        reversed[length++] = '-';
    for (size_t i = 0; i < length; i++)
        number.text[i] = reversed[length - 1 - i];
    number.text[length] = '\0';
    return number;
}

/* printf, with whatever the locale uses for a decimal point turned back into one. */
static fw_number printed_number(const char *format, int precision, double value)
{
    fw_number number;
    snprintf(number.text, sizeof number.text, format, precision, value);
    char *point = number.text + strspn(number.text, "-0123456789");
    const char *rest = point + strcspn(point, "0123456789e");
    if (rest > point) {
        *point = '.';
        memmove(point + 1, rest, strlen(rest) + 1);
    }
    return number;
}

fw_number fw_format_integer(int64_t value)
{
    return scaled_number(value < 0, value < 0 ? -(uint64_t)value : (uint64_t)value, 0);
}

fw_number fw_format_exact(double value)
{
    double size = fabs(value);
    if (!isfinite(value))
        return missing_number;
    if (size < 1e18 && size == floor(size))
        return fw_format_integer((int64_t)value);
    /* 17 digits always suffice, but 15 keep 0.1 short. Dividing two exact doubles rounds just as a
     * reader does, which tells whether they would read back. */
    int decimals = 0;
    while (decimals < 22 && size * powers_of_ten[decimals] < 1e14)
        decimals++;
    const double scaled = nearbyint(size * powers_of_ten[decimals]);
    if (scaled > 1e15 || scaled / powers_of_ten[decimals] != size)
        return printed_number("%.*g", 17, value);
    uint64_t digits = (uint64_t)scaled;
    for (; decimals && digits % 10 == 0; digits /= 10)
        decimals--;
    return scaled_number(value < 0, digits, decimals);
}

fw_number fw_format_scientific(double value, int decimals)
{
    return isfinite(value) ? printed_number("%.*e", decimals, value) : missing_number;
}

fw_number fw_format_fixed(double value, int decimals)
{
    double scaled = nearbyint(fabs(value) * powers_of_ten[decimals]);
    if (!(scaled < 1e18))
        return fw_format_scientific(value, 3);
    return scaled_number(value < 0 && scaled > 0, (uint64_t)scaled, decimals);
}

fw_number fw_format_significant(double value)
{
    double size = fabs(value);
    if (size == 0)
        return fw_format_integer(0);
    if (size < 1e-4 || size >= 1e12)
        return fw_format_scientific(value, 3);
    int decimals = 0;
    while (size * powers_of_ten[decimals] < 999.95)
        decimals++;
    return fw_format_fixed(value, decimals);
}

static fw_number number_with_unit(fw_number number, const char *unit)
{
    size_t length = strlen(number.text);
    if (strcmp(number.text, missing_number.text) != 0)
        memcpy(number.text + length, unit, strlen(unit) + 1);
    return number;
}

fw_number fw_format_seconds(double seconds)
{
    static const char *const units[] = {" s", " ms", " us", " ns"};
    size_t unit = 0;
    for (; unit < 3 && seconds != 0 && fabs(seconds) < 0.99995; unit++)
        seconds *= 1000;
    return number_with_unit(fw_format_significant(seconds), units[unit]);
}

fw_number fw_format_bytes(double bytes)
{
    static const char *const units[] = {" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB"};
    size_t unit = 0;
    for (; unit < 6 && fabs(bytes) >= 1024; unit++)
        bytes /= 1024;
    return number_with_unit(unit ? fw_format_significant(bytes) : fw_format_fixed(bytes, 0),
                            units[unit]);
}

fw_number fw_format_percent(double fraction)
{
    return number_with_unit(fw_format_fixed(100 * fraction, 1), "%");
}
