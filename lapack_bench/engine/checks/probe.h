/* The language of the checks. An identity between matrices is tested on a random vector, a probe,
 * in O(n^2). A probe carries the squares of its terms along, so that the difference of the two
 * sides is measured against the rounding that they allow, whatever the matrices hold.
 *
 * A function that cannot go on tells the back end why and leaves the check by longjmp. */
#ifndef FW_ENGINE_CHECKS_PROBE_H
#define FW_ENGINE_CHECKS_PROBE_H

#include "engine/job.h"

#include <setjmp.h>

typedef struct {
    fw_job *job;
    const fw_call *call;
    fw_value alpha;
    fw_value beta;
    double error;        /* the worst so far */
    int64_t terms;       /* in the routine's longest sums; its largest dimension unless set */
    int64_t probe_terms; /* in the check's own */
    uint64_t probes;
    FW_LIST(void *) allocations;
    void *staging; /* in the back end's memory */
    size_t staging_bytes;
    fw_job *witness; /* see spectrum.h */
    jmp_buf way_out;
} fw_check;

/* A vector for each member of the batch, on the host. It lasts as long as the check. */
typedef struct {
    fw_sum *at;
    int64_t length;
} fw_probe;

static const fw_value fw_one = {1, 0};

static inline fw_value fw_value_of_sum(fw_sum sum)
{
    return fw_value_of(sum.re, sum.im);
}

_Noreturn void fw_check_reject(fw_check *check, const char *fault);
void *fw_check_allocate(fw_check *check, size_t bytes); /* zeroed */
void fw_check_release(fw_check *check, size_t kept);    /* all but the first allocations */

/* An operand as the routine saw it, and as it left it: one triangle of it, if that is its form. */
fw_view fw_before(const fw_check *check, fw_slot slot);
fw_view fw_after(const fw_check *check, fw_slot slot);

fw_probe fw_random_probe(fw_check *check, int64_t length);
fw_probe fw_zero_probe(fw_check *check, int64_t length);

/* A copy, cut short or continued with zeros. */
fw_probe fw_resized(fw_check *check, fw_probe x, int64_t length);

fw_probe fw_times(fw_check *check, fw_view matrix, fw_probe x);

/* These two change y, and return it. */
fw_probe fw_scale(const fw_check *check, fw_value factor, fw_probe y);
fw_probe fw_add(const fw_check *check, fw_probe y, fw_value factor, fw_probe x);

/* The sum of the matrix's elements, each times that of `factor` if there is one. Its `square` is
 * then the squared Frobenius norm. */
fw_sum fw_total(fw_check *check, fw_view matrix, const fw_view *factor);

/* A vector's elements. */
fw_probe fw_read(fw_check *check, fw_view vector);

/* Brings a matrix to the host by columns, in double precision: re, or re and im, for each element.
 */
void fw_download(fw_check *check, fw_view matrix, double *elements);

/* The pivots that the routine saw or left, from 1 as in LAPACK, for each member of the batch. */
int64_t *fw_read_pivots(fw_check *check);

/* The Euclidean length, in a batch of one. */
double fw_length(fw_probe x);

void fw_expect_equal(fw_check *check, fw_probe left, fw_probe right);
void fw_expect_near(fw_check *check, fw_value value, fw_value expected, double scale);

/* The slot must now hold the Cholesky factor of what it held. */
void fw_expect_cholesky(fw_check *check, fw_slot slot);

/* The check of each routine, in every precision and on every back end. */
#define FW_CHECK_OF(id, names, group, list, shape, count, ...) FW_FIRST(fw_check_##__VA_ARGS__, )
#define FW_DECLARE_CHECK(...) void FW_CHECK_OF(__VA_ARGS__)(fw_check *);
FW_BENCHMARKED(FW_DECLARE_CHECK)

#endif
