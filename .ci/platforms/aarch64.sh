#!/usr/bin/env bash
# The libraries and the profiler for 64-bit Arm, run under qemu-user.
# shellcheck source=.ci/clients.sh
source "$(dirname "$0")/../clients.sh"

need_packages {gcc,gfortran}-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
toolchain=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_Fortran_COMPILER=aarch64-linux-gnu-gfortran)

install_build installed "${toolchain[@]}" -DFLOPWATCH_FORTRAN=ON -DFLOPWATCH_{MPI,LAPACK,JANSSON,LIBDW}=OFF
build_clients found "${toolchain[@]}" -DCMAKE_PREFIX_PATH="$scratch/installed"
run_clients found qemu-aarch64 -L /usr/aarch64-linux-gnu

# qemu shows the host's clock source, so the runs above did not use Arm's counter. It looks in its
# -L folder first, and this one names that counter.
source=arm/sys/devices/system/clocksource/clocksource0
mkdir -p $source
echo arch_sys_counter >$source/current_clocksource
ln -s /usr/aarch64-linux-gnu/lib arm/lib
run_clients found qemu-aarch64 -L "$scratch/arm"

# The profiler, on the mock BLAS of its unit tests. The inner qemu passes LD_PRELOAD on to its guest.
export QEMU_LD_PREFIX=$scratch/arm
compile() {
    quietly aarch64-linux-gnu-gcc -O2 -D_GNU_SOURCE -pthread -L. -Wl,-rpath,"$scratch" \
        "$root/testing/unit/profile/$1" "${@:2}"
}
for id in 1 2 3; do
    integer=int$((id == 3 ? 64 : 32))_t
    compile mock_blas.c -shared -fPIC -DMOCK_ID=$id -DMOCK_INTEGER=$integer -o libmock_blas$id.so
    compile plugin.c -shared -fPIC -DMOCK_INTEGER=$integer -lmock_blas$id -o libplugin$id.so
done
compile host_program.c -lmock_blas1 -lm -o lazy_program
compile host_program.c -lmock_blas1 -lm -fno-pie -no-pie -Wl,-z,now -o fixed_program
compile loader_program.c -ldl -o loader_program

# expect_calls CALLS PROGRAM...: it prints what it prints alone, and CALLS have the status ok.
expect_calls() {
    local alone profiled
    alone=$(qemu-aarch64 "${@:2}")
    profiled=$(qemu-aarch64 installed/bin/flopwatch profile -o calls.json -- \
        qemu-aarch64 "${@:2}" 2>errors) || fail "${*:2} failed: $(cat errors)"
    [ "$profiled" = "$alone" ] || fail "${*:2} printed '$profiled', and '$alone' alone"
    expect_json calls.json "reduce (.cases[] | select(.status == \"ok\")) as \$row
        ({}; .[\$row.case] += \$row.calls) == $1"
}

for program in ./lazy_program ./fixed_program; do
    expect_calls '{"dtrsm m=3 n=2 side=R uplo=U transa=T diag=U ldb=4": 1, "ddot n=6": 1,
        "zdotc n=9 incy=2": 1}' $program conventions
    expect_calls '{"dgemm m=3 n=4 k=5 transb=T lda=6 ldb=7 ldc=8": 1, "zdotu n=7": 1}' \
        $program registers
    expect_calls '{"ddot n=5": 2, "dpotrf n=9 uplo=U": 1}' $program by_address
done
expect_calls '{"ddot n=1": 4000, "ddot n=2": 4000, "dgetrf m=3 n=4": 8, "dpotrf n=9 uplo=U": 1}' \
    ./lazy_program threads
expect_calls '{"ddot n=1": 1, "ddot n=2": 1}' ./lazy_program escapes
for mode in lazy now; do
    expect_calls '{"ddot n=1": 3, "ddot n=2": 3, "ddot n=3": 3}' \
        ./loader_program $mode libplugin{1,2,3}.so
    expect_json calls.json '[.cases[].library] | unique | length == 3'
done

# These calls sleep for n microseconds, and all of them lie within the run.
start=$EPOCHREALTIME
expect_calls '{"ddot n=2000": 3, "ddot n=9000": 1}' ./lazy_program timed
expect_json calls.json "all(.cases[]; .seconds >= .n * 0.99e-6) and
    ([.cases[].total_seconds] | add) < $EPOCHREALTIME - $start"
