#!/usr/bin/env bash
# Makes target/playground/retrobgi.html. It needs Rust and Node 20, and installs the rest.
set -euo pipefail
cd "$(dirname "$0")"
out=${CARGO_TARGET_DIR:-$PWD/../../target}
source ./toolchain.sh

[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund

# The stack cannot grow, and a step back must put its pointer back.
cargo rustc --locked --bin retrobgi --target wasm32-unknown-unknown --profile browser \
    --no-default-features --features cli \
    -- -C link-arg=-zstack-size=$((12 << 20)) -C link-arg=--export=__stack_pointer

# Asyncify lets the engine rest in the middle of a call. It slows what it rewrites, so it is told
# what never rests. WASM_OPT may name a native wasm-opt, which is quicker than npm's.
built=$out/wasm32-unknown-unknown/browser/retrobgi.wasm
engine=$out/playground/engine.wasm
never_rests='_ZN8retrobgi6pascal9processor*,_ZN8retrobgi6pascal8compiler*,_ZN8retrobgi6pascal4code*'
never_rests+=',_ZN8retrobgi5graph*,_ZN8retrobgi5video*,_ZN8iced_x86*,_ZN17annotate_snippets*,_ZN3zip*'
never_rests+=',_ZN8retrobgi6pascal5units7strings*,_ZN8retrobgi6pascal5units4sets*,*run_until_pause*closure*'
never_rests+=',*RunError*Failure*routine*closure*'
never_rests+=',_ZN8retrobgi6pascal2pc3x864core*,*drop_in_place*,*$GT$3fmt17h*'
mkdir -p "$out/playground"
if [ ! "$engine" -nt "$built" ] || [ build.sh -nt "$engine" ]; then
    warnings=$("${WASM_OPT:-node_modules/.bin/wasm-opt}" "$built" -o "$engine" \
        --remove-exports=describe_protocol --asyncify --pass-arg=asyncify-imports@page.rest \
        --pass-arg="asyncify-removelist@$never_rests" -O2 --strip-debug 2>&1) ||
        warnings+=" wasm-opt has failed"
    # It only warns of a name that matches nothing, and the engine would be slower in silence.
    if [ -n "$warnings" ]; then
        rm -f "$engine"
        echo "$warnings" >&2
        exit 1
    fi
fi

node_modules/.bin/tsx tools/protocol.ts "$built" page/engine/generated.ts
node_modules/.bin/tsx tools/assemble.ts "$engine" "$out/playground/retrobgi.html"
