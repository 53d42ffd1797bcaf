//! The `retrobgi` command. The layer, in `layer/`, is a crate of its own, which this one uses as
//! any other program would.

mod command;
mod pascal;
mod programs;
#[cfg(test)]
mod testing;

fn main() -> std::process::ExitCode {
    command::main()
}
