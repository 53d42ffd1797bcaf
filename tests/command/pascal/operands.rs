//! The processor has a version of an instruction for each size and shape of operand. Whichever a program gets,
//! its numbers must be the same.

use super::*;
use std::fmt::Write as _;

const TYPES: [(&str, [i64; 4]); 5] = [
    ("Byte", [0, 1, 128, 255]),
    ("ShortInt", [-128, -1, 0, 127]),
    ("Word", [0, 255, 32768, 65535]),
    ("Integer", [-32768, -1, 256, 32767]),
    ("LongInt", [-2147483648, -1, 65536, 2147483647]),
];
/// A variable, an element, a field behind a pointer, and an element behind one.
const PLACES: [&str; 4] = ["V", "A[I]", "P^.F", "P^.E[I + 1]"];

fn truths(left: i64, right: i64) -> String {
    let all =
        [left < right, left <= right, left == right, left != right, left > right, left >= right];
    all.map(|holds| if holds { '1' } else { '0' }).iter().collect()
}

#[test]
fn every_type_in_every_place_is_stored_widened_and_compared_by_its_value() {
    for (name, values) in TYPES {
        let mut source = format!(
            "type R = record F: {name}; E: array[1..3] of {name} end;
            var V: {name}; A: array[0..2] of {name}; P: ^R; I: Byte;
            B: Byte; S: ShortInt; W: Word; N: Integer; L: LongInt;
            begin New(P); I := 1;\n"
        );
        let mut expected = String::new();
        let others = TYPES.iter().zip(["B", "S", "W", "N", "L"]);
        let others: Vec<_> =
            others.flat_map(|((_, values), name)| values.map(|value| (name, value))).collect();
        let literal = |value: i64| format!("LongInt(${:X})", value as i32);

        for (place, value) in
            PLACES.into_iter().flat_map(|place| values.map(|value| (place, value)))
        {
            writeln!(source, "{place} := {}; L := {place}; Write(L);", literal(value)).unwrap();
            write!(expected, "{value}").unwrap();

            for &(other, its_value) in &others {
                writeln!(source, "{other} := {};", literal(its_value)).unwrap();
                for right in [other.into(), literal(its_value)] {
                    let tests = ["<", "<=", "=", "<>", ">", ">="]
                        .map(|sign| format!("Ord({place} {sign} {right})"));
                    writeln!(source, "Write({});", tests.join(", ")).unwrap();
                    expected += &truths(value, its_value);
                }
            }
        }
        assert_eq!(output_of(&(source + "end.")), expected, "{name}");
    }
}

#[test]
fn a_case_with_many_arms_finds_the_first_that_fits() {
    let arm_of = |value: i32| match value {
        -3..=-1 => 'a',
        0 | 7 => 'b',
        2..=9 => 'c',
        100 => 'd',
        _ => '.',
    };
    let expected: String = (-128..=127).map(arm_of).collect();
    for name in ["ShortInt", "Integer", "LongInt"] {
        let source = format!(
            "var V: {name}; begin for V := -128 to 127 do case V of
            -3..-1: Write('a'); 0, 7: Write('b'); 2..9: Write('c'); 100: Write('d') else Write('.') end end."
        );
        assert_eq!(output_of(&source), expected, "{name}");
    }
}

#[test]
fn a_program_may_have_more_constants_than_there_are_slots_for() {
    let sums: String = (1..=40_000).map(|number| format!("Inc(L, {number});\n")).collect();
    let source = format!(
        "var L: LongInt; X: Real; begin {sums} X := 0.5; Write(L, X * 2.5 + 0.125:6:3) end."
    );
    assert_eq!(output_of(&source), format!("{} 1.375", 40_000 * 40_001 / 2));
}

#[test]
fn reals_give_the_same_from_variables_and_from_constants() {
    let mut source = String::from("var X, Y, Z: Real; begin X := 6; Y := 1.5;");
    let mut expected = String::new();
    for (sign, result) in [('+', 7.5), ('-', 4.5), ('*', 9.0), ('/', 4.0)] {
        for (left, right) in [("X", "Y"), ("X", "1.5"), ("6.0", "Y"), ("(X + 0)", "(Y + 0)")] {
            write!(source, "Z := {left} {sign} {right}; Write(Z:4:1, {left} {sign} {right}:4:1);")
                .unwrap();
            write!(expected, "{result:4.1}{result:4.1}").unwrap();
        }
    }
    assert_eq!(output_of(&(source + "Write(Y * Y:5:2) end.")), expected + " 2.25");
}

#[test]
fn assigning_a_real_copies_its_six_bytes() {
    // With an exponent of 0 it is worth 0, whatever the others are.
    let source = "var X, Y: Real; Bytes: array[1..6] of Byte absolute Y; I: Byte;
        begin FillChar(X, 6, 7); Mem[Seg(X):Ofs(X)] := 0; Y := X;
        for I := 1 to 6 do Write(Bytes[I]); Write(Y:4:1) end.";
    assert_eq!(output_of(source), "077777 0.0");
}

#[test]
fn a_case_with_labels_far_apart_finds_its_arm() {
    let labels = [i32::MIN + 1, -70_000, -1, 5, 1000, 65_536, 9_000_000, i32::MAX - 1];
    let arms: String =
        labels.iter().enumerate().map(|(arm, label)| format!("{label}: Write({arm});")).collect();
    let calls: String = labels
        .iter()
        .map(|label| format!("Pick(Pred({label})); Pick({label}); Pick(Succ({label}));"))
        .collect();
    let source = format!(
        "procedure Pick(V: LongInt); begin case V of {arms} else Write('.') end end; begin {calls} end."
    );
    assert_eq!(output_of(&source), ".0..1..2..3..4..5..6..7.");
}

#[test]
fn calculating_with_a_constant_gives_the_same_in_every_place() {
    for (name, values) in TYPES {
        let mut source = format!(
            "type R = record F: {name}; E: array[1..3] of {name} end;
            var V: {name}; A: array[0..2] of {name}; P: ^R; I: Byte; begin New(P); I := 1;\n"
        );
        let mut expected = String::new();
        for place in PLACES {
            for (value, constant) in values.into_iter().flat_map(|value| {
                [1, 2, 3, 7, 10, 256, 32767, 65536, 2147483647].map(|constant| (value, constant))
            }) {
                writeln!(
                    source,
                    "{place} := LongInt(${:X}); Write({place} div {constant}, ' ', {place} mod {constant}, ' ');
                    Inc({place}); {place} := {place} - 1; WriteLn({place});",
                    value as i32
                )
                .unwrap();
                writeln!(expected, "{} {} {value}", value / constant, value % constant).unwrap();
            }
        }
        assert_eq!(output_of(&(source + "end.")), expected, "{name}");
    }
}

/// One place of each shape, for the program of [`in_every_place`].
const SHAPES: [&str; 9] = [
    "G.F",
    "G.E[I]",
    "G.M[I, 2]",
    "Own.F",
    "Own.E[I]",
    "Outer.F",
    "Outer.M[2, I]",
    "P^.F",
    "Screen.E[I]",
];

fn in_every_place(name: &str, statements: &str) -> String {
    output_of(&format!(
        "type R = record F: {name}; E: array[1..3] of {name}; M: array[1..2, 1..2] of {name} end;
        var G: R; P: ^R; Screen: R absolute $B900:0; I: Integer;
        procedure Enclosing; var Outer: R;
          procedure Inner; var Own: R; begin {statements} end;
        begin Inner end;
        begin New(P); I := 1; Enclosing end."
    ))
}

#[test]
fn a_calculation_gives_the_same_between_any_three_places() {
    let numbers = [("+", 124), ("-", 76), ("div", 4), ("mod", 4), ("and", 0), ("xor", 124)];
    let reals = [("+", 124), ("-", 76), ("*", 2400)];
    let types = TYPES.map(|(name, _)| (name, &numbers[..], "")).into_iter();

    for (name, results, format) in types.chain([("Real", &reals[..], ":0:0")]) {
        let (mut statements, mut expected) = (String::new(), String::new());
        for (number, left) in SHAPES.into_iter().enumerate() {
            for (other, right) in
                SHAPES.into_iter().enumerate().filter(|&(other, _)| other != number)
            {
                for (turn, (sign, result)) in results.iter().enumerate() {
                    let to = SHAPES[(number + other + turn) % SHAPES.len()];
                    statements += &format!(
                        "{left} := 100; {right} := 24; Write(Ord({left} > {right}));
                        {to} := {left} {sign} {right}; WriteLn({to}{format});"
                    );
                    writeln!(expected, "1{result}").unwrap();
                }
            }
        }
        assert_eq!(in_every_place(name, &statements), expected, "{name}");
    }
}

#[test]
fn a_case_finds_its_arm_from_any_place() {
    for (name, _) in TYPES {
        let arms =
            "1: Write('a'); 2: Write('b'); 4, 5: Write('c'); 120: Write('d') else Write('.')";
        let statement = |place| {
            format!(
                "{place} := 5; case {place} of {arms} end; Inc({place}); case {place} of {arms} end;"
            )
        };
        assert_eq!(
            in_every_place(name, &SHAPES.map(statement).concat()),
            "c.".repeat(SHAPES.len()),
            "{name}"
        );
    }
}

#[test]
fn one_instruction_can_read_the_screen_twice() {
    let source = "uses Crt; type Cell = record Code, Color: Byte end; var A, B: ^Cell;
        begin Write('17'); A := Ptr($B800, 0); B := Ptr($B800, 2);
        A^.Code := A^.Code + B^.Code - 48; Write(A^.Code > B^.Code, B^.Code - A^.Code) end.";
    assert_eq!(screen_of(source), "87TRUE-1");
}
