//! The `retrobgi` command.

fn main() -> std::process::ExitCode {
    retrobgi::cli_main()
}
