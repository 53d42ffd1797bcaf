//! What a beginner is told: the cases of `tests/mistakes`, and others of their kinds.

use super::*;

/// The first message, without the source that it quotes.
fn first_message(ran: &Ran) -> &str {
    ran.err.lines().next().unwrap_or_default()
}

#[test]
fn each_listed_mistake_gets_its_code_its_line_and_its_words() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/mistakes");
    let cases = fs::read_to_string(folder.join("cases.tsv")).unwrap();
    assert_eq!(cases.lines().count(), 1 + 18);

    for case in cases.lines().skip(1) {
        let [file, command, code, line, says] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let ran =
            program(fs::read(folder.join(file)).unwrap()).run(&format!("{command} A.PAS"), "");
        assert_eq!(ran.code.to_string(), code, "{file}: {ran:?}");

        match first_message(&ran).split_once(&format!("line {line}")) {
            Some((_, cause)) => assert!(cause.contains(says), "{file}: {cause}"),
            None => assert_eq!((says, ran.err.as_str()), ("-", ""), "{file}"),
        }
    }
}

#[test]
fn an_error_says_what_to_write() {
    for (statement, advice) in [
        ("InitGraph(N, N, '')", "'uses Graph;'"),
        ("GetTime(N, N, N, N)", "'uses Dos;'"),
        ("N := N % 2", "write 'mod'"),
        ("if (N > 1) && (N < 5) then", "write 'and'"),
        ("if (N > 1) || (N < 5) then", "write 'or'"),
        ("if N == 1 then", "no '=='; write '='"),
        ("if N => 1 then", "write '>='"),
        ("N += 1", "X := X + Y"),
        ("N++", "Inc(X)"),
        ("while (N := 1) do", "'=' to compare"),
        ("N := N – 1", "dash; write '-'"),
        ("Write(“a”)", "write ' in place of “"),
        ("Write('a’)", "if ’ is meant to"),
        ("N\u{200b} := 1", "invisible character here, U+200B"),
        ("Ν := 1", "Greek letter that only looks like the Latin one; type 'N'"),
        ("Año := 1", "write 'n'"),
        ("N := 1；", "write ';'"),
        ("printf('a')", "has Write"),
        ("P[1] := 1", "write P^ before '['"),
        ("var M: Byte", "before the 'begin'"),
    ] {
        let source = format!(
            "type Row = array[1..2] of Byte; var N: Integer; P: ^Row;\nbegin {statement} end."
        );
        let ran = program(source).run("check A.PAS", "");
        ran.is_error("A.PAS: line 2: ");
        assert!(first_message(&ran).contains(advice), "{statement}: {ran:?}");
    }
}

#[test]
fn a_block_that_is_not_closed_is_named_by_its_line() {
    for (source, cause) in [
        ("begin\n  repeat\n    Write\nend.", "'repeat' of line 2 lacks its 'until'"),
        ("begin\n  repeat\n    begin\n      Write\n  until True\nend.", "'begin' of line 3"),
        ("begin\n  case 1 of\n    1: Write;\n  WriteLn\nend.", "'case' of line 2 lacks"),
        ("begin\n  case 1 of\n    1: Write;\nend.", "'case' of line 2 lacks"),
        ("begin\n  case 1 of\n    1: Write;\n       WriteLn\n  end\nend.", "several statements"),
        ("begin\n  if True then begin\n    Write;\n  else\n    Write\nend.", "'begin' of line 2"),
        ("begin\n  if True then\n    Write;\n  else\n    Write\nend.", "no ';' before it"),
        ("procedure P;\nbegin\n  Write;\nprocedure Q; begin end;\nbegin end.", "'begin' of line 2"),
        (
            "procedure P;\nbegin\n  while True do begin\n    Write\nend;\nbegin\n  P\nend.",
            "'begin' of line 3",
        ),
        (
            "begin\n  begin\n    begin\n      Write\n  end;\n  begin\n  end\nend.",
            "'begin' of line 3",
        ),
        ("begin\n  Write;\n", "'begin' of line 1"),
    ] {
        let ran = program(source).run("check A.PAS", "");
        assert!(ran.code == 2 && first_message(&ran).contains(cause), "{source}: {ran:?}");
    }
}

#[test]
fn what_is_hardly_meant_gets_a_warning_and_an_idiom_gets_none() {
    for (body, warning) in [
        ("if A > 0 then; Write(A)", "after 'then'"),
        ("while A > 0 do; Write(A)", "after 'do'"),
        ("while not KeyPressed do;\n    Write(A)", "after 'do'"),
        ("T := A; A := B; B := T", "'var A'"),
        ("Inc(A)", "'var A'"),
        ("ReadLn(S)", "'var S'"),
        ("with R do X := 1", "'var R'"),
        ("for T := 1 to 2 do S[T] := 'a'", "'var S'"),
        ("while not KeyPressed do; Write(A)", ""),
        ("while Port[$3DA] and 8 = 0 do;", ""),
        ("if IOResult <> 0 then; Write(A)", ""),
        ("for T := 1 to 9 do { wait }; Write(A)", ""),
        ("for T := 1 to 9 do; { wait }\nWrite(A)", ""),
        ("for T := 1 to 9 do; { each }\n        Write(A)", "after 'do'"),
        ("A := A + 1; Write(A)", ""),
        ("while A > 0 do begin Write(A); Dec(A) end", ""),
        ("P^ := 1", ""),
        ("P := @A; A := 1; Write(P^)", ""),
        ("A := 1; asm mov ax, A end", ""),
    ] {
        let source = format!(
            "uses Crt; type Point = record X: Byte end; Address = ^Byte;
procedure Work(A, B: Byte; S: string; R: Point; P: Address); var T: Byte;
begin {body} end; begin end."
        );
        let folder = program(source);
        let ran = folder.run("check A.PAS", "");
        assert!(ran.code == 0 && first_message(&ran).contains(warning), "{body}: {ran:?}");
        assert_eq!(ran.err.is_empty(), warning.is_empty(), "{body}: {ran:?}");
        assert_eq!(folder.run_program("--checks", "").err, ran.err);
        assert_eq!(folder.run_program("", "").err, "");
    }
}

#[test]
fn only_a_recursion_that_would_end_is_advised_to_get_a_bigger_stack() {
    for (body, start, is_advised) in [
        ("Down(N - 1)", 30000, false),
        ("if N <> 0 then Down(N - 2)", 5, false),
        ("if N > 0 then Down(N)", 5, false),
        ("if N > 0 then Down(N - 1)", 30000, true),
    ] {
        let source =
            format!("procedure Down(N: Integer); begin {body} end; begin Down({start}) end.");
        let ran = program(source).run_program("", "");
        assert_eq!((ran.code, ran.err.contains("{$M")), (202, is_advised), "{body}: {ran:?}");
        assert_eq!(ran.err.contains("base case"), !is_advised);
    }
}
