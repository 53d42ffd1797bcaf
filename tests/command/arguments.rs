//! Options, help and the choice of display.

use crate::*;

#[test]
fn bad_arguments_are_refused_before_the_run() {
    for (arguments, message) in [
        ("--mode hercules", "invalid value 'hercules'"),
        ("--mode \x07\u{9b}2J", "invalid value"),
        ("--palette c1", "only with --mode cga"),
        ("--speed 0", "expected max, or a number"),
        ("--speed NaN", "expected max, or a number"),
        ("--speed -1", "expected max, or a number"),
        ("--scale 0", "--scale"),
        ("--from 1", "a column and a row"),
        ("--from 0,1 adivina", "are for pilas and buscarutas"),
        ("buscarutas --fill --chase", "cannot be used with"),
        ("--screenshot no/such/folder.png", "cannot write no/such/folder.png"),
        ("--record .", "cannot write ."),
        ("--record new/", "cannot write new/"),
        ("--record a --screenshot a", "the same file"),
        ("--maze \x1b[2Jgone", "?[2Jgone: cannot be read"),
    ] {
        let ran = run(arguments, "");
        ran.is_error(message);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn options_work_on_either_side_of_the_program_and_in_any_case() {
    let after = run("buscarutas --mode CGA --palette Mono --speed MAX --from 2,2 --seed -5", "");
    assert_eq!(after, run("--mode cga --palette mono --speed max --from 2,2 buscarutas", ""));
    assert!(after.out.starts_with("steps 81\n"));
}

#[test]
fn help_shows_examples_and_exit_codes() {
    let Ran { code, out, .. } = run("--help", "");
    assert!(code == 0 && out.contains("retrobgi --mode ega") && out.contains("130  Ctrl-C"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_display_is_an_error_only_if_it_was_asked_for() {
    let folder = Folder::new();
    let launch = |arguments| finish(&mut folder.command(BINARY, arguments), "");
    launch("--display window").is_error("cannot open a window");
    launch("--display terminal").is_error("standard output is not one");
    let Ran { code, out, err } = launch("");
    assert_eq!((code, out.lines().count(), err.lines().count()), (0, 3, 1));
}

#[test]
fn a_closed_pipe_is_an_error_unless_the_outcome_is_decided() {
    let (honest, cheat) =
        (reference_text("adivina/book.input"), reference_text("adivina/cheat.input"));
    for (arguments, script, code) in [
        ("--help", "", 2),
        ("pilas", "", 2),
        ("adivina --seed 4765", &honest, 2),
        ("adivina --seed 4", &cheat, 1),
    ] {
        let (folder, (_, closed)) = (Folder::new(), std::io::pipe().unwrap());
        let mut command = folder.command(BINARY, &format!("--display none {arguments}"));
        assert_eq!(
            finish(command.stdout(closed.try_clone().unwrap()).stderr(closed), script).code,
            code,
            "{arguments}"
        );
    }
}

#[test]
fn a_file_in_a_programs_place_gets_the_command_for_it() {
    run(".", "").is_error("retrobgi run .");
    run("a.scene", "").is_error("retrobgi draw a.scene");
    run("mine.txt", "").is_error("retrobgi --maze mine.txt");
}

#[test]
fn the_help_leads_to_the_fonts_licences() {
    let printed = |arguments| finish(&mut Folder::new().command(BINARY, arguments), "").out;
    assert!(printed("--help").contains("--licenses"));
    let notice = printed("--licenses");
    assert!(notice.contains("SIL OPEN FONT LICENSE") && notice.contains("Hershey"));
}

#[test]
fn an_empty_scene_gets_a_note_and_a_gif_has_the_scale() {
    let folder = Folder::new().with("a.scene", "{ Nothing yet. }");
    let ran = folder.run("draw a.scene --record a.gif --scale 2", "");
    assert!(ran.code == 0 && ran.err.contains("a.scene: the scene has no calls"), "{ran:?}");

    let gif = gif::Decoder::new(fs::File::open(folder.path("a.gif")).unwrap()).unwrap();
    assert_eq!((gif.width(), gif.height()), (1280, 960));
}
