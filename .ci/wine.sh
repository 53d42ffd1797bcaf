# Sourced at the top of the checkout: makes cargo able to build for Windows, and Wine able to run that.

target=x86_64-pc-windows-gnu
work=$PWD/target/windows
export CARGO_TARGET_DIR=$work
mkdir -p "$work"

# Where rustup cannot fetch the target, the standard library is built from conda-forge's source.
build_std=()
if ! rustup target add $target 2>/dev/null; then
    sysroot=$work/sysroot-$(rustc --version | cut -d' ' -f2)
    if [ ! -e "$sysroot/ready" ]; then
        rm -rf "$work/conda" "$sysroot"
        micromamba create -q -y -p "$work/conda" -c conda-forge --no-deps "rust-src=${sysroot##*-}"
        mkdir -p "$sysroot/lib/rustlib/$target/lib"
        cp -a "$(rustc --print sysroot)"/{bin,lib} "$sysroot"
        cp -a "$work/conda/lib/rustlib/src" "$sysroot/lib/rustlib"
        for part in rsbegin rsend; do
            RUSTC_BOOTSTRAP=1 "$sysroot/bin/rustc" --target $target --emit=obj \
                -o "$sysroot/lib/rustlib/$target/lib/$part.o" \
                "$sysroot/lib/rustlib/src/rust/library/rtstartup/$part.rs"
        done
        touch "$sysroot/ready"
    fi
    export PATH=$sysroot/bin:$PATH RUSTC_BOOTSTRAP=1
    build_std=(-Zbuild-std)
fi

export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe='
unset DISPLAY
wineboot -i
# Wine 8 lacks this DLL, from which Rust's standard library takes its random numbers.
dll=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -e "$dll" ] || x86_64-w64-mingw32-gcc -shared -x c - -ladvapi32 -o "$dll" <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return RtlGenRandom(bytes, count);
}
C
