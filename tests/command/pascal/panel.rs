//! How the panel lays out a program's data, and `--break`.

use super::explain::explained;
use super::*;
use crate::page::Step;

/// The first step at which a line that has `text` is about to run.
#[track_caller]
fn step_at<'a>(steps: &'a [Step], text: &str) -> &'a Step {
    let is_it = |row: &String| row.contains('►') && row.contains(text);
    steps.iter().find(|step| step.source.iter().any(is_it)).unwrap()
}

#[test]
fn a_routine_shows_the_global_grid_that_it_names_with_the_last_change() {
    let steps = explained(
        "var Unused: Byte; Board: array[1..3, 'a'..'c'] of Boolean;
        procedure Put(Row: Byte); begin Board[Row, 'b'] := True;
        Write end;
        begin Put(2) end.",
    );
    let step = step_at(&steps, "Write");
    let rows =
        ["Put(Row=2)", "Board=", "'a' 'b' 'c'", "1   ·   ·   ·", "2   ·   T   ·", "3   ·   ·   ·"];
    assert_eq!(step.panel[1..7], rows);
    assert_eq!(step.panel[7..], ["the main program", "Unused=0"]);
    assert_eq!(step.marked, ["T"]);
}

#[test]
fn no_number_is_split_and_a_long_array_shows_the_part_that_changes() {
    let steps = explained(
        "var A: array[1..300] of Integer; I: Integer;
        begin for I := 1 to 300 do A[I] := 1000 + I end.",
    );
    for (number, step) in steps.iter().skip(2).step_by(2).take(300).enumerate() {
        assert_eq!(step.marked, [(1001 + number).to_string()]);
        for (index, values) in step.panel.iter().filter_map(|row| row.split_once(": ")) {
            for (place, value) in (index.parse::<usize>().unwrap()..).zip(values.split_whitespace())
            {
                assert_eq!(value.parse(), Ok(if place <= number + 1 { 1000 + place } else { 0 }));
            }
        }
    }
}

#[test]
fn records_have_a_row_each_and_a_var_parameter_says_which_it_is() {
    let steps = explained(
        "type Pupil = record Name: string[9]; Mark: Byte end;
        procedure Work; var Class: array[1..2] of Pupil;
          procedure Raise(var M: Byte); begin Class[1].Name := 'Ana'; M := 7;
          Write end;
        begin Raise(Class[2].Mark) end; begin Work end.",
    );
    let panel = step_at(&steps, "Write").panel[1..].join("|");
    let expected =
        "Raise(M=7 (is Class[2].Mark of Work))|Class=|Name Mark|1 'Ana'    ?|2     ?    7|Work|";
    assert!(panel.starts_with(expected), "{panel}");
}

#[test]
fn a_disposed_node_does_not_look_alive() {
    let steps = explained(&fs::read_to_string(example("LIST.PAS")).unwrap());
    let step = steps.iter().find(|step| step.panel[0] == "↑ RemoveFirst ends").unwrap();
    let rows =
        ["Old=→#2 (disposed)", "Value Next", "#1    30  →#3", "#3    40  nil", "#4    20  →#1"];
    assert_eq!(step.panel[3..8], rows);
    assert_eq!(step.panel[8], "#2 disposed at line 35");
}

#[test]
fn a_method_shows_the_fields_of_its_real_type_and_a_unit_its_name() {
    let unit = "unit Shapes; interface type Shape = object X: Byte; constructor Init; procedure Go; virtual; end;
        implementation constructor Shape.Init; begin X := 1 end; procedure Shape.Go; begin
        Write end; end.";
    let source = "uses Shapes; type Ring = object(Shape) R: Byte end; var It: Ring; begin It.Init; It.R := 5; It.Go end.";
    let folder = program(source).with("Shapes.pas", unit);
    folder.run_program("--page a.html", "");

    let steps = crate::page::steps(&folder.read("a.html"));
    assert_eq!(
        step_at(&steps, "Write").panel[1..4],
        ["depth 1, deepest 1, in Shapes.pas", "Shape.Go", "X=1, R=5"]
    );
}

#[test]
fn older_calls_show_their_variables() {
    let folder = program(
        "uses Crt; procedure Leer; var C: Char; begin C := ReadKey; if C <> #13 then Leer;
        Write(C) end;
        begin Leer end.",
    );
    folder.run_program("--page a.html", "ab\n");
    let steps = crate::page::steps(&folder.read("a.html"));
    assert_eq!(step_at(&steps, "Write").panel[1..5], ["Leer", "C=#13", "Leer C='b'", "Leer C='a'"]);
}

#[test]
fn a_breakpoint_must_be_at_a_statement() {
    let folder = program("uses Tools;\n\nbegin\n  Work\nend.")
        .with("TOOLS.PAS", "unit Tools; interface procedure Work; implementation\nprocedure Work; begin Write(1) end; end.");
    assert_eq!(folder.run_program("--break 4 --break tools:2", "").code, 0);
    folder
        .run_program("--break 2", "")
        .is_error("A.PAS: line 2: no statement starts here for --break; the next one is at line 4");
    folder.run_program("--break Gone:2", "").is_error("no such unit");
    folder.run_program("--break 0", "").is_error("expected a line's number");
}
