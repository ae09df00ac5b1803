#include "results/verdict.h"

static const fw_field best_rate_fields[] = {
    FW_FIELD(fw_best_rate, target, NONE, TEXT),
    FW_FIELD(fw_best_rate, size, NONE, TEXT),
    FW_FIELD(fw_best_rate, gflops, NONE, NUMBER),
    FW_FIELD(fw_best_rate, gbytes_per_second, NONE, NUMBER),
    FW_FIELD(fw_best_rate, nominal_flops, NONE, FLAG),
};
static const fw_record_type best_rate_type = FW_RECORD_TYPE(fw_best_rate, best_rate_fields);

static const fw_field crossover_fields[] = {
    FW_FIELD(fw_crossover, loses_at, NONE, TEXT),
    FW_FIELD(fw_crossover, wins_from, NONE, TEXT),
};
static const fw_record_type crossover_type = FW_RECORD_TYPE(fw_crossover, crossover_fields);

static const fw_field series_summary_fields[] = {
    FW_FIELD(fw_series_summary, routine, NONE, TEXT, .flags = FW_REQUIRED),
    FW_FIELD(fw_series_summary, cpu, NONE, RECORD, .type = &best_rate_type),
    FW_FIELD(fw_series_summary, gpu, NONE, RECORD, .type = &best_rate_type),
    FW_FIELD(fw_series_summary, crossover, NONE, RECORD, .type = &crossover_type),
    FW_FIELD(fw_series_summary, crossover_with_transfers, NONE, RECORD, .type = &crossover_type),
};
const fw_record_type fw_series_summary_type =
    FW_RECORD_TYPE(fw_series_summary, series_summary_fields);

static const fw_field target_speed_up_fields[] = {
    FW_FIELD(fw_target_speed_up, target, NONE, TEXT, .flags = FW_REQUIRED),
    FW_FIELD(fw_target_speed_up, library, NONE, TEXT),
    FW_FIELD(fw_target_speed_up, speed_up, NONE, NUMBER, .flags = FW_ALWAYS),
    FW_FIELD(fw_target_speed_up, wins, NONE, INTEGER),
};
const fw_record_type fw_target_speed_up_type =
    FW_RECORD_TYPE(fw_target_speed_up, target_speed_up_fields);

static const fw_field standing_fields[] = {
    FW_FIELD(fw_standing, family, NONE, TEXT, .flags = FW_REQUIRED),
    FW_FIELD(fw_standing, smallest, NONE, INTEGER),
    FW_FIELD(fw_standing, largest, NONE, INTEGER),
    FW_FIELD(fw_standing, cases, NONE, INTEGER, .flags = FW_ZERO),
    FW_FIELD(fw_standing, targets, NONE, LIST, .type = &fw_target_speed_up_type),
};
const fw_record_type fw_standing_type = FW_RECORD_TYPE(fw_standing, standing_fields);

static const fw_field projection_fields[] = {
    FW_FIELD(fw_projection, target, NONE, TEXT, .flags = FW_ALWAYS),
    FW_FIELD(fw_projection, seconds, NONE, NUMBER),
    FW_FIELD(fw_projection, error_seconds, NONE, NUMBER),
    FW_FIELD(fw_projection, speed_up, NONE, NUMBER),
    FW_FIELD(fw_projection, seconds_with_transfers, NONE, NUMBER),
    FW_FIELD(fw_projection, speed_up_with_transfers, NONE, NUMBER),
    FW_FIELD(fw_projection, unchanged_cases, NONE, INTEGER, .flags = FW_ZERO),
    FW_FIELD(fw_projection, unchanged_seconds, NONE, NUMBER, .flags = FW_ZERO),
};
const fw_record_type fw_projection_type = FW_RECORD_TYPE(fw_projection, projection_fields);

static const fw_field replayed_case_fields[] = {
    FW_FIELD_AS("case", fw_replayed_case, name, KEY, TEXT, .flags = FW_REQUIRED),
    FW_FIELD(fw_replayed_case, reason, KEY, TEXT),
    FW_FIELD(fw_replayed_case, calls, SUM, INTEGER),
    FW_FIELD(fw_replayed_case, seconds, SUM, NUMBER),
    FW_FIELD(fw_replayed_case, reference_seconds, SUM, NUMBER),
    FW_FIELD(fw_replayed_case, targets, NONE, LIST, .type = &fw_target_speed_up_type),
};
const fw_record_type fw_replayed_case_type = FW_RECORD_TYPE(fw_replayed_case, replayed_case_fields);

static const fw_field replay_fields[] = {
    FW_FIELD(fw_replay, profiled_on, NONE, TEXT),
    FW_FIELD(fw_replay, wall_seconds, NONE, NUMBER),
    FW_FIELD(fw_replay, cases, NONE, INTEGER, .flags = FW_ZERO),
    FW_FIELD(fw_replay, call_seconds, NONE, NUMBER, .flags = FW_ZERO),
    FW_FIELD(fw_replay, untimed_calls, NONE, INTEGER, .flags = FW_ZERO),
    FW_FIELD(fw_replay, replayed_cases, NONE, INTEGER, .flags = FW_ZERO),
    FW_FIELD(fw_replay, replayed_seconds, NONE, NUMBER, .flags = FW_ZERO),
    FW_FIELD(fw_replay, reference_seconds, NONE, NUMBER, .flags = FW_ZERO),
    FW_FIELD(fw_replay, unreferenced_seconds, NONE, NUMBER, .flags = FW_ZERO),
    FW_FIELD(fw_replay, projections, NONE, LIST, .type = &fw_projection_type),
    FW_FIELD(fw_replay, heaviest, NONE, LIST, .type = &fw_replayed_case_type),
    FW_FIELD(fw_replay, left_out, NONE, LIST, .type = &fw_replayed_case_type),
};
static const fw_record_type replay_type = FW_RECORD_TYPE(fw_replay, replay_fields);

static const fw_field verdict_fields[] = {
    FW_FIELD(fw_verdict, series, NONE, LIST, .type = &fw_series_summary_type),
    FW_FIELD(fw_verdict, standings, NONE, LIST, .type = &fw_standing_type),
    FW_FIELD(fw_verdict, replay, NONE, RECORD, .type = &replay_type),
};
const fw_record_type fw_verdict_type = FW_RECORD_TYPE(fw_verdict, verdict_fields);
