//! `retrobgi run`.

mod alphabets;
mod batch;
mod checks;
mod compile_errors;
mod endings;
mod everyday;
mod explain;
mod files;
mod growth;
mod guesses;
mod limits;
#[cfg(unix)]
mod marking;
mod mistakes;
mod operands;
mod outputs;
mod panel;
mod pc;
mod projects;
mod reach;
mod recordings;
mod sharing;
mod shortcuts;
mod sound;
mod stopping;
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

/// Writes each scan code that its handler gets, up to the release of Q.
#[cfg(unix)]
pub const SCAN_CODES: &str = "uses Crt, Dos; var Last: Byte;
    procedure Keys; interrupt; begin Last := Port[$60]; Write(Last:4); Port[$20] := $20 end;
    begin Write('Keys'); SetIntVec(9, @Keys); repeat until Last = 16 + 128; Write(' ', KeyPressed) end.";

/// Writes the cell of the first click, on a text screen.
#[cfg(unix)]
pub const CLICK: &str = "uses Dos; var R: Registers; begin R.AX := 0; Intr($33, R); R.AX := 1; Intr($33, R);
    Write('Click'); repeat R.AX := 3; Intr($33, R) until R.BX <> 0; Write(R.BX:2, R.CX div 8:3, R.DX div 8:3); ReadLn end.";

fn program(source: impl AsRef<[u8]>) -> Folder {
    Folder::new().with("A.PAS", source)
}

fn everyday(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/everyday").join(name)).unwrap()
}

/// A program of `tests/faults`.
fn fault(name: &str) -> Folder {
    let faults = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/faults");
    program(fs::read(faults.join(name).with_extension("pas")).unwrap())
}

impl Folder {
    /// Runs its `A.PAS`.
    fn run_program(&self, arguments: &str, script: &str) -> Ran {
        self.run(&format!("run A.PAS {arguments}"), script)
    }
}

/// The last screen of a program that must end well, and with no note.
#[track_caller]
fn screen_of(source: &str) -> String {
    let ran = program(source).run_program("", "");
    assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{source}");
    ran.out.trim_end().into()
}

/// The same with `--batch`, for more than a screen holds.
#[track_caller]
fn output_of(source: &str) -> String {
    let ran = program(source).run("run A.PAS --batch", "");
    assert_eq!((ran.code, &*ran.err), (0, ""));
    ran.out
}

/// A program must have got going before a time limit can show anything of it. So a slow machine
/// gets ever more seconds, until what `run` returns for them is right.
#[track_caller]
fn given_time(run: impl Fn(u32) -> Ran, is_right: impl Fn(&Ran) -> bool) {
    let mut runs = [1, 2, 4, 8, 16].into_iter().map(run).inspect(|ran| println!("{ran:?}"));
    assert!(runs.any(|ran| is_right(&ran)));
}
