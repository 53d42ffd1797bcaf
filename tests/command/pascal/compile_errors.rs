//! What a student sees of a source that is refused.

use super::*;

#[test]
fn an_error_shows_its_line_with_a_mark_and_keeps_old_files() {
    let folder =
        program("var N: Integer;\nbegin\n  if N > 1 WriteLn(N)\nend.").with("old.png", "old");
    let ran = folder.run_program("--screenshot old.png", "");
    ran.is_error("A.PAS: line 3: expected 'then'");
    assert_eq!(folder.read("old.png"), "old");

    let column = |text| ran.err.lines().rev().find_map(|line| line.find(text)).unwrap();
    assert_eq!(column("^"), column("WriteLn(N)"), "{}", ran.err);
}

#[test]
fn a_source_that_does_not_compile_never_runs() {
    let folder = program("var C: Byte; F: Text; begin Assign(F, 'RAN'); Rewrite(F); C := 256 end.");
    folder.run_program("", "").is_error("constant out of range");
    folder.run_program("--compiler fpc", "").is_error("--compiler");
    assert_eq!(folder.file_count(), 1);
}

#[test]
fn what_is_left_out_is_named_as_such() {
    for (source, message) in [
        ("{$I B.INC}", "B.INC: line 3: "),
        ("uses Gone; begin end.", "Gone"),
        ("uses Closed; begin end.", "TPU"),
        ("uses App; begin end.", "Turbo Vision"),
        ("uses Dos; begin Keep(0) end.", "uses Keep, which needs a full emulator"),
        ("procedure P; external; begin P end.", "P is external, and no object file"),
        ("begin asm\nnop\nfldz end end.", "line 3: expected an instruction of the 286"),
        ("begin asm\njmp @Gone end end.", "line 2: this label marks no instruction"),
    ] {
        let folder = program(source).with("B.INC", "\n\nend").with("CLOSED.TPU", "compiled");
        folder.run_program("", "").is_error(message);
    }
}

#[test]
fn what_is_too_deep_or_too_large_meets_a_limit() {
    let many = |text: &str| text.repeat(50_000);
    for (source, message) in [
        (many("begin "), "nested over 1000 deep"),
        (format!("begin Write({}", many("(")), "nested over 1000 deep"),
        (format!("var B: Boolean; begin B := {}B end.", many("not ")), "line 1: "),
        (format!("type T = {}Byte;", many("record F: ")), "nested over 1000 deep"),
        (many("procedure P; "), "100"),
        (format!("var I: Word; begin I := I{} end.", many(" + I")), "at most 4000 operators"),
        ("{$I A.PAS}".into(), "15"),
        ("type T = array[1..9000, 1..9000] of Real; begin end.".into(), "line 1: "),
        ("var A, B: array[1..40000] of Byte; begin end.".into(), "65520"),
        (" ".repeat(5 << 20), "4 MiB"),
    ] {
        program(source).run_program("", "").is_error(message);
    }
}

#[test]
fn control_characters_in_a_source_do_not_reach_the_terminal() {
    program("begin Write('\x1B[2J\x07' X) end.").run_program("", "").is_error("line 1: ");
}

#[test]
fn a_compile_error_can_be_in_spanish() {
    let ran = program("var N: Byte;\nbegin N := 'ab' end.").run_program("--lang es", "");
    ran.is_error("A.PAS: línea 2: los tipos no coinciden: se esperaba Byte, pero hay string");
    program("begin if 1 > 2 3 end.")
        .run_program("--lang es", "")
        .is_error("se esperaba 'then', pero hay el número 3");
}
