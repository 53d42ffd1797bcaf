#!/bin/sh
# Makes the README's pictures again.
set -eu
cd "$(dirname "$0")/../.."

retrobgi() {
    cargo run --quiet --release -- --display none "$@" >/dev/null
}

retrobgi --mode all --record docs/pictures/all.gif
retrobgi buscarutas --record docs/pictures/buscarutas.gif
retrobgi adivina --seed 4765 --record docs/pictures/adivina.gif <tests/reference/adivina/book.input
retrobgi run examples/HANOI.PAS --explain --record docs/pictures/explain.gif
retrobgi run examples/SNAKE.PAS --seed 1 --stop-after 1 --screenshot docs/pictures/snake.png </dev/null
