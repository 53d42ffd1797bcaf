#!/bin/sh
# Marks Pascal programs: mark.sh INPUT EXPECTED SOLUTION.PAS...
# Each gets INPUT, and must write EXPECTED. None can change a file, or take over two seconds.
input=$1
expected=$2
shift 2
output=$(mktemp)
trap 'rm -f "$output"' EXIT

for solution in "$@"; do
    retrobgi run "$solution" --batch --sandbox --time-limit 2 <"$input" >"$output" 2>/dev/null
    code=$?
    case $code in
        0) if cmp -s "$output" "$expected"; then mark=correct; else mark='wrong output'; fi ;;
        124) mark='too slow' ;;
        125) mark='does not compile' ;;
        *) mark="error $code" ;;
    esac
    printf '%s: %s\n' "$solution" "$mark"
done
