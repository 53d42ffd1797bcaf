//! The `retrobgi` command, or for a browser the playground's engine. The layer, in `layer/`, is a
//! crate of its own, which this one uses as any other program would.
// The native build finds what neither front end uses.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

// Its unit tests run natively, on a stand-in for the page.
#[cfg(any(target_family = "wasm", test))]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod command;
mod language;
mod pascal;
mod programs;
mod stack;
#[cfg(test)]
mod testing;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    command::main()
}

/// The page calls the functions of `browser/boundary.rs` instead.
#[cfg(target_family = "wasm")]
fn main() {}
