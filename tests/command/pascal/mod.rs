//! `retrobgi run`.

mod compile_errors;
mod endings;
mod files;
#[cfg(unix)]
mod free_pascal;
mod recordings;
mod time;
mod units;

use crate::*;

const GRAPH: &str = "uses Crt, Graph; var Driver, Mode: Integer;
    begin Driver := Detect; InitGraph(Driver, Mode, 'C:\\BP\\BGI');";

/// Writes the code of each key up to a q.
#[cfg(unix)]
pub const KEY_CODES: &str = "uses Crt; var C: Char; begin Write('Keys'); repeat C := ReadKey; Write(' ', Ord(C)) until C = 'q' end.";
/// For Esc, Tab, Ctrl-A, Space, Up, Left, Home, End, PgUp, PgDn, Ins, Del, F1 and F10.
#[cfg(unix)]
pub const CODES_OF_KEYS: &str = "Keys 27 9 1 32 0 72 0 75 0 71 0 79 0 73 0 81 0 82 0 83 0 59 0 68";

/// Calculates until a key comes, and writes that.
#[cfg(unix)]
pub const BUSY: &str =
    "uses Crt; var X: Real; begin repeat X := Sin(X) until KeyPressed; Write(ReadKey) end.";

fn program(source: impl AsRef<[u8]>) -> Folder {
    Folder::new().with("A.PAS", source)
}

impl Folder {
    /// An installed `fpc` cannot stand in.
    fn run_built_in(&self, arguments: &str, script: &str) -> Ran {
        self.run(&format!("run A.PAS --compiler builtin {arguments}"), script)
    }
}

/// The last screen of a program that must end well, and with no note.
#[track_caller]
fn screen_of(source: &str) -> String {
    let ran = program(source).run_built_in("", "");
    assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{source}");
    ran.out.trim_end().into()
}
