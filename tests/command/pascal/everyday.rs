//! Files as people bring them: the cases of `tests/everyday`, and others of their kinds.

use super::projects::zip_of;
use super::*;
use proptest::prelude::*;

/// Without the source that they quote.
fn messages(ran: &Ran) -> String {
    ran.err.lines().filter(|line| !line.contains('|')).collect()
}

#[test]
fn each_listed_case_gets_its_code_its_output_and_its_words() {
    let cases = String::from_utf8(everyday("cases.tsv")).unwrap();
    assert_eq!(cases.lines().count(), 1 + 36);

    for case in cases.lines().skip(1) {
        let fields = case.split('\t').map(|field| if field == "-" { "" } else { field });
        let [file, options, input, code, prints, says] = fields.collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let folder =
            Folder::new().with(file, everyday(file)).with("CALLM.OBJ", everyday("CALLM.OBJ"));
        let ran = folder.run(&format!("run {file} --batch {options}"), &input.replace(r"\n", "\n"));

        let is_said =
            if says == "nothing" { ran.err.is_empty() } else { messages(&ran).contains(says) };
        assert!(
            ran.code.to_string() == code && ran.out.contains(prints) && is_said,
            "{case}: {ran:?}"
        );
    }
}

#[test]
fn a_habit_from_a_newer_pascal_is_told_what_to_write_in_both_languages() {
    for (source, english, spanish) in [
        ("var N: Byte := 1; begin end.", "'const N: Byte = ...'", "'const N: Byte = ...'"),
        ("begin ReadLn( ) end.", "empty parentheses", "paréntesis vacíos"),
        ("begin Halt() end.", "empty parentheses", "paréntesis vacíos"),
        ("begin Write(Pi()) end.", "empty parentheses", "paréntesis vacíos"),
        ("function F(): Byte; begin end; begin end.", "empty parentheses", "paréntesis vacíos"),
        (
            "function F: Byte; begin Exit(1 + 2) end; begin end.",
            "F := 1 + 2; Exit",
            "F := 1 + 2; Exit",
        ),
        ("begin Exit(1) end.", "Halt(N)", "Halt(N)"),
        ("var C: Char; begin for C in 'ab' do end.", "indices", "índices"),
        ("type T = array[1..2] of array of Byte; begin end.", "bounds", "límites"),
        ("begin Write(1.5 + ' m') end.", "comma", "coma"),
        ("uses Crt, WinDos; begin end.", "'Dos'", "'Dos'"),
    ] {
        for (language, advice) in [("en", english), ("es", spanish)] {
            let ran = program(source).run(&format!("check A.PAS --lang {language}"), "");
            assert!(ran.code == 2 && messages(&ran).contains(advice), "{source}: {ran:?}");
        }
    }
}

const SHOW: &str = "procedure Show(Name: string); var F: Text; S: string;
    begin Assign(F, Name); Reset(F); ReadLn(F, S); Close(F); Write(S) end;";

#[test]
fn an_accented_name_finds_its_file_in_any_case_and_form() {
    let source = format!(
        "uses Dos; var R: SearchRec; F: Text; {SHOW} begin Show('año.txt'); Show('lección\\más.txt');
        FindFirst('añ?.*', 0, R); Show(R.Name); Assign(F, 'AñO.TXT'); Rewrite(F); Write(F, 3); Close(F) end."
    );
    let folder = program(source).with("AN\u{303}O.TXT", "1").with("LECCIÓN/MA\u{301}S.TXT", "2");
    assert_eq!(folder.run_program("--sandbox", "").out, "121\n");
    assert_eq!(folder.run_program("", "").out, "121\n");
    assert_eq!((folder.read("AN\u{303}O.TXT"), folder.file_count()), ("3".into(), 3));
}

#[test]
fn the_folders_above_a_program_on_its_old_pc_are_passed_through() {
    let source = format!(
        r"uses Dos; var R: SearchRec; F: Text; {SHOW} begin Show('D:\GAMES\TOWER\LEVELS\ONE.TXT');
        FindFirst('C:\TOWER\LEVELS\*.TXT', 0, R); Write(R.Name); ChDir('\TOWER\LEVELS'); Show('one.txt');
        Assign(F, 'C:\TOWER\LEVELS\TWO.TXT'); Rewrite(F); Write(F, 2); Close(F) end."
    );
    let folder = program(source).with("levels/one.txt", "1").with("ONE.TXT", "other");
    assert_eq!(folder.run_program("", "").out, "1ONE.TXT1\n");
    assert_eq!(folder.read("levels/TWO.TXT"), "2");
}

#[test]
fn a_file_in_another_folder_of_the_project_is_named() {
    for statement in ["Assign(F, 'town.dat'); Reset(F)", "FindFirst('*.DAT', 0, R)"] {
        let source = format!("{{$I-}} uses Dos; var F: file; R: SearchRec; begin {statement} end.");
        let folder = Folder::new().with("SRC/A.PAS", source);
        assert_eq!(folder.run("run SRC/A.PAS", "").err, "");

        let ran = folder.with("RES/TOWN.DAT", "").run("run SRC/A.PAS", "");
        assert!(ran.err.replace('\\', "/").contains("the project has RES/TOWN.DAT"), "{ran:?}");
    }
}

#[test]
fn a_text_in_utf_8_keeps_its_bytes_and_gets_a_note_that_a_dos_text_does_not() {
    let source = "var F: Text; S: string; begin Assign(F, 'T'); Reset(F); ReadLn(F, S); Write(Length(S)) end.";
    for (text, length, advice) in [
        ("año".as_bytes(), "4\n", "-t CP437"),
        ("Жук".as_bytes(), "6\n", "-t CP866' converts it; --codepage 866"),
        (b"a\xA4o", "3\n", ""),
        (b"\xC4\xBF", "2\n", ""),
    ] {
        let ran = program(source).with("T", text).run_program("", "");
        assert!(
            ran.out == length
                && ran.err.contains(advice)
                && ran.err.is_empty() == advice.is_empty(),
            "{ran:?}"
        );
    }
}

#[test]
fn a_code_that_shows_otherwise_in_the_page_that_a_letter_has_chosen_is_named() {
    let note = |strings: &str, options| {
        program(format!("begin Write({strings}) end.")).run_program(options, "").err
    };
    assert!(
        note("'Ú', Chr($E3)", "")
            .contains("Ú needs code page 850, in which #227 shows Ò and not π")
    );
    assert_eq!(
        [note("'Ú', #205", ""), note("'ú', #227", ""), note("'Ú', #227", "--codepage 850")],
        [""; 3]
    );
}

#[test]
fn a_damaged_member_is_named_when_it_is_opened() {
    let source = format!("{SHOW} begin if ParamCount > 0 then Show('DATA') end.");
    let mut zip = zip_of(&[("DATA", "first line"), ("A.PAS", &source)]);
    // That is inside the first member's bytes, after a heading of 30 and its name.
    zip[30 + 4 + 2] ^= 0x55;

    let folder = Folder::new().with("A.ZIP", zip);
    assert_eq!(
        folder.run("run A.ZIP", ""),
        Ran { code: 0, out: String::new(), err: String::new() }
    );
    let ran = folder.run("run A.ZIP -- read", "");
    assert!(ran.code == 5 && ran.err.contains("DATA in the zip cannot be unpacked"), "{ran:?}");
}

#[test]
fn a_member_of_an_old_method_that_claims_too_much_is_refused() {
    for name in ["zip-shrunk.zip", "zip-imploded.zip", "zip-deflate64.zip"] {
        let mut zip = everyday(name);
        let listing = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        zip[listing + 24..][..4].copy_from_slice(&(1u32 << 31).to_le_bytes());
        Folder::new().with("A.ZIP", zip).run("run A.ZIP", "").is_error("limit of 64 MiB");
    }
}

proptest! {
    #![proptest_config(seeded_cases(150))]
    #[test]
    fn no_damage_to_a_zip_is_a_panic(
        name in prop::sample::select(&["zip-shrunk.zip", "zip-imploded.zip", "zip-deflate64.zip"]),
        damages in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4),
    ) {
        let mut zip = everyday(name);
        for (place, byte) in damages {
            *place.get_mut(&mut zip) = byte;
        }
        let ran = Folder::new().with("A.ZIP", zip).run("run A.ZIP", "");
        prop_assert!(ran.code != 101 && !ran.err.contains("panicked") && (ran.code == 0 || !ran.err.is_empty()), "{:?}", ran);
    }
}

#[test]
fn no_exit_procedure_hides_what_the_checks_have_found() {
    for tidy in ["ErrorAddr := nil; ExitCode := 0", "Halt(0)", "ReadLn", "RunError(3)"] {
        let source = format!(
            "var B: Byte; procedure Tidy; far; begin {tidy} end;\nbegin ExitProc := @Tidy; B := 255;\nB := B + 1 end."
        );
        let ran = program(source).run_program("--checks", "");
        assert!(ran.code == 201 && ran.err.contains("error 201 at line 3"), "{tidy}: {ran:?}");
    }
}

#[test]
fn only_the_hardwares_words_may_change_their_sign_under_the_checks() {
    for (statements, code) in [
        ("R.AX := $FFFF; with R do I := AX", 0),
        ("I := -1; R.CX := I", 0),
        ("W := $FFFF; I := MemW[Seg(W):Ofs(W)]", 0),
        ("W := $FFFF; R.AX := 1; I := W", 201),
        ("R.AX := $FFFF; B := R.AX", 201),
    ] {
        let source = format!(
            "uses Dos; var R: Registers; I: Integer; W: Word; B: Byte; begin {statements} end."
        );
        assert_eq!(program(source).run_program("--checks", "").code, code, "{statements}");
    }
}
