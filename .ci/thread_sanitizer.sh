#!/usr/bin/env bash
# The test of races between regions and reports, under ThreadSanitizer, which needs a build of its own.
# shellcheck source=.ci/common.sh
source "$(dirname "$0")/common.sh"

need_packages make ninja-build
quietly make deps configure BUILD=build-threads CFLAGS="-fsanitize=thread -O1 -g1" \
    CMAKE_FLAGS="-DCMAKE_BUILD_TYPE=Sanitize $(echo -DFLOPWATCH_{CUDA,FORTRAN,MPI,LAPACK}=OFF)"
quietly cmake --build build-threads --parallel "$(nproc)" --target test_regions_races

# Older sanitizers need the address space left in its usual order.
launcher=(setarch -R)
setarch -R true 2>/dev/null || launcher=()
cd build-threads/testing/unit/regions
"${launcher[@]}" ./test_regions_races
"${launcher[@]}" ./test_regions_races races.trace.json
