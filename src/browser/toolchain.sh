# Sourced by build.sh: makes sure that cargo can build for WebAssembly, with its files under $out.

has_wasm_target() { [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; }

if ! has_wasm_target && ! rustup target add wasm32-unknown-unknown; then
    # Where rustup cannot download, conda-forge has a whole toolchain.
    toolchain=$out/playground/toolchain
    host=$(rustc --print host-tuple)
    [ -x "$toolchain/bin/rustc" ] || micromamba create -q -y -p "$toolchain" -c conda-forge --no-deps \
        rust=1.96.0 "rust-std-$host=1.96.0" rust-std-wasm32-unknown-unknown=1.96.0

    export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_LINKER=$(rustc --print sysroot)/lib/rustlib/$host/bin/rust-lld
    export "CARGO_TARGET_$(tr a-z- A-Z_ <<<"$host")_LINKER=cc"
    export PATH=$toolchain/bin:$PATH
fi
