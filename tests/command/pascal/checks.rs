//! `run --checks`.

use super::*;

fn checked(body: &str) -> Ran {
    let source = format!(
        "uses Dos; type Link = ^Node; Node = record V: Integer; Next: Link end;
        Any = array[0..0] of Byte; Shape = object X: Byte; constructor Init; destructor Done; end;
        var G: Integer; Kept: Node; constructor Shape.Init; begin end; destructor Shape.Done; begin end;
        function Name(N: Byte): string; begin if N > 0 then Name := 'a' end;
        function Sign(N: Byte): Real; begin if N > 0 then Sign := 1 end;
        procedure Give(var N: Integer); begin N := 1 end;
        procedure Take(var N: Integer); begin Write(N) end;
        procedure Work; var I, J: Integer; W: Word; L: LongInt; B: Byte; X: Real; S: string; Cs: set of Char;
        P, Q: Link; A, C: array[1..3] of Integer; R: Node; Y: ^Any; O: ^Shape; Counts: array['a'..'z'] of Byte;
        begin {body}
        end; begin Work end."
    );
    program(source).run_program("--checks --seed 1", "7\n")
}

#[test]
fn each_kind_of_mistake_stops_the_run_and_is_named() {
    for (body, code, words) in [
        ("I := 0; A[I] := 1", 201, "0 is outside the range 1..3"),
        ("I := 300; B := I", 201, "300 is outside the range 0..255"),
        ("S := 'A'; Counts[S[1]] := 0", 201, "'A' is outside the range 'a'..'z'"),
        ("W := 1000; I := W * 40", 201, "40000 is outside"),
        ("L := MaxLongInt; L := L + 1", 215, "LongInt"),
        ("W := 0; W := W - 1", 215, "Word"),
        ("L := Random(1) - 5", 215, "Word"),
        ("I := MaxInt; Inc(I)", 215, "Integer"),
        ("I := 200; I := Sqr(I)", 215, "Integer"),
        ("P := nil; P^.V := 1", 204, "P is nil"),
        ("P := nil; Dispose(P)", 204, "is nil"),
        ("New(P); Dispose(P); Dispose(P)", 204, "disposed at line 10"),
        (
            "New(P); Dispose(P); New(Q); Q^.V := 1; P^.V := 2",
            204,
            "P leads to memory that was disposed",
        ),
        ("New(P); with P^ do begin V := 1; Dispose(P); Write(V) end", 204, "disposed"),
        ("Mark(Q); New(P); Release(Q); P^.V := 1", 204, "disposed"),
        ("New(O, Init); Dispose(O, Done); O^.X := 1", 204, "disposed"),
        ("Inc(I)", 218, "I is used"),
        ("Write(X)", 218, "X is used"),
        ("S := S + 'a'", 218, "S is used"),
        ("Include(Cs, 'a')", 218, "Cs is used"),
        ("P^.V := 1", 218, "P is used"),
        ("A[1] := 1; I := 2; Write(A[I])", 218, "A[I] is used"),
        ("A[1] := 1; C := A; Write(C[1]); Write(C[2])", 218, "C[2] is used"),
        ("FillChar(C, SizeOf(C), 0); Write(C[3], A[1])", 218, "A[1] is used"),
        ("New(P); P^.V := 1; Q := P^.Next", 218, "P^.Next is used"),
        ("New(O, Init); Write(O^.X)", 218, "O^.X is used"),
        ("Take(I)", 218, "N is used before it has a value, in Take"),
        ("Write(Name(1)); Write(Name(0))", 218, "function Name"),
        ("X := Sign(0)", 218, "function Sign"),
    ] {
        let ran = checked(body);
        assert!(ran.code == code && ran.err.contains(words), "{body}: {ran:?}");
    }
}

#[test]
fn what_programs_do_on_purpose_is_no_mistake() {
    for body in [
        "Write(G, Kept.V)",
        "Give(I); Read(J); Str(I + J, S); Write(S)",
        "R.V := 1; Kept := R; R := Kept; Write(R.V)",
        "Sign(0); Name(0)",
        "I := Random(1) - 10; Inc(I, Random(1) - 1); I := I + (Random(1) - 1) * 2",
        "B := 255; Inc(B); W := 0; Dec(W); B := 200; B := B shl 1",
        "I := 199; Mem[$A000:I * 320] := 1",
        "I := -1; Write(I in [1..5])",
        "GetMem(Y, 9); I := 8; Y^[I] := 1; Write(Y^[I]); FreeMem(Y, 9)",
        "P := nil; Write(Seg(P^), Ofs(P^.Next)); Q := @P^",
        "S := ''; Write(S[1] = 'y')",
        "asm mov I, 1 end; Move(I, J, 2); Write(I + J)",
        "for L := 1 to 100000 do begin New(P); P^.V := 1; Dispose(P) end",
        "L := MemAvail; New(P); Dispose(P); if MemAvail <> L then Halt(1)",
        "{$R-,Q-} I := MaxInt; I := I + 1; B := I",
    ] {
        let ran = checked(body);
        assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{body}");
    }
}

#[test]
fn the_examples_pass_and_look_as_they_do_unchecked() {
    for name in ["FIRE", "HANOI", "KOCH", "LIST", "QUEENS", "SNAKE"] {
        let folder = program(fs::read(example(&format!("{name}.PAS"))).unwrap());
        let [plain, checked] = ["", "--checks"]
            .map(|option| folder.run_program(&format!("--seed 1 --stop-after 0.2 {option}"), ""));
        assert_eq!(plain, checked, "{name}");
    }
}
