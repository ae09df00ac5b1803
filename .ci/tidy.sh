#!/usr/bin/env bash
# tidy.sh [FILE...]: clang-tidy on all C and C++, tests too, or on those files. It leaves out *.cu,
# since Debian's clang cannot read the headers of CUDA 12 and 13.
# shellcheck source=.ci/common.sh
source "$(dirname "$0")/common.sh"

need_packages git make clang-tidy libomp-dev jq gcc-mingw-w64-x86-64-posix \
    gcc-aarch64-linux-gnu libc6-dev-arm64-cross
quietly strict_make deps configure

# One entry a file, since clang-tidy would check a file once for each target that compiles it. A
# file without one takes the flags of its nearest neighbour.
mkdir -p build/tidy
jq 'map(select(.file | test("\\.(c|cpp)$"))) | unique_by(.file)' build/compile_commands.json \
    >build/tidy/compile_commands.json

mpi_headers=$(mpicc --showme:incdirs | cut -d ' ' -f 1)

tidy() {
    xargs -r -d '\n' -n 4 -P "$(nproc)" clang-tidy -p build/tidy --quiet \
        --extra-arg="-isystem$mpi_headers" --extra-arg="-I$root/include" "$@" 2>&1 |
        sed '/ generated\.$/d'
}

files=$(if (($# > 0)); then printf '%s\n' "$@"; else project_files '*.c' '*.cpp' | tr '\0' '\n'; fi)
if ! grep -q '^CMAKE_CUDA_COMPILER:' build/CMakeCache.txt; then
    echo "There is no CUDA Toolkit, so only the files that were compiled are checked."
    files=$(jq -r '.[].file' build/tidy/compile_commands.json | sed "s|^$root/||" | grep -Fx "$files")
fi

status=0
sed -E '/(_windows|aarch64)\.c$/d' <<<"$files" | tidy || status=1
sed '/aarch64\.c$/!d' <<<"$files" | tidy --extra-arg={--target=aarch64-linux-gnu,-UFW_PROCESSOR_HEADER} \
    --extra-arg='-DFW_PROCESSOR_HEADER="preload/bind/aarch64.h"' || status=1
sed '/_windows\.c$/!d' <<<"$files" | tidy --extra-arg=--target=x86_64-w64-mingw32 || status=1
exit $status
