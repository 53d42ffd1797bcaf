//! The emulated clock.

use super::*;

/// Emulated seconds of `body`, by the program's own clock, which a seed starts at a whole hour.
fn seconds_of(counter_type: &str, body: &str, arguments: &str) -> f64 {
    let source = format!(
        "uses Crt, Dos;
        var N: {counter_type}; Turn, I, J, K: Integer; L, M: LongInt; X, Y, Z: Real; S, T: string;
          B: Boolean; A: array[0..9, 0..9] of Integer; Big: array[1..8002] of Byte; H, Min, Sec, C: Word;
        procedure Nothing(A, B: Integer); begin end;
        begin J := 7; K := 3; M := 100000; Y := 1.2345; Z := 6.789; T := 'abcdefghijklmnopqrst';
          {body};
          GetTime(H, Min, Sec, C); ClrScr; Write(Min * 60 + Sec + C / 100:0:2) end."
    );
    let ran = program(source).run_program(&format!("--seed 1 {arguments}"), "");
    ran.out.trim().parse().unwrap_or_else(|_| panic!("{body}: {ran:?}"))
}

#[test]
fn on_3000_cycles_each_statement_takes_its_recorded_time() {
    let table = reference_text("pace-code.tsv");
    assert_eq!(table.lines().count(), 1 + 26);

    for row in table.lines().skip(1) {
        let (statement, recorded) = row.split_once('\t').unwrap();
        let recorded: f64 = recorded.parse().unwrap();
        let (counter_type, statement) = statement
            .strip_prefix("empty for loop, ")
            .map_or(("Integer", statement), |name| (name, ""));

        // About two seconds, since the clock moves 18 times in one.
        let count = (20_000.0 / recorded).ceil();
        let body =
            format!("for Turn := 1 to 100 do for N := 1 to {count} do begin {statement} end");
        let microseconds = seconds_of(counter_type, &body, "--cycles 3000") * 1e6 / (100.0 * count);
        assert!((1.0 / 1.5..1.5).contains(&(microseconds / recorded)), "{row}: {microseconds}");
    }
}

#[test]
fn with_no_option_a_delay_loop_keeps_its_length_and_calculation_is_fast() {
    let delay = seconds_of("LongInt", "for N := 1 to 1000000 do", "");
    assert!((1.9..2.1).contains(&delay), "{delay}");
    assert!(seconds_of("LongInt", "for N := 1 to 100000 do X := Y / Z", "") < 0.1);
}

#[test]
fn cycles_change_calculation_but_not_delay() {
    let seconds = seconds_of("LongInt", "Delay(1000); for N := 1 to 1000000 do", "--cycles 6000");
    assert!((1.9..2.1).contains(&seconds), "{seconds}");
}

#[test]
fn setting_the_time_moves_only_the_programs_clock() {
    let source = "uses Crt, Dos; var Y, M, D, W: Word; Start: LongInt; begin
        SetDate(1999, 12, 31); SetTime(23, 59, 59, 0); Delay(2000); GetDate(Y, M, D, W); Write(Y, M, D, W);
        Start := MemL[$40:$6C]; repeat until MemL[$40:$6C] > Start + 18; Write(Start div 10:2) end.";
    assert_eq!(screen_of(source), "2000116 1");
}

#[test]
fn a_seed_and_a_script_give_the_same_bytes_every_time() {
    let folder = program(format!(
        "{GRAPH} Randomize; while ReadKey <> #13 do begin
          repeat Inc(Mode); PutPixel(Random(640), Random(480), Mode) until KeyPressed or (Mode > 900);
          for Driver := 1 to 30000 do; Circle(Random(640), 99, Mode mod 99); Delay(50) end end."
    ));
    let record = || {
        assert_eq!(folder.run_program("--seed 3 --record run.gif", "abcdef\n").code, 0);
        fs::read(folder.path("run.gif")).unwrap()
    };
    let first = record();
    assert!((0..3).all(|_| record() == first));
}
