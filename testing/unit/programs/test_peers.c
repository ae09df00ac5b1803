#include <stdlib.h>

#include "program/cluster/peers.h"
#include "support/test.h"

enum { MOST_RANKS = 10000 };
static fw_case rows[MOST_RANKS];
static fw_rank_outcome outcomes[MOST_RANKS];
static char fast_card[] = "fast", slow_card[] = "slow";

static void set_row(size_t rank, char *device, double seconds)
{
    fw_record_init(&fw_case_type, &rows[rank]);
    rows[rank].device = device;
    rows[rank].flops = 1e9;
    rows[rank].seconds = seconds;
}

TEST(finds_exactly_the_planted_ranks)
{
    unsigned seed = 3;
    for (int trial = 0; trial < 100; trial++) {
        const size_t count = trial ? 2 + rand_r(&seed) % 40 : MOST_RANKS;
        size_t planted = 0;
        for (size_t rank = 0; rank < count; rank++) {
            const bool slow = planted < count / 2 && rand_r(&seed) % 4 == 0;
            set_row(rank, fast_card, (slow ? 1.2 : 1) + 0.05 * rand_r(&seed) / RAND_MAX);
            planted += slow;
        }
        assert_int_equal(fw_judge_peers(rows, count, 0.1, outcomes), planted);
        for (size_t rank = 0; rank < count; rank++)
            assert_int_equal(outcomes[rank].status == FW_RANK_SLOW, rows[rank].seconds > 1.1);
    }
}

TEST(a_lag_within_the_noise_is_a_fault_only_on_a_gpu)
{
    static char cuda[] = "cuda";
    set_row(0, fast_card, 1);
    set_row(1, fast_card, 1.2);
    rows[0].high_seconds = 1.1;
    rows[1].low_seconds = 1.05;
    assert_int_equal(fw_judge_peers(rows, 2, 0.1, outcomes), 1);
    assert_int_equal(outcomes[1].status, FW_RANK_NOISY);
    rows[1].backend = cuda;
    fw_judge_peers(rows, 2, 0.1, outcomes);
    assert_int_equal(outcomes[1].status, FW_RANK_SLOW);
    rows[1].backend = NULL;
    rows[1].low_seconds = 1.15;
    fw_judge_peers(rows, 2, 0.1, outcomes);
    assert_int_equal(outcomes[1].status, FW_RANK_SLOW);
}

TEST(another_model_is_not_a_peer)
{
    set_row(0, fast_card, 1);
    set_row(1, slow_card, 3);
    set_row(2, fast_card, 1);
    assert_int_equal(fw_judge_peers(rows, 3, 0.1, outcomes), 0);
    assert_int_equal(outcomes[1].status, FW_RANK_ALONE);
}

TEST(a_sustained_rate_counts_before_the_burst)
{
    set_row(0, fast_card, 1);
    set_row(1, fast_card, 1);
    rows[0].sustained.gflops = 0.5;
    rows[1].sustained.gflops = 1;
    assert_int_equal(fw_judge_peers(rows, 2, 0.1, outcomes), 1);
    assert_near(outcomes[0].time_ratio, 2, 1e-12);
}

TEST(skipping_what_a_peer_ran_is_a_fault)
{
    set_row(0, fast_card, 1);
    set_row(1, fast_card, NAN);
    set_row(2, slow_card, NAN);
    rows[1].status = rows[2].status = FW_STATUS_SKIPPED;
    fw_judge_peers(rows, 3, 0.1, outcomes);
    assert_int_equal(outcomes[1].status, FW_RANK_FAILED);
    assert_int_equal(outcomes[2].status, FW_RANK_SKIPPED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_exactly_the_planted_ranks),
        cmocka_unit_test(a_lag_within_the_noise_is_a_fault_only_on_a_gpu),
        cmocka_unit_test(another_model_is_not_a_peer),
        cmocka_unit_test(a_sustained_rate_counts_before_the_burst),
        cmocka_unit_test(skipping_what_a_peer_ran_is_a_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
