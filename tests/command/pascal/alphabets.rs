//! Code pages, for `run` and for `draw`.

use super::*;

fn writing(bytes: &[u8]) -> Vec<u8> {
    [b"const S: string = '", bytes, b"'; begin Write(S, Ord(S[1]):4) end."].concat()
}

#[test]
fn a_source_in_utf_8_gets_the_first_page_that_has_its_letters() {
    for (text, first_code) in [("ñu╒", 164), ("ão", 198), ("łódź", 136), ("Жук", 134)] {
        let ran = program(writing(text.as_bytes())).run_program("", "");
        assert_eq!((ran.out, ran.err), (format!("{text} {first_code}\n"), String::new()));
    }
}

#[test]
fn a_units_letters_count_and_a_comments_do_not() {
    let folder = program("uses U; { ą ę ś } begin Write(Word) end.")
        .with("U.PAS", "unit U; interface const Word = 'да'; implementation end.");
    let ran = folder.run_program("", "");
    assert_eq!((ran.out.as_str(), ran.err.as_str()), ("да\n", ""));
}

#[test]
fn a_note_names_what_no_page_has() {
    let ran = program(writing("Жук€é".as_bytes())).run_program("", "");
    assert_eq!(ran.out, "Жук?e 134\n");
    assert!(ran.err.contains("866") && ran.err.contains("é as e, € as ?"), "{ran:?}");
}

#[test]
fn the_option_says_how_bytes_are_meant_and_windows_pages_are_recoded() {
    for (page, bytes, screen) in [
        (437, b"\x86\xE3", "åπ 134"),
        (850, b"\xC6\xE1", "ãß 198"),
        (852, b"\x88\xA5", "łą 136"),
        (866, b"\x86\xE3", "Жу 134"),
        (1251, b"\xC6\xF3", "Жу 134"),
        (1252, b"\xE3\xDF", "ãß 198"),
    ] {
        let ran = program(writing(bytes)).run_program(&format!("--codepage {page}"), "");
        assert_eq!(ran.out.trim_end(), screen);
    }
}

#[test]
fn input_names_of_files_and_the_transcript_are_in_the_page() {
    let folder = program(
        "uses Crt; var S: string; F: Text; begin ReadLn(S); Write(S = 'Жук', Ord(ReadKey):4, S);
        Assign(F, 'жук.txt'); Reset(F) end.",
    )
    .with("жук.txt", "");
    assert_eq!(folder.run_program("--transcript t.txt", "Жук\nя\n").code, 0);
    assert_eq!(folder.read("t.txt"), "Жук\nTRUE 239Жук");
}

#[test]
fn every_font_draws_the_letters_of_every_page() {
    let inked = |font: u8, letter: char| {
        let scene = format!("SetTextStyle({font}, 0, 4); OutTextXY(20, 20, '{letter}');");
        let folder = Folder::new().with("a.scene", scene);
        assert_eq!(folder.run("draw a.scene --screenshot a.png", "").err, "");
        Png::open(&folder.path("a.png")).indices
    };

    for font in [0, 1, 2, 10] {
        let mut shapes: Vec<Vec<u8>> = " ?ßЖжłlãa".chars().map(|c| inked(font, c)).collect();
        shapes.sort();
        shapes.dedup();
        assert_eq!(shapes.len(), 9, "font {font}");
    }
}

#[test]
fn what_follows_the_end_has_no_say_in_how_a_source_is_read() {
    let sources: [&[&[u8]]; 5] = [
        &["begin Write('año ═') end.".as_bytes(), b"\r\n\xFF"],
        &["\u{feff}begin Write('año ═') END {!} .".as_bytes(), b"\xA4"],
        &["begin Write('año ═') end.\n'Жук, Жук'".as_bytes()],
        &["begin {$I B} end.".as_bytes()],
        &[b"begin {$IFDEF X} end. {$ELSE} Write('a\xA4o \xCD') end. {$ENDIF}"],
    ];
    for source in sources {
        let folder = program(source.concat())
            .with("B.PAS", ["Write('año ═')".as_bytes(), b"\x1A\xFF"].concat());
        assert_eq!(
            folder.run_program("", ""),
            Ran { code: 0, out: "año ═\n".into(), err: String::new() }
        );
    }
}

#[test]
fn a_text_files_byte_order_mark_is_not_read_and_utf_16_gets_a_note() {
    let source =
        "var F: Text; N: Integer; begin Assign(F, 'IN'); Reset(F); Read(F, N); Write(N) end.";
    let ran = program(source).with("IN", "\u{feff}42").run_program("", "");
    assert_eq!(ran, Ran { code: 0, out: "42\n".into(), err: String::new() });

    let ran = program(source).with("IN", b"\xFF\xFE4\x002\x00").run_program("", "");
    assert!(ran.err.contains("IN is in UTF-16"), "{ran:?}");
}

#[test]
fn another_alphabet_is_named_with_a_word_and_never_guessed() {
    for (source, screen, advice) in [
        (&b"begin Write('n\xFAmero') end."[..], "n·mero\n", "--codepage 1252 shows número"),
        (
            b"begin Write('\x8F\xE0\xA8\xA2\xA5\xE2') end.",
            "Åα¿óÑΓ\n",
            "--codepage 866 shows Привет",
        ),
    ] {
        let folder = program(source);
        let ran = folder.run_program("", "");
        assert!(ran.out == screen && ran.err.contains(advice), "{ran:?}");
        assert!(folder.run("check A.PAS", "").err.contains(advice));
        assert_eq!(folder.run_program("--codepage 437", "").err, "");
    }
    assert_eq!(program("begin Write('n·mero') end.").run_program("", "").err, "");
}

#[test]
fn a_letter_that_is_lost_gets_a_note_with_the_page_that_has_it() {
    for (body, options, script) in [
        ("Write('Á')", "--codepage 437", ""),
        ("ReadLn(S)", "", "Ávila\n"),
        ("ReadLn(S)", "--batch", "Ávila\n"),
        ("S := ReadKey", "", "Á\n"),
        ("S := ParamStr(1)", "-- Ávila", ""),
    ] {
        let folder = program(format!("uses Crt; var S: string; begin {body} end."));
        let ran = folder.run_program(options, script);
        assert!(ran.err.contains("Á as A; --codepage 850 shows Á"), "{body}: {ran:?}");
    }
}
