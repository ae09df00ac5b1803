#!/usr/bin/env bash
# deps.sh [GOAL...]: installs what those make goals lack, and lists what it could not install.
# It asks whether each tool works rather than whether its package is there, so that tools from
# environment modules, Spack or conda count. It fails only if the build cannot do without one.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=cmake/apt.sh
source cmake/apt.sh

read -ra c_compiler <<<"${FW_SETTING_CC:-cc}"

has() {
    command -v "${1%% *}" >/dev/null
}

links() {
    echo 'int main(void) { return 0; }' | "${c_compiler[@]}" -x c - -o /dev/null "$@" 2>/dev/null
}

has_recent_cmake() {
    has cmake && printf '3.24\n%s\n' "$(cmake --version | awk '{print $3; exit}')" | sort -CV
}

has_fortran() {
    has "${FW_SETTING_FORT:-${FC:-gfortran}}" || compgen -c | grep -E '^(gfortran-[0-9]+|flang|ifx|nvfortran)$' >/dev/null
}

has_mpi() {
    echo '#include <mpi.h>' | mpicc -E -x c - &>/dev/null
}

has_lapack() {
    [[ ${FW_SETTING_LIB:-}${FW_SETTING_OPENBLASDIR:-}${MKLROOT:-} ]] ||
        links -lopenblas || links -llapack -lblas
}

# need required|optional PACKAGES TEST...
need() {
    local -n list=$1
    local packages
    read -ra packages <<<"$2"
    "${@:3}" || list+=("${packages[@]}")
}

find_missing() {
    required=() optional=()
    need required "gcc libc6-dev" links
    need required cmake has_recent_cmake
    [[ $scope != dist ]] || return 0
    need optional gfortran has_fortran
    [[ $scope != lib ]] || return 0
    need required libopenblas-dev has_lapack
    if has nvcc || [[ -x ${FW_SETTING_CUDADIR:-/usr/local/cuda}/bin/nvcc ]]; then
        need required g++ has "${FW_SETTING_CXX:-c++}"
    fi
    [[ $scope != bench ]] || return 0
    need optional pkg-config has pkg-config
    need optional libjansson-dev links -ljansson
    need optional libdw-dev links -ldw
    need optional "libopenmpi-dev openmpi-bin" has_mpi
    need optional gnuplot-nox has gnuplot
    [[ $scope != install && $scope != package ]] || return 0
    need optional libcmocka-dev links -lcmocka
    need optional python3 has python3
    need optional g++ has "${FW_SETTING_CXX:-c++}"
}

# Debian 11 and Ubuntu 22.04 have too old a CMake. The Makefile looks in build-tools/ first.
install_cmake_from_pypi() {
    python3 -m pip --version &>/dev/null || apt_install python3-pip || return
    python3 -m pip install --quiet --target build-tools 'cmake>=3.24' && hash -r
}

scope=${*:-all}
find_missing
if ((${#required[@]} + ${#optional[@]} > 0)); then
    apt_install "${required[@]}" "${optional[@]}" || true
    has_recent_cmake || install_cmake_from_pypi || true
    find_missing
fi
if ((${#optional[@]} > 0)); then
    echo "Could not install these; what needs them is left out: ${optional[*]}" >&2
fi
if ((${#required[@]} > 0)); then
    echo "Could not install these, which the build needs (Debian's names; CMake 3.24 or later):" \
        "${required[*]}" >&2
    exit 1
fi
