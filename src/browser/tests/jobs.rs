//! Whole jobs, from the page's JSON to the reports, with no browser.

use super::boundary::{MOVES, REPORTS};
use super::reports::Report;
use super::{inbox, perform, typescript};
use miniserde::json::{self, Value};

/// The fields that a job must have. Of one that comes twice, the later counts.
const PLAIN: &str = r#""task":"Run", "main":"A.PAS", "typed":[], "mode":"vga", "language":"en",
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
    let written = reports("File", r#","main":"src/A.PAS""#, &files, &[]);
    assert_eq!(written, [(r#""data/n.txt""#.into(), b"12".into())]);
}

#[test]
fn a_note_has_its_remedy_as_data_in_the_pages_language() {
    let files: [(_, &[u8]); 1] = [("A.PAS", b"begin Write('n\xFAmero') end.")];
    let (checked, _) = &reports("Checked", r#","task":"Check","language":"es""#, &files, &[])[0];
    assert!(checked.contains(r#"{"alphabet":"1252","sample":"número"}"#), "{checked}");
    assert!(checked.contains("página") && !checked.contains("--"), "{checked}");
}

#[test]
fn steps_go_in_over_and_out() {
    let source = b"procedure P; begin\nWrite(1);\nWrite(2)\nend; begin\nP;\nP;\nWrite(3)\nend.";
    let [step_in, over, out] = ["In", "Over", "Out"]
        .map(|motion| format!(r#"{{"motion":"{motion}","step":0,"breakpoints":[]}}"#));
    inbox::set_stepping(json::from_str(&step_in).unwrap());

    let states =
        reports("State", r#","is_debugged":true"#, &[("A.PAS", source)], &[&over, &step_in, &out]);
    let line =
        |(state, _): &(String, _)| state.rsplit(r#""line":"#).next().unwrap()[..1].to_owned();
    assert_eq!(states.iter().map(line).collect::<String>(), "5627");
}

#[test]
fn the_generated_types_name_each_report_as_it_is_sent() {
    Report::Crashed("why".into()).send();
    assert_eq!(taken("Crashed"), [(r#""why""#.into(), Vec::new())]);

    let protocol = typescript::protocol();
    assert!(protocol.contains(r#"{ "kind": "Crashed", "body": string }"#), "{protocol}");
    assert!(protocol.contains(r#"ADAPTERS = ["cga", "ega", "vga"]"#), "{protocol}");
}
