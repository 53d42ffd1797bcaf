//! Files in each form that format version 3 (commit c3e8233) added. They must go on reading alike.

use crate::*;

#[track_caller]
fn check_screen(folder: Folder, options: &str, script: &str, screen: &str) {
    let ran = folder.run(&format!("run A.PAS {options}"), script);
    assert_eq!(ran, Ran { code: 0, out: format!("{screen}\n"), err: String::new() });
}

#[test]
fn its_data_files_have_six_byte_reals_and_no_padding() {
    let source = "type Mark = record Name: string[3]; Passed: Boolean; Value: Real; Days: set of 0..9 end;
        var F: file of Mark; M: Mark; begin Assign(F, 'marks.dat'); Reset(F);
        while not Eof(F) do begin Read(F, M); Write(M.Name, M.Passed:6, M.Value:6:2, 8 in M.Days:6, ';') end end.";
    // 2.75 is binary 0.1011 times 2 to the 2, and -0.5 is 0.1 times 2 to the 0, with the sign on top.
    let records: [&[u8]; 2] =
        [b"\x03Ana\x01\x82\0\0\0\0\x30\0\x01", b"\x02Bo?\x00\x80\0\0\0\0\x80\xFF\0"];
    let folder = Folder::new().with("A.PAS", source).with("MARKS.DAT", records.concat());
    check_screen(folder, "", "", "Ana  TRUE  2.75  TRUE;Bo FALSE -0.50 FALSE;");
}

#[test]
fn its_sources_may_be_in_any_of_its_alphabets() {
    let utf_16: Vec<u8> =
        "\u{feff}Write('Жук')".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(&str, &[u8], &str); 7] = [
        ("", "Write('Łódź')".as_bytes(), "Łódź"),
        ("", &utf_16, "Жук"),
        ("--codepage 850", b"Write('\xB5')", "Á"),
        ("--codepage 852", b"Write('\x9D')", "Ł"),
        ("--codepage 866", b"Write('\x86')", "Ж"),
        ("--codepage 1251", b"Write('\xC6')", "Ж"),
        ("--codepage 1252", b"Write('\xC1')", "Á"),
    ];
    for (options, include, screen) in files {
        let folder = Folder::new().with("A.PAS", "begin {$I B.INC} end.").with("B.INC", include);
        check_screen(folder, options, "", screen);
    }
}

#[test]
fn its_programs_have_objects_assembler_and_data_in_object_files() {
    let source = "{$L TABLE.OBJ} uses Extra; type T = object constructor Init; function N: Word; virtual; end;
        procedure Table; external;
        constructor T.Init; begin end;
        function T.N: Word; assembler; asm mov ax, 40; add ax, Two end;
        var O: T; begin O.Init; Write(O.N, PChar(@Table)); inline($90) end.";
    // Records with a segment's name, that segment, the public name, and the bytes.
    let object = b"\x96\x06\0\x04CODE\0\x98\x07\0\x28\x03\0\x01\x01\x01\0\
        \x90\x0C\0\0\x01\x05TABLE\0\0\0\0\xA0\x07\0\x01\0\0ok\0\0";
    let unit = "unit Extra; interface const Two = 2; implementation end.";
    let folder =
        Folder::new().with("A.PAS", source).with("table.obj", object).with("lib/EXTRA.PAS", unit);
    check_screen(folder, "--units lib", "", "42ok");
}

#[test]
fn its_programs_find_their_data_by_the_names_of_their_old_pc() {
    let source = r"procedure Show(Name: string); var F: Text; S: string;
        begin Assign(F, Name); Reset(F); while not Eof(F) do begin ReadLn(F, S); Write(S) end; Close(F) end;
        begin Show('A:\DATA\ONE.TXT'); Show('C:\GONE\TWO.TXT'); Show('\TP\BGI\two.txt'); Show('highscores.text') end.";
    let folder = Folder::new().with("A.PAS", source).with("Data/one.txt", "1\n1\n");
    check_screen(folder.with("two.txt", "2\r\n\x1Ax").with("HIGHSCOR.TEX", "3"), "", "", "11223");
}

#[test]
fn its_scripts_give_keys_and_end() {
    let source =
        "uses Crt; var S: string; begin Write(Ord(ReadKey), Ord(ReadKey):3, Ord(ReadKey):3);
        while not Eof do ReadLn(S); Write(Length(S)) end.";
    check_screen(Folder::new().with("A.PAS", source), "", " \x1B\n  ab \n", "32 27 13ab\n2");
}

#[test]
fn its_scenes_may_be_in_another_alphabet() {
    let folder = Folder::new()
        .with("dos", b"OutTextXY(0, 0, '\x86')")
        .with("unicode", "OutTextXY(0, 0, 'Ж')");
    assert_eq!(folder.run("draw dos --codepage 866 --screenshot dos.png", "").code, 0);
    assert_eq!(folder.run("draw unicode --screenshot unicode.png", "").code, 0);

    let picture = Png::open(&folder.path("dos.png"));
    assert!(picture.indices.contains(&15) && picture == Png::open(&folder.path("unicode.png")));
}
