#include "catalogue/call.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static unsigned seed = 1;

static size_t below(size_t limit)
{
    return (size_t)rand_r(&seed) % limit;
}

TEST(every_spelling_is_written_one_way)
{
    static const char *const cases[][2] = {
        {"dgemm m=4096 n=4096 k=64 transb=T", "dgemm m=4096 n=4096 k=64 transb=T"},
        {" \tDGEMM\tTransB=c  K = 64 n=4096 \r\n", "dgemm m=4096 n=4096 k=64 transb=T"},
        {"zgemm n=5 transa=c transb=n lda=5 ldc=8 batch=1", "zgemm m=5 n=5 k=5 transa=C ldc=8"},
        {"dgetrs n=9", "dgetrs n=9 k=1"},
        {"dgesv nrhs=3 n=9", "dgesv n=9 k=3"},
        {"dgetrf m=7", "dgetrf m=7 n=7"},
        {"zungqr m=9 n=4", "zungqr m=9 n=4 k=4"},
        {"dtrsm diag=u side=r uplo=l n=2", "dtrsm m=2 n=2 side=R diag=U"},
        {"spotrf_batched n=32", "spotrf n=32 batch=300"},
        {"dgemm_batched n=0 batch=9", "dgemm m=0 n=0 k=0 batch=9"},
        {"znrm2 n=3 incx=2", "dznrm2 n=3 incx=2"},
        {"fp16gemm n=1", "hgemm m=1 n=1 k=1"},
        {"dgetmatrix n=2 host=Pageable", "dgetmatrix m=2 n=2 host=pageable"},
        {"dsetmatrix n=2 host=pinned", "dsetmatrix m=2 n=2"},
        {"zheevr n=9", "zheevr n=9 k=9"},
        {"dsygvx itype=2 k=3 n=9 jobz=v", "dsygvx n=9 k=3 jobz=V itype=2"},
        {"dgesdd n=9 jobz=s", "dgesdd m=9 n=9 jobz=S"},
        {"dgbsv n=99 ku=0", "dgbsv n=99 k=1 kl=32 ku=0"},
        {"zcgesv n=9", "zcgesv n=9 k=1"},
        {"zfft n=1024", "zfft m=1024 n=1 k=1"},
        {"cfft layout=Interleaved place=in plan=estimate n=8 batch=2",
         "cfft m=8 n=1 k=1 batch=2 plan=estimate place=in layout=interleaved"},
        {"drfft m=8 k=4", "drfft m=8 n=4 k=1"},
        {"daxpy n=9223372036854775807", "daxpy n=9223372036854775807"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        fw_call call;
        char text[FW_CALL_TEXT_SIZE];
        if (!fw_call_parse(cases[i][0], &call, text))
            fail_msg("%s", text);
        fw_call_format(&call, text);
        assert_string_equal(text, cases[i][1]);
    }
}

TEST(an_error_names_its_cause)
{
    static const char *const cases[][2] = {
        {" ", "the case is empty"},
        {"dgemn n=4", "unknown routine 'dgemn'"},
        {"dsymm_batched n=4", "unknown routine 'dsymm_batched'"},
        {"\033[2J n=4", "unknown routine '?[2J'"},
        {"dgemm", "dgemm: no size is given; add one, such as n=1000"},
        {"dgemm 100", "dgemm: expected key=value at '100'"},
        {"dgemm n=", "dgemm: expected key=value at 'n'"},
        {"dpotrf m=4", "dpotrf: no key 'm'; its keys are n uplo batch lda"},
        {"dgemm n=-4", "dgemm: n must be at least 0, not -4"},
        {"dgemm n=1e3", "dgemm: n must be a whole number, not '1e3'"},
        {"dgemm n=9223372036854775808", "dgemm: n=9223372036854775808 does not fit in 64 bits"},
        {"dgemm n=4 batch=0", "dgemm: batch must be at least 1, not 0"},
        {"dgesv n=4 k=1 nrhs=2", "dgesv: k is given twice"},
        {"dgemm n=4 transa=X", "dgemm: transa must be N, T or C, not 'X'"},
        {"dgemm m=8 n=4 k=9 transa=T lda=8", "dgemm: lda must be at least 9, not 8"},
        {"zherk n=4 trans=T", "zherk: trans must be N or C"},
        {"zsyrk n=4 trans=C", "zsyrk: trans must be N or T"},
        {"dorgqr m=3 n=4", "dorgqr: it needs m >= n >= k"},
        {"dormqr m=9 n=4 k=5 side=R", "dormqr: with side=R it needs k <= n"},
        {"dorglq m=4 n=3", "dorglq: it needs n >= m >= k"},
        {"dgesdd n=4 jobz=V", "dgesdd: jobz must be N, S, A or O, not 'V'"},
        {"dsyevr n=4 k=5", "dsyevr: it needs k <= n, as k counts eigenvalues"},
        {"dsygv n=4 itype=4", "dsygv: itype must be 1, 2 or 3"},
        {"ssgesv n=4", "unknown routine 'ssgesv'"},
        {"dgesvd n=4 jobu=O jobvt=O", "dgesvd: jobu and jobvt cannot both be O"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        fw_call call;
        char error[FW_CALL_ERROR_SIZE];
        assert_false(fw_call_parse(cases[i][0], &call, error));
        assert_string_equal(error, cases[i][1]);
    }
}

TEST(normalising_drops_what_the_routine_lacks)
{
    fw_call call = {
        .routine = FW_AXPY, .m = -3, .n = 4, .batch = 5, .stride = {7, 0, 0, -2, 1}, .uplo = '?'};
    assert_true(fw_call_normalise(&call, NULL));
    char text[FW_CALL_TEXT_SIZE];
    fw_call_format(&call, text);
    assert_string_equal(text, "saxpy n=4 incx=2");
    assert_true(call.m == 0 && call.batch == 1 && call.stride[FW_SLOT_A] == 0);
    assert_false(
        fw_call_normalise(&(fw_call){.routine = FW_HERK, .precision = FW_PRECISION_D}, NULL));
}

static fw_call random_call(void)
{
    static const char *const values[] = {"0", "1", "2", "17",      "600", "9223372036854775807",
                                         "L", "R", "U", "T",       "C",   "V",
                                         "S", "A", "O", "pageable"};
    for (;;) {
        fw_call call = {.routine = below(FW_ROUTINE_COUNT), .precision = below(FW_PRECISION_COUNT)};
        for (int key = 0; fw_call_key(key); key++)
            for (int tries = 0; tries < 3; tries++)
                fw_call_set(&call, fw_call_key(key), values[below(COUNT(values))], NULL);
        if (fw_call_normalise(&call, NULL))
            return call;
    }
}

static void assert_reads_back(const fw_call *call)
{
    char text[FW_CALL_TEXT_SIZE];
    fw_call again;
    fw_call_format(call, text);
    assert_true(fw_call_parse(text, &again, NULL));
    assert_memory_equal(call, &again, offsetof(fw_call, host) + 1);
    assert_true(fw_call_flops(call) >= 0 && isfinite(fw_call_flops(call)));
    assert_true(fw_call_bytes(call) >= 0);
}

TEST(a_written_call_reads_back)
{
    for (int i = 0; i < 3000; i++) {
        const fw_call call = random_call();
        assert_reads_back(&call);
    }
}

static void mutate(char *text, size_t size)
{
    static const char likely[] = " \t=-+0199mnkTU_%";
    const size_t length = strlen(text), at = below(length + 1);
    const size_t added = below(8) ? below(2) : below(100);
    const size_t removed = at < length ? below(2) : 0;
    if (length + added >= size)
        return;
    memmove(text + at + added, text + at + removed, length + 1 - at - removed);
    memset(text + at, below(4) ? likely[below(sizeof likely - 1)] : (int)(1 + below(255)), added);
}

TEST(damaged_strings_are_read_or_refused_in_plain_text)
{
    int read = 0, refused = 0;
    for (int i = 0; i < 10000; i++) {
        char text[2 * FW_CALL_TEXT_SIZE], error[FW_CALL_ERROR_SIZE] = "";
        fw_call call = random_call();
        fw_call_format(&call, text);
        for (size_t changes = 1 + below(3); changes > 0; changes--)
            mutate(text, sizeof text);
        if (fw_call_parse(text, &call, error)) {
            assert_reads_back(&call);
            read++;
            continue;
        }
        refused++;
        assert_true(*error);
        for (const char *letter = error; *letter; letter++)
            assert_in_range(*letter, ' ', '~');
    }
    assert_true(read > 500 && refused > 500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_is_written_one_way),
        cmocka_unit_test(an_error_names_its_cause),
        cmocka_unit_test(normalising_drops_what_the_routine_lacks),
        cmocka_unit_test(a_written_call_reads_back),
        cmocka_unit_test(damaged_strings_are_read_or_refused_in_plain_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
