# shellcheck shell=bash
# Sourced by every check: strict mode, the checkout as working folder, and ways to get tools.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
tools=$root/build-tools
PATH=$tools/cmake/data/bin:$PATH
# shellcheck source=cmake/apt.sh
source cmake/apt.sh

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

# Installs those of the Debian packages that are missing.
need_packages() {
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} == 0)) || apt_install "${missing[@]}" || fail "cannot install ${missing[*]}"
}

# The project's files that match the patterns, committed or not, each ended by a NUL.
project_files() {
    git ls-files -z --cached --others --exclude-standard -- "$@"
}

# need_conda NAME PACKAGE...: conda-forge's packages in build-tools/NAME. Status 77 means skipped.
need_conda() {
    [[ ! -e $tools/$1/.complete ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "${0##*/}: skipped, since ${*:2} come from conda-forge, and micromamba is missing" >&2
        exit 77
    fi
    micromamba create --quiet --yes --prefix "$tools/$1" --channel conda-forge "${@:2}"
    touch "$tools/$1/.complete"
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || fail "$output"$'\n'"this failed: $*"
}

# The settings of build/. ON, so that a missing dependency fails rather than leaves its tests out.
strict_flags="-DFLOPWATCH_WERROR=ON"
for dependency in FORTRAN MPI LAPACK JANSSON LIBDW CMOCKA; do
    strict_flags+=" -DFLOPWATCH_$dependency=ON"
done

# make GOAL..., for build/ and with its settings.
strict_make() {
    make -C "$root" --no-print-directory CMAKE_FLAGS="$strict_flags" "$@"
}
