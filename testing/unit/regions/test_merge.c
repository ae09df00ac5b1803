/* The merge of ranks, by simulation of the tree reduction. */
#include "mpi/reduce.h"
#include "report.h"

enum { MANY_RANKS = 10000 };

static int64_t add_region(fw_results *results, int64_t parent, const char *name, double seconds)
{
    fw_region_record *region = fw_list_add(&fw_region_record_type, &results->regions);
    assert_true(fw_set_text(&region->path.name, name));
    region->path.parent = parent;
    region->calls = (int64_t)1 << 31;
    region->total_seconds = region->self_seconds = seconds;
    region->flops = 2e9;
    region->gflops = 2 / seconds;
    region->rate_basis = FW_RATE_HOST;
    return (int64_t)results->regions.count - 1;
}

/* Ranks differ in their regions, and in the order of them. Rank 7777 is the slowest. */
static void make_rank_results(fw_results *results, int rank)
{
    fw_results_init(results);
    results->run.rank = rank;
    results->region_summary.processes = 1;
    if (rank % 10 == 2)
        return;
    if (rank % 2)
        add_region(results, FW_MISSING, "odd", 1);
    const int64_t step = add_region(results, FW_MISSING, "step", rank == 7777 ? 9002 : 2);
    const int64_t halo = add_region(results, step, rank ? "halo" : "output", 1 + rank % 2);
    fw_counter_record *counter =
        fw_list_add(&fw_counter_record_type, &results->regions.items[halo].counters);
    assert_true(fw_set_text(&counter->name, "messages"));
    counter->value = 3;
}

/* A rank only hears from higher ones, so running them downwards needs no threads. */
typedef struct {
    fw_message *mailboxes; /* by sender */
    int received;
    int most_received;
} simulation;

static bool post_message(const fw_ranks *ranks, int to, const fw_message *message)
{
    fw_message *mailbox = &((simulation *)ranks->transport)->mailboxes[ranks->rank];
    assert_in_range(to, 0, ranks->rank - 1);
    assert_true(fw_list_reserve(mailbox, 1, message->count + 1));
    if (message->count > 0)
        memcpy(mailbox->items, message->items, message->count);
    mailbox->count = message->count;
    return true;
}

static bool fetch_message(const fw_ranks *ranks, int from, fw_message *message)
{
    simulation *world = ranks->transport;
    *message = world->mailboxes[from];
    assert_non_null(message->items);
    world->mailboxes[from] = (fw_message){0};
    if (++world->received > world->most_received)
        world->most_received = world->received;
    return true;
}

static bool simulate(int size, int failing_rank, fw_results_merger *merger)
{
    simulation world = {.mailboxes = calloc((size_t)size, sizeof(fw_message))};
    bool whole = false;
    fw_results_merger_init(merger);
    for (int rank = size - 1; rank >= 0; rank--) {
        const fw_ranks ranks = {rank, size, post_message, fetch_message, &world};
        fw_results own;
        make_rank_results(&own, rank);
        fw_results_merger_free(merger);
        fw_results_merger_init(merger);
        world.received = 0;
        whole = fw_reduce_results(&ranks, rank == failing_rank ? NULL : &own, merger);
        fw_results_free(&own);
    }
    for (int rank = 0; rank < size; rank++)
        assert_null(world.mailboxes[rank].items);
    assert_int_equal(world.most_received, (int)ceil(log2(size)));
    free(world.mailboxes);
    return whole;
}

TEST(ten_thousand_ranks_give_the_union)
{
    fw_results_merger merger;
    assert_true(simulate(MANY_RANKS, -1, &merger));
    const fw_region_list *regions = &merger.results.regions;
    assert_int_equal(regions->count, 4);
    assert_int_equal(merger.results.region_summary.processes, MANY_RANKS);
    const fw_region_record *step = find_region(regions, "step");
    assert_int_equal(step->ranks, 9000);
    assert_int_equal(step->calls, (int64_t)9000 << 31);
    assert_int_equal(step->slowest_rank, 7777);
    assert_true(step->rank_min_seconds == 2 && step->rank_max_seconds == 9002);
    assert_near(step->rank_mean_seconds, 3, 1e-9);
    assert_near(step->gflops, 2.0 / 3, 1e-9);
    assert_int_equal(find_region(regions, "odd")->ranks, 5000);
    assert_int_equal(find_region(regions, "step/output")->ranks, 1);
    assert_int_equal(find_region(regions, "step/halo")->slowest_rank, 1);
    assert_true(find_region(regions, "step/halo")->counters.items[0].value == 3 * 8999);
    fw_results_merger_free(&merger);
}

TEST(the_tree_agrees_with_merging_files_one_by_one)
{
    for (int size = 1; size <= 40; size++) {
        fw_results_merger tree, files;
        assert_true(simulate(size, -1, &tree));
        fw_results_merger_init(&files);
        for (int rank = 0; rank < size; rank++) {
            fw_results own;
            make_rank_results(&own, rank);
            assert_true(fw_results_merge(&files, &own));
            fw_results_free(&own);
        }
        assert_int_equal(tree.results.regions.count, files.results.regions.count);
        for (size_t i = 0; i < tree.results.regions.count; i++) {
            const fw_region_record *a = &tree.results.regions.items[i];
            const fw_region_record *b = &files.results.regions.items[i];
            assert_string_equal(a->path.name, b->path.name);
            assert_true(a->ranks == b->ranks && a->slowest_rank == b->slowest_rank);
            assert_true(a->total_seconds == b->total_seconds && a->threads == b->threads);
            assert_near(a->gflops, b->gflops, 1e-9);
        }
        fw_results_merger_free(&tree);
        fw_results_merger_free(&files);
    }
}

TEST(a_rank_that_fails_hangs_nobody_and_is_noticed)
{
    for (int failing = 0; failing < 11; failing++) {
        fw_results_merger merger;
        assert_false(simulate(11, failing, &merger));
        fw_results_merger_free(&merger);
    }
}

TEST(one_rank_without_a_rate_leaves_the_merge_without_one)
{
    fw_results results;
    make_rank_results(&results, 1);
    fw_region_record sum, withheld = results.regions.items[0];
    withheld.gflops = NAN;
    withheld.rate_basis = FW_RATE_WITHHELD;
    fw_record_init(&fw_region_record_type, &sum);
    assert_true(fw_region_add(&sum, &results.regions.items[0], FW_MERGE_PROCESSES, 0));
    assert_true(fw_region_add(&sum, &withheld, FW_MERGE_PROCESSES, 1));
    assert_true(fw_region_add(&sum, &results.regions.items[0], FW_MERGE_PROCESSES, 2));
    assert_true(isnan(sum.gflops));
    fw_results_free(&results);
}

TEST(a_damaged_message_is_refused_or_harmless)
{
    fw_results results;
    fw_message message = {0};
    make_rank_results(&results, 1);
    assert_true(fw_texts_add(&results.run.notes, "a note"));
    assert_true(fw_pack_results(&message, &results));
    for (size_t size = 0; size <= message.count; size++) {
        fw_results_free(&results);
        assert_int_equal(fw_unpack_results(&(fw_message){message.items, size, size}, &results),
                         size == message.count);
    }
    assert_string_equal(results.run.notes.items[0], "a note");
    for (size_t at = 0; at < message.count; at++) {
        fw_results_free(&results);
        message.items[at] ^= 0x55;
        fw_unpack_results(&message, &results);
        message.items[at] ^= 0x55;
    }
    fw_results_free(&results);
    free(message.items);
}

TEST(a_name_that_ranks_run_under_different_parents_has_their_mean)
{
    fw_region_list merged = {0}, flat = {0};
    fw_path_index index = {0};
    for (int rank = 0; rank < 4; rank++) {
        fw_results own;
        fw_results_init(&own);
        add_region(&own, add_region(&own, FW_MISSING, rank % 2 ? "air" : "ocean", 3), "solve", 2);
        assert_true(
            fw_regions_merge(&merged, &index, &own.regions, FW_MERGE_PROCESSES, rank, NULL));
        fw_results_free(&own);
    }
    assert_true(fw_regions_by_name(&merged, &flat));
    assert_int_equal(find_region(&flat, "solve")->ranks, 4);
    assert_near(find_region(&flat, "solve")->total_seconds, 8, 1e-9);
    assert_int_equal(find_region(&flat, "air")->ranks, 2);
    fw_path_index_free(&index);
    fw_list_free(&fw_region_record_type, &merged);
    fw_list_free(&fw_region_record_type, &flat);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_thousand_ranks_give_the_union),
        cmocka_unit_test(the_tree_agrees_with_merging_files_one_by_one),
        cmocka_unit_test(a_rank_that_fails_hangs_nobody_and_is_noticed),
        cmocka_unit_test(one_rank_without_a_rate_leaves_the_merge_without_one),
        cmocka_unit_test(a_name_that_ranks_run_under_different_parents_has_their_mean),
        cmocka_unit_test(a_damaged_message_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
