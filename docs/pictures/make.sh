#!/bin/sh
# Makes the README's pictures again.
set -eu
cd "$(dirname "$0")/../.."

record() {
    name=$1
    shift
    cargo run --quiet --release -- --display none --record "docs/pictures/$name.gif" "$@" >/dev/null
}

for mode in cga ega vga; do
    record "$mode" --mode "$mode"
done
record buscarutas buscarutas
record adivina adivina --seed 4765 <tests/reference/adivina/book.input
