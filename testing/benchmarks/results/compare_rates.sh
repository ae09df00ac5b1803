#!/bin/sh
# The error rates of `flopwatch compare --run` with its default settings, from live comparisons.
# Usage: compare_rates.sh FLOPWATCH TRIALS 'CMD_A' 'CMD_B'
set -eu
flopwatch=$1
trials=$2
start=$(date +%s)
for _ in $(seq "$trials"); do
    "$flopwatch" compare --run "$3" "$4" --csv - 2>/dev/null || [ $? = 1 ]
done | awk -F, -v start="$start" '
    $1 == "name" {
        for (i = 1; i <= NF; i++) column[$i] = i
        trial++
        next
    }
    {
        verdict = $column["verdict"]
        count[verdict]++
        runs[trial] = $column["base_runs"] + $column["new_runs"]
        if (verdict == "slower" || verdict == "faster") changed[trial] = 1
        if (verdict != "slower" && verdict != "light") missed[trial] = 1
    }
    END {
        for (i = 1; i <= trial; i++) {
            processes += runs[i]; alarms += changed[i]; caught += !missed[i]
        }
        "date +%s" | getline now
        printf "%d comparisons in %d s, %.1f runs each: ", trial, now - start, processes / trial
        printf "%d with a change, %d with every case slower\n", alarms, caught
        for (verdict in count) printf "%8d %s\n", count[verdict], verdict
    }'
