#include "results/readable_name.h"

#include "base/demangle.h"
#include "base/text.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DECIMAL_DIGITS "0123456789"

/* Moves *text past `start`, if it starts with that. */
static bool skip_start(const char **text, const char *start)
{
    const bool starts = fw_starts_with(*text, start);
    if (starts)
        *text += strlen(start);
    return starts;
}

static bool is_identifier_byte(char byte)
{
    const int lower = byte | 0x20;
    return (lower >= 'a' && lower <= 'z') || (byte >= '0' && byte <= '9') || byte == '_' ||
           byte & 0x80;
}

static char *put_bytes(char *out, const char *bytes, size_t count)
{
    memmove(out, bytes, count);
    return out + count;
}

/* Past the bracket that closes the one at `text`. */
static const char *after_brackets(const char *text, char close)
{
    const char open = *text++;
    for (size_t depth = 1; *text && depth > 0; text++)
        depth += (size_t)((*text == open) - (*text == close));
    return text;
}

/* In place. "void (anonymous namespace)::k<(bool)1, f(int)::{lambda(int)#1} >(int*)" becomes
 * "k<1, f::lambda#1>". */
static void simplify_cxx_name(char *name)
{
    char *out = name, *lambda = NULL, *lambda_end = NULL;
    const char *in = name;
    skip_start(&in, "void ");
    while (*in) {
        if (skip_start(&in, "(anonymous namespace)::") || skip_start(&in, "::operator()"))
            continue;
        if (*in == '(') {
            in = after_brackets(in, ')');
            skip_start(&in, " const");
        } else if (skip_start(&in, "{lambda")) {
            /* Of a lambda in a lambda, the inner one's number stays. */
            if (lambda_end && lambda_end + strlen("::") == out)
                out = lambda;
            lambda = out;
            in = *in == '(' ? after_brackets(in, ')') : in;
            const size_t number = strcspn(in, "}");
            lambda_end = out = put_bytes(put_bytes(out, "lambda", strlen("lambda")), in, number);
            in += number + (in[number] == '}');
        } else if (in[0] == ' ' && in[1] == '>') {
            in++;
        } else {
            *out++ = *in++;
        }
    }
    *out = '\0';
}

/* The scopes and the name at the start of a symbol, which is all that is read of one that the
 * demangler refuses: it stops at 1,024 bytes, and CUTLASS goes past that. */
static char *outer_cxx_name(const char *symbol)
{
    char *name = malloc(2 * strlen(symbol) + sizeof "<...>"), *out = name;
    if (!name)
        return NULL;
    const char *in = symbol + strlen("_Z"), *end = in + strlen(in);
    const bool scoped = skip_start(&in, "N");
    do {
        skip_start(&in, "L");
        char *part;
        const size_t length = strspn(in, DECIMAL_DIGITS) ? strtoul(in, &part, 10) : 0;
        if (length == 0 || length > (size_t)(end - part))
            break;
        if (!skip_start(&(const char *){part}, "_GLOBAL__N"))
            out = put_bytes(put_bytes(out, "::", out > name ? 2 : 0), part, length);
        in = part + length;
    } while (scoped);
    const char *rest = out == name ? symbol : *in == 'I' ? "<...>" : "";
    put_bytes(out, rest, strlen(rest) + 1);
    return name;
}

static char *readable_cxx_name(const char *symbol)
{
    char *name = fw_demangle_cxx(symbol);
    if (name)
        simplify_cxx_name(name);
    if (name && *name)
        return name;
    free(name);
    return outer_cxx_name(symbol);
}

/* A kernel that a compiler made from a directive in a procedure. */
typedef struct {
    const char *procedure;
    size_t length;
    const char *label; /* what the number is */
    const char *number;
} outlined_kernel;

/* The last `mark` that a digit follows, or NULL. */
static const char *last_numbered_mark(const char *text, const char *mark)
{
    const char *last = NULL;
    for (const char *at = text; (at = strstr(at, mark)); at++)
        if (strspn(at + strlen(mark), DECIMAL_DIGITS))
            last = at;
    return last;
}

static bool read_outlined_kernel(const char *symbol, outlined_kernel *kernel)
{
    const char *in = symbol, *mark, *line;
    /* GCC: "step$_omp_fn$0", and "step$1$_omp_fn$0" in a contained procedure. */
    if ((mark = last_numbered_mark(in, "$_omp_fn$"))) {
        *kernel = (outlined_kernel){in, strcspn(in, "$"), "kernel", mark + strlen("$_omp_fn$")};
    } else if (skip_start(&in, "__omp_offloading_")) { /* LLVM: device, file, "step_l40" */
        for (int id = 0; id < 2; id++) {
            in += strspn(in, DECIMAL_DIGITS "abcdef");
            skip_start(&in, "_");
        }
        if (!(mark = last_numbered_mark(in, "_l")))
            return false;
        *kernel = (outlined_kernel){in, (size_t)(mark - in), "line", mark + strlen("_l")};
    } else if (skip_start(&in, "nvkernel_") && (mark = last_numbered_mark(in, "_F")) &&
               (line = last_numbered_mark(mark, "L"))) { /* NVIDIA's OpenMP: "step_F1L40_2" */
        *kernel = (outlined_kernel){in, (size_t)(mark - in), "line", line + 1};
    } else {
        /* NVIDIA's OpenACC, "step_40_gpu", reads well as it is, unless it is mangled. */
        mark = skip_start(&in, "_Z") ? last_numbered_mark(in, "_") : NULL;
        line = mark ? mark + 1 + strspn(mark + 1, DECIMAL_DIGITS) : "";
        if (strcmp(line, "_gpu") != 0 && strcmp(line, "_gpu__red") != 0)
            return false;
        *kernel = (outlined_kernel){symbol, (size_t)(mark - symbol),
                                    strcmp(line, "_gpu") ? "reduction, line" : "line", mark + 1};
    }
    return kernel->length > 0;
}

static char *copy_of_bytes(const char *bytes, size_t count)
{
    char *text = calloc(count + 1, 1);
    return text ? memcpy(text, bytes, count) : NULL;
}

static char *readable_outlined_name(const outlined_kernel *kernel)
{
    char *procedure = copy_of_bytes(kernel->procedure, kernel->length);
    if (!procedure)
        return NULL;
    char *demangled = fw_starts_with(procedure, "_Z") ? readable_cxx_name(procedure)
                                                      : fw_demangle_fortran(procedure, "main");
    if (demangled) {
        free(procedure);
        procedure = demangled;
    }
    const size_t digits = strspn(kernel->number, DECIMAL_DIGITS);
    const size_t size = strlen(procedure) + strlen(kernel->label) + digits + sizeof " ( )";
    char *name = malloc(size);
    if (name)
        snprintf(name, size, "%s (%s %.*s)", procedure, kernel->label, (int)digits, kernel->number);
    free(procedure);
    return name;
}

char *fw_readable_kernel_name(const char *symbol)
{
    outlined_kernel kernel;
    if (read_outlined_kernel(symbol, &kernel))
        return readable_outlined_name(&kernel);
    return strncmp(symbol, "_Z", 2) == 0 ? readable_cxx_name(symbol)
                                         : copy_of_bytes(symbol, strlen(symbol));
}

/* In place. A lambda keeps the function that it is in. */
static void drop_name_scopes(char *name)
{
    char *out = name, *word = name;
    for (const char *in = name; *in;) {
        if (out > word && strncmp(in, "::lambda", strlen("::lambda")) != 0 &&
            skip_start(&in, "::")) {
            out = word;
        } else {
            *out++ = *in++;
            word = is_identifier_byte(out[-1]) ? word : out;
        }
    }
    *out = '\0';
}

/* In place: the template arguments that lie deeper than `depth` go, which leaves "<>". */
static void drop_deep_arguments(char *name, size_t depth)
{
    char *out = name;
    size_t open = 0;
    for (const char *in = name; *in; in++) {
        open -= *in == '>' && open > 0;
        if (open <= depth)
            *out++ = *in;
        open += *in == '<';
    }
    *out = '\0';
}

char *fw_shorten_name(const char *name, size_t width)
{
    /* Two levels stay, since a functor's arguments are often all that tells kernels apart. */
    enum { DEEPEST_ARGUMENTS = 2 };
    char *text = copy_of_bytes(name, strlen(name));
    if (text && strlen(text) > width)
        drop_name_scopes(text);
    if (text && strlen(text) > width)
        drop_deep_arguments(text, DEEPEST_ARGUMENTS);
    if (text && strlen(text) > width) {
        size_t kept = width - strlen("...");
        while (kept > 0 && (text[kept] & 0xc0) == 0x80) /* not inside a UTF-8 character */
            kept--;
        memcpy(text + kept, "...", sizeof "...");
    }
    return text;
}
