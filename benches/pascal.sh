#!/bin/sh
# Times `retrobgi run` from source to exit, beside Free Pascal.
# Run it as `xvfb-run -s '-screen 0 1024x768x24 -noreset' benches/pascal.sh`. On Debian it needs:
#   hyperfine time fp-compiler fp-units-gfx fp-units-fcl libx11-dev libxext-dev libxrandr-dev
#   libxxf86vm-dev libxi-dev libxxf86dga-dev libgl-dev
set -eu
cd "$(dirname "$0")/.."
cargo build --quiet --release

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
run='target/release/retrobgi run'

# This counts the time that fpc takes to compile, too.
compare() {
    hyperfine --warmup 1 --runs 20 \
        -n "$1, retrobgi" "$run benches/$1.pas $2" \
        -n "$1, fpc" "fpc -Mtp -O2 -dPEER -FE$folder benches/$1.pas && $folder/$1"
}
for program in words life matrices records queens trees digits sets cases paths; do
    fpc -Mtp -O2 -FE"$folder" benches/$program.pas >/dev/null
    hyperfine --warmup 1 --runs 5 -N \
        -n "$program, retrobgi" "$run benches/$program.pas --display none" \
        -n "$program, fpc's machine code" "$folder/$program"
done

compare pixels '--display window --speed max --no-wait'
for program in sieve calls reals mixed; do
    compare $program '--display none'
done
hyperfine --warmup 1 -N -n 'assembler, retrobgi' "$run benches/assembler.pas --display none"

echo 'begin end.' >"$folder/empty.pas"
{
    for number in $(seq 4000); do
        printf 'procedure P%s(N: Integer);\nvar S: string;\nbegin\n' "$number"
        printf '  if N > 1 then Str(N * 3 + %s, S) else WriteLn(S, N / 2)\nend;\n' "$number"
    done
    echo 'begin end.'
} >"$folder/long.pas"
hyperfine --warmup 1 -N \
    -n 'an empty program' "$run $folder/empty.pas --display none" \
    -n '20,000 lines' "$run $folder/long.pas --display none"

echo 'uses Graph; var D, M: Integer; P: Pointer; begin InitGraph(D, M, #0); repeat GetMem(P, 999);
    SetColor(Random(16)); Line(0, 0, Random(640), 479); WriteLn(D); FreeMem(P, 999) until False end.' >"$folder/endless.pas"
for seconds in 60 3000; do
    /usr/bin/time -f "an endless program, after $seconds emulated seconds: %M kB" \
        $run "$folder/endless.pas" --display none --stop-after $seconds >/dev/null
done

/usr/bin/time -f 'PILAS on all three: %e s, on %P of a core' target/release/retrobgi --mode all --no-wait >/dev/null

echo 'uses Crt; begin repeat until KeyPressed end.' >"$folder/key.pas"
echo 'begin repeat until Port[$60] = 1 end.' >"$folder/port.pas"
echo 'begin repeat until Port[$3DA] = 255 end.' >"$folder/retrace.pas"
echo 'uses Dos; var R: Registers; begin repeat R.AX := 3; Intr($33, R) until R.BX = 1 end.' >"$folder/mouse.pas"
for program in examples/FIRE.PAS "$folder"/key.pas "$folder"/port.pas "$folder"/retrace.pas "$folder"/mouse.pas; do
    /usr/bin/time -f "$(basename "$program"): 5 emulated seconds in %e s, on %P of a core" \
        $run "$program" --display window --no-wait --stop-after 5 >/dev/null
done
