//! `--batch` and `check`.

use super::*;

fn batch(source: &str, input: &str) -> Ran {
    program(source).run("run A.PAS --batch", input)
}

const COPIER: &str = "var C: Char; begin while not Eof do begin Read(C); Write(C) end end.";

#[test]
fn standard_output_is_all_that_was_written_and_nothing_else() {
    let long = format!("  año\t {}  \n", "ñ".repeat(70_000));
    let input = long + &"line\n".repeat(99) + "\n\nno end";
    for uses in ["", "uses Crt;"] {
        let ran = batch(&format!("{uses} {COPIER}"), &input);
        assert!(ran == Ran { code: 0, out: input.clone(), err: String::new() }, "{uses}");
    }

    let source = "uses Crt; begin ClrScr; GotoXY(9, 9); Write('a'#13); Write(#10'♥'#13'b'#27);
        asm mov ah, 2; mov dl, '!'; int $21 end end.";
    assert_eq!(batch(source, "").out, "a\n♥\rb←!");
}

#[test]
fn input_reads_alike_however_it_was_saved() {
    let utf_16: Vec<u8> = "\u{feff}año\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in
        ["\u{feff}año\r\n".as_bytes(), b"a\xA4o\r\n\x1A", "an\u{303}o\n".as_bytes(), &utf_16]
    {
        let folder = program(COPIER).with("in", input);
        let mut command = folder.command(BINARY, "run A.PAS --batch");
        let output = command.stdin(fs::File::open(folder.path("in")).unwrap()).output().unwrap();
        assert_eq!(output.stdout, "año\n".as_bytes(), "{input:?}");
    }
    assert!(batch(COPIER, "Ж").err.contains("--codepage 866 shows Ж"));
}

#[test]
fn nothing_waits_at_the_end_of_the_input() {
    let source = "uses Crt; var N: Integer; S: string; begin
        ReadLn(N); Write(N, Ord(ReadKey):4, Ord(ReadKey):3, Eof:5); ReadLn(N, S); Write(N:2, S);
        Delay(60000); Delay(60000); while KeyPressed do ReadKey; repeat until KeyPressed;
        Write(Ord(ReadKey):3); ReadLn end.";
    assert_eq!(
        batch(source, "7\nx\r\n"),
        Ran { code: 0, out: "7 120 13 TRUE 0 13".into(), err: String::new() }
    );
}

#[test]
fn the_exit_code_tells_our_failures_from_the_programs() {
    let failed = batch("var F: Text; begin Write('a'); Assign(F, 'gone'); Reset(F) end.", "");
    assert_eq!((failed.code, failed.out.as_str()), (2, "a"));
    assert!(failed.err.contains("Runtime error 2 at line 1"), "{failed:?}");

    assert_eq!(batch("var C: Byte; begin C := 256 end.", "").code, 125);
    for options in ["--nonsense", "--screenshot gone/a.png", "--time-limit 0"] {
        assert_eq!(
            program("begin end.").run(&format!("run A.PAS --batch {options}"), "").code,
            125
        );
    }
    assert_eq!(run("run gone.pas --batch", "").code, 125);
}

#[test]
fn output_comes_as_it_is_written() {
    use std::io::Read;
    let folder =
        program("var N: Integer; begin Write('N?'); ReadLn(N); repeat WriteLn(N) until False end.");
    let mut command = folder.command(BINARY, "run A.PAS --batch --time-limit 60");
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    let mut output = child.stdout.take().unwrap();
    let mut two = [0; 2];

    output.read_exact(&mut two).unwrap();
    assert_eq!(&two, b"N?");
    child.stdin.as_ref().unwrap().write_all(b"5\n").unwrap();
    output.read_exact(&mut two).unwrap();
    assert_eq!(&two, b"5\n");
    drop(output);
    assert_eq!(child.wait().unwrap().code(), Some(125));
}

#[test]
fn check_compiles_and_runs_nothing() {
    let folder =
        program("uses Extra; var F: Text; begin Assign(F, 'new'); Rewrite(F); Halt(One) end.")
            .with("units/EXTRA.PAS", "unit Extra; interface const One = 1; implementation end.")
            .with("bad.pas", "unit Bad; interface implementation\nvar C: Byte; begin C := 256 end.")
            .with("lossy.pas", "begin\nWrite('Ж') end.");
    for arguments in ["A.PAS --units units", "units/EXTRA.PAS", "lossy.pas"] {
        let ran = folder.run(&format!("check {arguments}"), "");
        assert_eq!(ran, Ran { code: 0, out: String::new(), err: String::new() });
    }
    assert!(!folder.path("new").exists());

    folder.run("check bad.pas", "").is_error("bad.pas: line 2: constant out of range");
    program("uses Gone; begin end.")
        .run("check A.PAS --lang es", "")
        .is_error("A.PAS: línea 1: no se");
    let warned = folder.run("check lossy.pas --codepage 437", "");
    assert!(
        warned.code == 0 && warned.err.contains("lossy.pas: line 2: code page 437"),
        "{warned:?}"
    );
}
