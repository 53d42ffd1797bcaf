#!/usr/bin/env bash
# Times this checkout beside an earlier commit, in turns, so that the machine's noise falls on both.
# Usage: benches/against.sh COMMIT [PROGRAM.PAS ...]. With no programs it takes those of this folder.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
commit=$1
shift
[ $# -gt 0 ] || set -- "$root"/benches/*.pas

earlier=$root/target/against/$commit
if [ ! -d "$earlier" ]; then
    mkdir -p "$earlier"
    git -C "$root" archive "$commit" | tar x -C "$earlier"
fi
for folder in "$earlier" "$root"; do
    cargo build --quiet --release --manifest-path "$folder/Cargo.toml"
done

microseconds() {
    local start=${EPOCHREALTIME//[!0-9]/}
    "$1/target/release/retrobgi" run "$2" --sandbox --display none --seed 1 </dev/null >/dev/null 2>&1
    echo $((${EPOCHREALTIME//[!0-9]/} - start))
}

rounds=11
median() { tr ' ' '\n' | sort -n | sed -n "$((rounds / 2 + 1))p"; }

for program; do
    before=() now=() ratios=()
    for _ in $(seq $rounds); do
        before+=("$(microseconds "$earlier" "$program")")
        now+=("$(microseconds "$root" "$program")")
        ratios+=($((100 * before[-1] / now[-1])))
    done
    ratio=$(median <<<"${ratios[*]}")
    printf '%s: %d ms at %s, %d ms now, %d.%02d times the speed\n' "$(basename "$program")" \
        $(($(median <<<"${before[*]}") / 1000)) "$commit" $(($(median <<<"${now[*]}") / 1000)) \
        $((ratio / 100)) $((ratio % 100))
done
