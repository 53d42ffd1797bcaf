//! Whole jobs, from the page's JSON to the reports, with no browser.

use super::boundary::{MOVES, REPORTS};
use super::reports::Report;
use super::{inbox, perform, typescript};
use miniserde::json::{self, Value};

/// The fields that a job must have. Of one that comes twice, the later counts.
const PLAIN: &str = r#""task":"Run", "main":"A.PAS", "shown":"A.PAS", "line":1, "column":0,
    "mode":"vga", "palette":"c3", "language":"en", "pc":{"cycles":0,"only_drawing":false}, "input":"",
    "checks":false, "is_debugged":false, "has_keyboard":true, "seed":1"#;

/// Returns the bodies of the reports of one `kind`, as JSON, with their bytes.
fn reports(
    kind: &str,
    fields: &str,
    files: &[(&str, &[u8])],
    moves: &[&str],
) -> Vec<(String, Vec<u8>)> {
    MOVES.set(moves.iter().map(ToString::to_string).collect());
    files.iter().for_each(|&(path, bytes)| inbox::add_file(path.into(), bytes.into()));
    perform(&json::from_str(&format!("{{{PLAIN}{fields}}}")).unwrap(), &inbox::take_files());
    taken(kind)
}

fn taken(kind: &str) -> Vec<(String, Vec<u8>)> {
    let of_kind = REPORTS.take().into_iter().filter_map(|(report, bytes)| match report {
        Value::Object(report) if json::to_string(&report["kind"]) == format!("{kind:?}") => {
            Some((json::to_string(&report["body"]), bytes))
        }
        _ => None,
    });
    of_kind.collect()
}

fn key(code: &str, key: &str, held: &str) -> String {
    let flags = ["shift", "control", "alt"].map(|name| format!(r#""{name}":{}"#, held == name));
    format!(r#"{{"key":{{"code":"{code}","key":"{key}","is_down":true,{}}}}}"#, flags.join(","))
}

#[test]
fn a_browsers_keys_arrive_as_a_pcs() {
    let source = b"uses Crt; var I: Byte; begin for I := 1 to 8 do Write(Ord(ReadKey), ' ') end.";
    let keys = [
        key("Semicolon", "ñ", ""),
        key("ArrowUp", "ArrowUp", ""),
        key("KeyX", "ч", "alt"),
        key("KeyA", "a", "control"),
        key("F1", "F1", "shift"),
    ];
    let output = reports("Output", "", &[("A.PAS", source)], &keys.each_ref().map(String::as_str));
    assert!(output[0].0.contains("164 0 72 0 45 1 0 84 "), "{output:?}");
}

#[test]
fn a_written_file_is_reported_by_its_path_in_the_project() {
    let source = br"var F: Text; begin Assign(F, '..\data\N.TXT'); Append(F); Write(F, 2) end.";
    let files: [(_, &[u8]); 2] = [("src/A.PAS", source), ("data/n.txt", b"1")];
    let written = reports("File", r#","main":"src/A.PAS","shown":"""#, &files, &[]);
    assert_eq!(written, [(r#""data/n.txt""#.into(), b"12".into())]);
}

#[test]
fn a_note_has_its_remedy_as_data_in_the_pages_language() {
    let files: [(_, &[u8]); 1] = [("A.PAS", b"begin Write('n\xFAmero') end.")];
    let (checked, _) = &reports("Checked", r#","task":"Check","language":"es""#, &files, &[])[0];
    assert!(checked.contains(r#"{"alphabet":"1252","path":null,"sample":"número"}"#), "{checked}");
    assert!(checked.contains("página") && !checked.contains("--"), "{checked}");
}

#[test]
fn steps_go_in_over_and_out() {
    let source = b"procedure P; begin\nWrite(1);\nWrite(2)\nend; begin\nP;\nP;\nWrite(3)\nend.";
    let [step_in, over, out] = ["In", "Over", "Out"].map(|motion| {
        format!(r#"{{"motion":"{motion}","step":0,"breakpoints":[],"watches":[],"room":1}}"#)
    });
    inbox::set_stepping(json::from_str(&step_in).unwrap());

    let states =
        reports("State", r#","is_debugged":true"#, &[("A.PAS", source)], &[&over, &step_in, &out]);
    let line =
        |(state, _): &(String, _)| state.rsplit(r#""line":"#).next().unwrap()[..1].to_owned();
    assert_eq!(states.iter().map(line).collect::<String>(), "56277");
}

#[test]
fn the_generated_types_name_each_report_as_it_is_sent() {
    Report::Crashed("why".into()).send();
    assert_eq!(taken("Crashed"), [(r#""why""#.into(), Vec::new())]);

    let protocol = typescript::protocol();
    assert!(protocol.contains(r#"{ "kind": "Crashed", "body": string }"#), "{protocol}");
    assert!(protocol.contains(r#"ADAPTERS = ["cga", "ega", "vga"]"#), "{protocol}");
}

/// The answer at the `|`.
fn answer(task: &str, source: &str) -> String {
    let before = &source[..source.find('|').unwrap()];
    let (line, column) = (before.split('\n').count(), before.rsplit('\n').next().unwrap().len());
    let fields = format!(r#","task":"{task}","line":{line},"column":{column}"#);
    reports("Answer", &fields, &[("A.PAS", source.replace('|', "").as_bytes())], &[]).remove(0).0
}

fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(
            text.contains(part),
            "{part} is not in {}",
            &text[..text.floor_char_boundary(3000)]
        );
    }
}

const NODES: &str = "type Link = ^Node; Node = record Key, Size: Integer; Next: Link end;\n";

#[test]
fn an_unfinished_source_has_its_names_completed() {
    let broken =
        "var G: Nonsense; H: Byte; procedure Early; begin if Oops then begin X := end; Y end;\n";
    let locals =
        answer("Complete", &format!("{NODES}{broken}procedure P(var Head: Link); begin\nHe|"));
    assert_has(
        &locals,
        &["var Head: Link", "var H: Byte", "procedure Early", "function Odd(X: LongInt)"],
    );

    let fields =
        answer("Complete", &format!("{NODES}var A: array[1..2] of Link; begin A[1]^.Next^.|"));
    assert_has(&fields, &["var Key: Integer", "var Next: Link"]);
    assert!(!fields.contains("Odd"));
    assert_has(
        &answer("Complete", &format!("{NODES}var N: Node; begin with N do Si|")),
        &["var Size"],
    );
}

#[test]
fn a_name_is_described_by_its_own_declaration() {
    let source =
        "var I: Char;\nprocedure P; var J: Byte;\n  I: array[1..3] of Word; begin I|[1] := 0 end;";
    assert_has(
        &answer("Describe", source),
        &["var I: array[1..3] of Word", r#""column":2,"length":1,"line":3"#],
    );
    assert_has(&answer("Describe", "var I: Char; procedure P; var I|: Byte;"), &[r#""word":null"#]);
    assert_has(
        &answer("Describe", "uses Graph; begin FloodFill(1, Abs(2), |"),
        &[r#""before":"procedure FloodFill(X, Y: Integer; ","parameter":"BorderColor""#],
    );
}

/// Each state at a breakpoint on the last line but one.
fn states(source: &str, condition: &str, watches: &[&str]) -> Vec<String> {
    let line = source.lines().count() - 1;
    let breakpoint = format!(r#"{{"path":"A.PAS","line":{line},"condition":{condition:?}}}"#);
    let run = format!(
        r#"{{"motion":"Run","step":0,"breakpoints":[{breakpoint}],"watches":{watches:?},"room":1}}"#
    );
    inbox::set_stepping(json::from_str(&run).unwrap());
    let all = reports(
        "State",
        r#","is_debugged":true"#,
        &[("A.PAS", source.as_bytes())],
        &[run.as_str(); 9],
    );
    all.into_iter().map(|(state, _)| state).collect()
}

#[test]
fn a_watch_is_any_expression_that_calls_nothing() {
    let source = format!(
        "{NODES}var A: array[1..3] of Integer; I: Integer; P, Q: Link; S: string; D: set of 1..9;
        function F: Byte; begin F := 1 end;
        procedure Outer(var V: array of Integer); var R: Real;
        procedure Inner; var Unset: Integer; begin with P^ do
        Size := 1;
        end; begin R := 1.5; Inner end; begin A[3] := 7; I := 2; S := 'ab'; D := [2]; New(P); New(P^.Next); P^.Next^.Key := 5; Outer(A) end."
    );
    for (watch, expected) in [
        ("A[I + 1] * -2", "-14"),
        ("Next^.Key", "5"),
        ("R / 2 + Abs(-I)", "2.75"),
        ("S + 'c' + S[1]", "'abca'"),
        ("(S > 'aa') and (I in D) and (Length(S + 'x') = 3)", "TRUE"),
        ("D + [I + 3]", "[2,5]"),
        ("V[High(V)]", "7"),
        ("Chr(I + 64)", "'B'"),
        ("Unset", "?"),
        ("Unset + 1", "no value"),
        ("A[I + 2]", "out of its range"),
        ("Q^.Key", "nil"),
        ("I div (I - 2)", "error 200"),
        ("F", "cannot call"),
        ("I I", "the end of the expression"),
    ] {
        let state = states(&source, "", &[watch]).remove(0);
        let watched = state.split(r#""watches":"#).nth(1).unwrap();
        let is_value = watched.contains(&format!(r#""text":{expected:?}"#));
        assert!(
            is_value || watched.contains(r#""value":null"#) && watched.contains(expected),
            "{watched}"
        );
    }
}

#[test]
fn a_breakpoint_stops_where_its_condition_holds_or_has_no_answer() {
    let source = "var I, N: Integer; begin for I := 1 to 5 do\nInc(N, I)\nend.";
    // The last state is that of the end.
    assert_eq!(
        ["I mod 2 = 0", "N > 99", "J = 1"].map(|it| states(source, it, &[]).len() - 1),
        [2, 0, 5]
    );
    assert_has(&states(source, "I + 1", &[])[0], &["has no answer"]);
}

#[test]
fn a_field_of_a_node_is_named_as_that_field() {
    let source = format!(
        "{NODES}type One = record Only: Integer end; var N: Link; O: ^One;
        procedure P(var A, B: Integer; var C: Link; var D: Node; var E: Integer); begin
        A := 1
        end; begin New(N); New(O); P(N^.Key, N^.Size, N^.Next, N^, O^.Only) end."
    );
    assert_has(&states(&source, "", &[])[0], &["P(#1.Key, #1.Size, #1.Next, #1, #2.Only)"]);
}
