#!/bin/sh
# Times `retrobgi run` from source to exit, beside Free Pascal's ptcgraph on the same X server.
# Run it as `xvfb-run -s '-screen 0 1024x768x24 -noreset' benches/pascal.sh`. On Debian it needs:
#   hyperfine fp-compiler fp-units-gfx fp-units-fcl libx11-dev libxext-dev libxrandr-dev
#   libxxf86vm-dev libxi-dev libxxf86dga-dev libgl-dev
set -eu
cd "$(dirname "$0")/.."
cargo build --quiet --release

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
ours='target/release/retrobgi run benches/pixels.pas --display window --speed max --no-wait'
peer="fpc -Mtp -dPEER -FE$folder benches/pixels.pas && $folder/pixels"
hyperfine --warmup 1 --runs 30 -n 'PutPixel, retrobgi' "$ours" -n 'PutPixel, ptcgraph' "$peer"
hyperfine --warmup 1 -n 'GetPixel, retrobgi' "$ours -- read"
