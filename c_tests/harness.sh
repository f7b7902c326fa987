# What the runners share. The first argument is the folder of libqlin.so; no cargo is needed.
set -euo pipefail
lib=$(realpath "${1:?usage: $0 FOLDER_OF_LIBQLIN}")
cd "$(dirname "${BASH_SOURCE[0]}")"
bin=$(mktemp -d)
trap 'rm -rf "$bin"' EXIT
export LD_LIBRARY_PATH=$lib:$bin${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
unset QLIN_DEVICE

flags=(-O1 -Wall -Wextra -Wpedantic -Werror -I../include -pthread -L"$lib" -L"$bin")
c() { "${CC:-cc}" -std=c99 "${flags[@]}" "$@"; }

passed=0 failed=0
# A test passes if it succeeds in silence: the library never prints.
check() {
    local output
    if output=$("$@" 2>&1) && [[ -z $output ]]; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        printf 'FAILED on %s: %s\n%s\n' "${QLIN_DEVICE:-the default device}" "${*#"$bin/"}" "$output"
    fi
}

quietly() { "$@" >/dev/null; }

# glibc counts the freed blocks that each thread keeps as in use, so they would look like a leak.
without_malloc_caches() { GLIBC_TUNABLES=glibc.malloc.tcache_count=0 "$@"; }

is_native() { [[ $1 == cpu || $1 == native* ]]; }

finish() {
    echo "$0: $passed passed, $failed failed"
    ((failed == 0))
}
