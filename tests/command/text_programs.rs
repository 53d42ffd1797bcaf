//! The number game, its wrapper script and the three small recursions, played from scripts.

use crate::*;

#[test]
fn a_script_plays_the_books_game_however_it_was_saved() {
    let clean = reference_text("adivina/book.input");
    let expected = Ran { code: 0, out: reference_text("adivina/book.screen"), err: String::new() };
    for script in
        [format!("\u{feff}{}", clean.replace('\n', " \r\n ")), clean.trim_end().into(), clean]
    {
        assert_eq!(run("adivina --seed 4765", &script), expected);
    }
}

#[test]
fn a_cheat_exits_with_1_and_is_told_which_answers_clash() {
    let Ran { code, out, err } = run("adivina --seed 4", &reference_text("adivina/cheat.input"));
    assert_eq!((code, out), (1, reference_text("adivina/cheat.screen")));
    assert!(err.ends_with("turn 1, 0123: no marks; turn 2, 4567: no marks\n"), "{err}");
}

#[test]
fn a_bad_or_missing_line_is_named_and_the_screen_is_still_printed() {
    for (script, message) in [
        ("ana\n12a4\n", "line 2: expected a guess of four digits, found '12a4'"),
        ("ana\n12345\n", "line 2: expected a guess"),
        ("ana\n\n", "line 2: expected a guess"),
        ("ana\n1234\n+x\n", "line 3: expected an answer"),
        ("ana\n1234\n+++++\n", "line 3: expected an answer"),
        ("ana\n1234\n", "ran out at line 3"),
    ] {
        let ran = run("adivina --seed 1", script);
        ran.is_error(message);
        assert!(ran.out.contains("JUGADOR : ana"));
    }
}

#[test]
fn names_are_cut_at_15_characters_of_code_page_437() {
    for (name, shown) in
        [("José Iñigo de la Vega", "José Iñigo de l "), ("Жa\x1b[1m\tb", "?a?[1m?b ")]
    {
        assert!(run("adivina", name).out.contains(&format!("JUGADOR : {shown}")), "{name}");
    }
}

#[test]
fn the_batch_file_or_shell_script_prints_the_banner_for_a_cheat_only() {
    let wrapper = example(if cfg!(windows) { "numeros.bat" } else { "numeros.sh" });
    let folders = std::env::split_paths(&std::env::var_os("PATH").unwrap()).collect::<Vec<_>>();
    let path =
        std::env::join_paths([Path::new(BINARY).parent().unwrap().into()].iter().chain(&folders));
    for (arguments, game, code) in
        [("--seed 4", "cheat", 1), ("--seed 4765", "book", 0), ("--seed x", "cheat", 2)]
    {
        let folder = Folder::new();
        let mut command = folder.command(&wrapper, &format!("--display none {arguments}"));
        let script = reference_text(&format!("adivina/{game}.input"));
        let ran = finish(command.env("PATH", path.as_ref().unwrap()), &script);
        let told = [ran.out.contains(" *****   *** "), ran.err.contains("cannot all be true")];
        assert_eq!((ran.code, told), (code, [code == 1; 2]), "{ran:?}");
    }
    // Clearing the screen would erase the message about the answers that clash.
    assert!(!fs::read(example("numeros.bat")).unwrap().windows(4).any(|bytes| bytes == b"\nCLS"));
}

#[test]
fn fibonacci_counts_its_calls_and_writes_a_real() {
    let calls = "LLAMADA A LA FUNCION NUMERO";
    let screen = format!(
        "INGRESE EL VALOR PARA BUSCAR EL FIBONACCI\n0\nSU FIBONACCI ES{calls} 1\n 0.0000000000E+00\n"
    );
    assert_eq!(run("fibonacci", "0").out, screen);
    assert!(run("fibonacci", "20").out.ends_with(&format!("{calls} 21891\n 6.7650000000E+03\n")));
    for bad in ["31", "-1", "x", "\n"] {
        run("fibonacci", bad).is_error("line 1: expected a whole number from 0 to 30");
    }
}

#[test]
fn hexadecimal_takes_any_longint_from_0() {
    for (decimal, hex) in
        [("48879", "BEEF"), ("0", "0"), ("256", "100"), ("2147483647", "7FFFFFFF")]
    {
        assert_eq!(
            run("hexadecimal", decimal).out,
            format!("INGRESE UN NUMERO EN BASE DECIMAL\n{decimal}\n{hex}\n")
        );
    }
    for bad in ["-1", "2147483648", "1.5", &"9".repeat(100_000)] {
        run("hexadecimal", bad).is_error("from 0 to 2147483647");
    }
}

#[test]
fn recursivo_writes_any_line_backwards() {
    assert_eq!(
        run("recursivo", "12345").out,
        "ESCRIBA NUMEROS SEGUIDOS, ENTER PARA TERMINAR\n12345\n54321\n"
    );
    assert_eq!(
        run("recursivo", &"0123456789".repeat(10_000)).out,
        ("9876543210".repeat(8) + "\n").repeat(24)
    );
    run("recursivo", &"1".repeat(150_001)).is_error("limit of 150000");
}

#[test]
fn explain_adds_the_deepest_line_and_changes_nothing_else() {
    let game = reference_text("adivina/book.input");
    for (program, script, added) in [
        ("pilas", "", "deepest 113\n"),
        ("fibonacci", "9", "deepest 9\n"),
        ("fibonacci", "0", "deepest 1\n"),
        ("recursivo", "abcde", "deepest 6\n"),
        ("hexadecimal", "48879", "deepest 4\n"),
        ("adivina --seed 4765", &game, ""),
        ("buscarutas --maze random:7x5 --seed 1", "", ""),
    ] {
        let folder = Folder::new();
        let plain = folder.run(&format!("{program} --screenshot plain.png"), script);
        let explained =
            folder.run(&format!("{program} --explain --screenshot explained.png"), script);
        assert_eq!(explained, Ran { out: plain.out + added, ..plain });
        assert!(Png::open(&folder.path("plain.png")) == Png::open(&folder.path("explained.png")));
    }
}
