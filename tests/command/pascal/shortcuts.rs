//! One instruction may do the work of several, as at a call or a return. No program may be able to tell.

use super::*;
use std::fmt::Write as _;

type Relation = fn(&i32, &i32) -> bool;
const RELATIONS: [(&str, Relation); 6] = [
    ("<", i32::lt),
    ("<=", i32::le),
    ("=", i32::eq),
    ("<>", i32::ne),
    (">", i32::gt),
    (">=", i32::ge),
];

#[test]
fn a_routine_that_may_return_at_once_does_so_for_the_same_arguments() {
    for (name, values) in
        [("Integer", [-32768, -1, 0, 2, 32767]), ("Word", [0, 1, 32767, 32768, 65535])]
    {
        let (mut routines, mut calls, mut expected) = (String::new(), String::new(), String::new());
        let tests = RELATIONS.iter().flat_map(|relation| values.map(|bound| (relation, bound)));

        for (number, ((sign, holds), bound)) in tests.enumerate() {
            let test = format!("if N {sign} {bound} then");
            writeln!(
                routines,
                "function F{number}(N: {name}; S: ShortInt): ShortInt; begin {test} F{number} := S else F{number} := S div 2 end;
                function G{number}(L: LongInt; N: {name}): LongInt; far; begin {test} G{number} := L - 1 else G{number} := N end;
                procedure P{number}(N: {name}; var C: Char); begin {test} C := 'y' end;"
            )
            .unwrap();

            for value in values {
                writeln!(
                    calls,
                    "C := 'n'; P{number}({value}, C); WriteLn(C, F{number}({value}, -8) * 10, 1 + G{number}(70000, {value}):7);"
                )
                .unwrap();
                let (letter, short, long) =
                    if holds(&value, &bound) { ('y', -80, 70000) } else { ('n', -40, 1 + value) };
                writeln!(expected, "{letter}{short}{long:7}").unwrap();
            }
        }
        let source = format!(
            "var C: Char; Top: Word; {routines} begin Top := SPtr; {calls} Write(Top - SPtr) end."
        );
        assert_eq!(output_of(&source), expected + "0", "{name}");
    }
}

#[test]
fn a_sum_that_is_returned_wraps_round_in_its_type() {
    let source = "function I(A, B: Integer): Integer; begin I := A + B end;
        function W(A, B: Word): Word; begin W := A + B end;
        function L(A, B: LongInt): LongInt; begin L := A + B end;
        begin Write(LongInt(I(32767, 1)), ' ', LongInt(W(65535, 40000)), ' ', L(MaxLongInt, 2)) end.";
    assert_eq!(output_of(source), "-32768 39999 -2147483647");
}

#[test]
fn a_variable_that_is_set_and_then_returned_keeps_its_value() {
    let source = "var B: Byte; I, J: Integer; K, L, M: LongInt;
        function F1: Byte; begin B := 1; F1 := B end;
        function F2: Integer; begin I := 2; F2 := I end;
        function F3: Integer; begin J := I + 1; F3 := J end;
        function F4: LongInt; begin K := 4; F4 := K end;
        function F5: LongInt; begin L := K + 1; F5 := L end;
        function F6(N: Integer): LongInt; begin M := N; F6 := M end;
        begin Write(F1, F2, F3, F4, F5, F6(6), ' ', B, I, J, K, L, M) end.";
    assert_eq!(output_of(source), "123456 123456");
}

#[test]
fn the_last_call_of_a_recursion_needs_room_like_any_other() {
    let deepest = |call: &str| {
        let source = format!(
            "{{$M 2048,0,0}} {{$F+}} var Depth: Integer; Again: procedure(N: Integer);
            procedure Down(N: Integer); begin if N > 0 then {call}(N - 1) end;
            begin Again := Down; for Depth := 1 to 1000 do begin Down(Depth); WriteLn(Depth) end end."
        );
        let ran = program(source).run_program("--batch", "");
        assert_eq!(ran.code, 202);
        ran.out.lines().filter_map(|line| line.parse::<u16>().ok()).max()
    };
    assert!(deepest("Down").is_some());
    assert_eq!(deepest("Down"), deepest("Again"));
}

#[test]
fn a_loop_that_runs_off_its_array_meets_the_variables_beyond() {
    let cases = [
        ("for I := 0 to 3 do A[I] := V", "0 7 7 7 7 0 3 7 1 0"),
        ("for I := 3 downto -1 do A[I] := V", "7 7 7 7 7 0 -1 7 1 0"),
        // A[5] is I, so the loop goes on with 8, which is After.
        ("for I := 0 to 8 do A[I] := V", "0 7 7 7 7 7 8 7 1 7"),
        ("I := 0; repeat A[I] := V; Inc(I, Step) until I > 20", "0 7 7 7 7 7 21 7 1 7"),
        // A[7] is Step, so the next index is 14.
        ("I := 6; repeat A[I] := V; Inc(I, Step) until I > 8", "0 0 0 0 0 0 14 7 7 0"),
        ("I := 1; repeat A[I] := V; Inc(I, I) until I > 4", "0 0 7 7 0 7 8 7 1 0"),
        (
            "A[2] := 5; for I := 0 to 5 do if A[I] = 5 then After := After * 10 + I",
            "0 0 0 5 0 0 5 7 1 25",
        ),
    ];
    for (statement, expected) in cases {
        let source = format!(
            "var Before: Integer; A: array[0..4] of Integer; I, V, Step, After: Integer; Spare: array[9..30] of Integer;
            begin V := 7; Step := 1; {statement};
            Write(Before, ' ', A[0], ' ', A[1], ' ', A[2], ' ', A[3], ' ', A[4], ' ', I, ' ', V, ' ', Step, ' ', After) end."
        );
        assert_eq!(output_of(&source), expected, "{statement}");
    }
}

/// `--checks` rules them out with instructions of its own, which take no time.
#[test]
fn the_clock_is_the_same_without_them() {
    let source = "{$R-,Q-} var A: array[Byte] of Byte; J, Turn, Found: Word; Start: LongInt; IsLow: Boolean;
        function F(N: Integer): Integer; begin if N < 2 then F := 1 else F := F(N - 1) + F(N - 2) end;
        begin Start := MemL[$40:$6C]; Turn := 0; Found := 0;
          repeat
            Inc(Turn);
            for J := 0 to 255 do A[J] := Ord(J > 255);
            for J := 0 to 255 do IsLow := J < 200;
            J := 0; repeat A[J] := 1; Inc(J, 50) until J > 255;
            for J := 0 to 255 do if A[J] = 1 then Found := F(5)
          until MemL[$40:$6C] > Start;
          Write(Turn) end.";
    for pace in ["", "--cycles 30000"] {
        let turns = |checks| {
            program(source).run_program(&format!("--batch --seed 1 {pace} {checks}"), "").out
        };
        assert!(turns("").parse::<u16>().is_ok_and(|turns| turns > 10), "{pace}");
        assert_eq!(turns(""), turns("--checks"), "{pace}");
    }
}
