//! `run --explain`, as the page records it.

use super::*;
use crate::page::{Step, steps};

pub fn explained(source: &str) -> Vec<Step> {
    let folder = program(source);
    let ran = folder.run_program("--page a.html", "");
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
    steps(&folder.read("a.html"))
}

fn marked_line(step: &Step) -> u32 {
    step.source.iter().find_map(|row| row.split_once(" ►")).unwrap().0.parse().unwrap()
}

/// The rows under the depth, as one text.
fn calls(step: &Step) -> String {
    let rows = step.panel.iter().skip_while(|row| !row.starts_with("depth")).skip(1);
    rows.cloned().collect::<Vec<_>>().join(" ")
}

/// A move to the cell that the ball came from is a return, and any other is a call.
#[test]
fn a_maze_walkers_stack_is_the_one_that_the_recorded_moves_imply() {
    let maze = include_str!("../../../src/programs/textbook/pilas/laberinto.txt");
    let rows: Vec<String> = maze.lines().map(|row| format!("'{row}'")).collect();
    let wall = maze.chars().next().unwrap();
    let source = format!(
        "const Maze: array[1..20] of string[28] = ({}); var Found: Boolean;
        procedure Go(X, Y, Dir: Integer); begin end;
        procedure Walk(X, Y, Dir: Integer);
        const Ways: array[0..3] of Byte = (0, 1, 3, 2);
          DX: array[0..3] of ShortInt = (0, 1, 0, -1); DY: array[0..3] of ShortInt = (1, 0, -1, 0);
        var Turn, W: Byte;
        begin
          for Turn := 0 to 3 do begin W := Ways[Turn];
            if (Y + DY[W] in [1..28]) and (Maze[X + DX[W], Y + DY[W]] <> '{wall}') and (W <> Dir xor 2) and not Found then
            begin Go(X + DX[W], Y + DY[W], W); Maze[X + DX[W], Y + DY[W]] := '{wall}'; Walk(X + DX[W], Y + DY[W], W) end
          end;
          if (X = 19) and (Y = 28) then Found := True;
          Go(X - DX[Dir], Y - DY[Dir], Dir xor 2)
        end;
        begin Walk(2, 1, 0) end.",
        rows.join(",")
    );

    let steps = explained(&source);
    let mut moving = steps.iter().filter(|step| step.panel[0] == "↑ Go ends");
    let mut stack = vec![[2, 1, 0]];
    for line in reference_text("pilas/moves.txt").lines() {
        let numbers: Vec<u8> = line.split(' ').map(|number| number.parse().unwrap()).collect();
        let [x, y, dir] = numbers[..] else { panic!("{line}") };
        let panel = &moving.next().unwrap().panel;

        assert!(panel[1].starts_with(&format!("depth {},", stack.len() + 1)), "{panel:?}");
        assert_eq!(panel[2], format!("Go(X={x}, Y={y}, Dir={dir})"));
        for (row, [x, y, dir]) in panel[3..].iter().zip(stack.iter().rev().take(15)) {
            assert!(row.starts_with(&format!("Walk(X={x}, Y={y}, Dir={dir}) Turn=")), "{row}");
        }

        if dir == stack[stack.len() - 1][2] ^ 2 {
            stack.pop();
        } else {
            stack.push([x, y, dir]);
        }
    }
    assert!(stack.is_empty() && moving.next().is_none());
}

#[test]
fn each_statement_is_a_step_and_a_loop_comes_back_to_its_head() {
    let source = "var I: Byte; begin
        for I := 1 to 2 do
          Write(I);
        while I < 3 do
          Inc(I);
        repeat
          case I of
            3: I := 9
          end
        until I = 9
        end.";
    let lines: Vec<u32> = explained(source).iter().map(marked_line).collect();
    // The page has one more step, for the ended program.
    assert_eq!(lines, [2, 3, 2, 3, 2, 4, 5, 4, 7, 8, 10, 11, 11]);
}

#[test]
fn results_come_back_to_their_callers_and_a_variable_has_no_value_at_first() {
    let steps = explained(
        "function F(N: Byte): Real; var Half: Real;
        begin Half := 0; if N < 2 then begin F := N / 4; Exit end; F := F(N - 1) + F(N - 2) end;
        begin Write(F(2)) end.",
    );
    let news = steps.iter().filter(|step| step.panel[0].starts_with(['↓', '↑']));
    let news: Vec<String> =
        news.map(|step| format!("{}: {}", step.panel[0], calls(step))).collect();
    assert_eq!(
        news,
        [
            "↓ F is called: F(N=2) Half=? the main program",
            "↓ F is called: F(N=0) Half=? F(N=2) Half=0 the main program",
            "↑ F returns 0: F(N=0) Half=0, F=0 F(N=2) Half=0 the main program",
            "↓ F is called: F(N=1) Half=? F(N=2) ← 0 Half=0 the main program",
            "↑ F returns 0.25: F(N=1) Half=0, F=0.25 F(N=2) ← 0 Half=0 the main program",
            "↑ F returns 0.25: F(N=2) Half=0, F=0.25 the main program",
        ]
    );
}

#[test]
fn an_argument_that_its_routine_has_changed_shows_what_it_was() {
    let steps =
        explained("procedure P(N: Byte); begin Dec(N); if N > 0 then P(N) end; begin P(2) end.");
    let first_return = steps.iter().find(|step| step.panel[0] == "↑ P ends").unwrap();
    assert_eq!(calls(first_return), "P(N=0 (was 1)) P(N=1 (was 2)) the main program");
}

#[test]
fn every_kind_of_value_is_shown() {
    let steps = explained(
        "type Day = (Mo, Tu); Days = set of Day; List = ^Node; Node = record V: Integer; Next: List end;
        const Row: array[1..3] of Integer = (5, -6, 7); var L: List; S: string;
        procedure P(D: Day; B: Boolean; C: Char; var T: string; Ds: Days; A: array of Integer; Q, R: List); begin end;
        begin New(L); L^.V := 4; L^.Next := L; S := 'ñ''s'#13; P(Tu, True, #27, S, [Mo, Tu], Row, L, nil) end.",
    );
    let call = calls(steps.iter().find(|step| step.panel[0] == "↑ P ends").unwrap());
    let heading =
        "P(D=Tu, B=TRUE, C=#27, T='ñ''s'#13 (is S), Ds=[Mo,Tu], A=[5,-6,7], Q=→#1, R=nil)";
    assert!(call.starts_with(heading) && call.contains("V Next #1 4  →#1"), "{call}");
}

#[test]
fn explaining_adds_the_deepest_line_and_changes_nothing_that_the_recordings_show() {
    let ran = program(fs::read(example("HANOI.PAS")).unwrap()).run_program("--explain", "");
    assert!(ran.out.ends_with("from A to C\ndeepest 3\n"), "{ran:?}");

    for probe in references("language", "pas") {
        let folder = program(fs::read(&probe).unwrap());
        let plain = folder.run_program("--sandbox --seed 1", "");
        let explained = folder.run_program("--sandbox --seed 1 --explain", "");
        let output = explained.out.rsplit_once("deepest ").unwrap_or_default().0;
        assert_eq!((explained.code, output), (plain.code, plain.out.as_str()), "{probe:?}");
    }
}

#[test]
fn an_error_leaves_the_calls_that_led_to_it_and_is_explained_in_spanish() {
    let folder = program(
        "var A: array[1..2] of Byte; procedure P(N: Byte); begin A[N] := 1; P(N + 1) end; begin P(1) end.",
    );
    let ran = folder.run_program("--range-check --page a.html --lang es", "");
    assert_eq!((ran.code, ran.out.as_str()), (201, "Runtime error 201 at line 1 of A.PAS.\n"));
    assert!(
        ran.err.contains("en la línea 1 de A.PAS. Error de rango") && ran.err.contains(", en P."),
        "{ran:?}"
    );
    let last = steps(&folder.read("a.html")).pop().unwrap();
    let panel = last.panel.join(" ");
    assert!(
        panel.contains("3 está fuera del rango 1..2")
            && panel.contains("P(N=3) A=[1,1] P(N=2) P(N=1)"),
        "{panel}"
    );
    assert!(last.hint.contains("Error de rango"));
}
