#!/bin/sh
# Marks Pascal programs: mark.sh INPUT EXPECTED SOLUTION.PAS...
# Each runs alone in an empty folder, for two seconds at most. It gets INPUT on standard input and
# as input.txt, and must write EXPECTED to standard output or to output.txt.
# The marks go to standard output, and the first difference of a wrong output to standard error.
if [ $# -lt 3 ]; then
    echo 'usage: mark.sh INPUT EXPECTED SOLUTION.PAS...' >&2
    exit 2
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM HUP
cat -- "$1" >"$work/input" && cat -- "$2" >"$work/expected" || exit 2
shift 2

# The lines of a file in UTF-8. If it is not Unicode, it is read in code page $2.
# Blanks at a line's end and empty lines at the file's end are left out.
lines_of() {
    case $(od -An -N2 -tx1 "$1") in
        *'ff fe' | *'fe ff') from=UTF-16 ;;
        *) if iconv -f UTF-8 -t UTF-8 "$1" >/dev/null 2>&1; then from=UTF-8; else from=CP$2; fi ;;
    esac
    iconv -f "$from" -t UTF-8 "$1" | LC_ALL=C awk '
        NR == 1 { sub(/^\357\273\277/, "") }
        { sub(/[ \t\r\032]+$/, ""); gsub(/[ \t]*\r/, "\n") }
        $0 == "" { empty = empty "\n"; next }
        { print empty $0; empty = "" }'
}

# A program writes its files in its own code page, which may be any of these.
is_expected() {
    for page in 866 852 850 437; do
        lines_of "$1" $page >"$work/got"
        lines_of "$work/expected" $page >"$work/wanted"
        cmp -s "$work/got" "$work/wanted" && return
    done
    return 1
}

show_first_difference() {
    WANTED=$work/wanted GOT=$work/got LC_ALL=C awk '
        function next_line(file, text) { return (getline text <file) > 0 ? "\"" text "\"" : "nothing" }
        function shown(text) { gsub(/[\001-\037\177]/, "?", text); return substr(text, 1, 200) }
        BEGIN {
            do {
                line++
                wanted = next_line(ENVIRON["WANTED"])
                got = next_line(ENVIRON["GOT"])
            } while (wanted == got && got != "nothing")
            print "  line " line ": expected " shown(wanted) ", got " shown(got)
        }' >&2
}

for solution in "$@"; do
    room=$work/room
    rm -rf "$room" && mkdir "$room"
    if [ -d "$solution" ]; then target=. files=$solution/.; else target=./${solution##*/} files=$solution; fi
    cp -R -H -- "$files" "$room"
    find "$room" -maxdepth 1 \( -iname input.txt -o -iname output.txt \) -delete
    cp "$work/input" "$room/input.txt"

    (cd "$room" && retrobgi run "$target" --batch --time-limit 2) <"$work/input" >"$work/output" 2>/dev/null
    code=$?
    output=$(find "$room" -maxdepth 1 -type f -iname output.txt)

    case $code in
        0) if is_expected "${output:-$work/output}"; then mark=correct; else mark='wrong output'; fi ;;
        124) mark='too slow' ;;
        125) mark='does not compile' ;;
        *) mark="error $code" ;;
    esac
    printf '%s: %s\n' "$solution" "$mark"
    [ "$mark" != 'wrong output' ] || show_first_difference
done
