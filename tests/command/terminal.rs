//! The terminal display, in a tmux of each test's own. `cargo test -- --ignored` runs these.

use crate::*;

struct Tmux(Folder);

impl Tmux {
    /// Runs the command at 80x24, noting the terminal's settings before and after, and the exit code.
    fn launch(arguments: &str) -> Self {
        Self::launch_under("", arguments)
    }

    fn launch_under(wrapper: &str, arguments: &str) -> Self {
        let command =
            format!("sh -c 'echo $$ > pid; exec \"$0\" \"$@\"' {wrapper} '{BINARY}' {arguments}");
        let script = format!(
            "stty -g > before; {command}; code=$?; stty -g > after; echo $code > code; sleep 60"
        );
        let this = Self(Folder::new().with("run.sh", script));
        this.tmux("-f /dev/null new-session -d -x 80 -y 24 sh run.sh");
        this
    }

    fn tmux(&self, arguments: &str) -> String {
        finish(&mut self.0.command("tmux", &format!("-u -S socket {arguments}")), "").out
    }

    #[track_caller]
    fn await_text(&self, text: &str) {
        eventually(text, || self.tmux("capture-pane -p").contains(text));
    }

    fn signal(&self, name: &str) {
        self.0.command("kill", &format!("-{name} {}", self.0.read("pid").trim())).status().unwrap();
    }

    /// Also checks that the terminal is as it was.
    fn exit_code(&self) -> String {
        eventually("the program ends", || self.0.read("code").ends_with('\n'));
        assert_eq!(self.0.read("before"), self.0.read("after"));
        eventually("the screen is back", || {
            self.tmux("display -p #{alternate_on}#{cursor_flag}#{wrap_flag}") == "011\n"
        });
        self.0.read("code").trim().into()
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        self.tmux("kill-server");
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_maze_has_two_half_blocks_a_cell_in_every_mode() {
    for mode in ["vga", "ega", "cga", "cga --palette mono"] {
        let tmux = Tmux::launch(&format!("--speed max --mode {mode}"));
        tmux.await_text("Enter: finish");
        assert_eq!(
            tmux.tmux("capture-pane -p").lines().filter(|row| *row == "▀".repeat(2 * 29)).count(),
            21
        );
        tmux.tmux("send-keys Enter");
        assert_eq!(tmux.exit_code(), "0");
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_target_steered_into_a_wall_stays_to_be_caught() {
    let folder = Folder::new().with("maze", "S...E");
    let tmux = Tmux::launch(&format!(
        "buscarutas --chase --no-wait --speed 0.0625 --maze '{}'",
        folder.path("maze").display()
    ));
    tmux.await_text("WASD");
    tmux.tmux(&format!("send-keys w{}", " Up".repeat(10)));
    // Left to wander, it would have come to meet the ball.
    tmux.await_text("steps 4");
}

#[test]
#[ignore = "needs tmux"]
#[cfg(target_os = "linux")]
fn with_no_keyboard_nothing_waits_for_one() {
    for (program, code) in [("pilas", "0"), ("hexadecimal", "2")] {
        let tmux = Tmux::launch_under("setsid -w", &format!("{program} --speed max < /dev/null"));
        assert_eq!(tmux.exit_code(), code);
        tmux.await_text(if code == "0" { "steps 112" } else { "ran out" });
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_thin_line_stays_visible() {
    let folder = Folder::new().with("in.scene", "SetColor(Red); Line(0, 0, 639, 479)");
    let tmux = Tmux::launch(&format!("draw '{}'", folder.path("in.scene").display()));
    tmux.await_text("Enter: finish");
    let screen = tmux.tmux("capture-pane -p -e");
    let is_red = |row: &&str| row.contains(";5;52m") || row.contains(";2;85;0;0m");
    assert_eq!(screen.lines().filter(is_red).count(), 23);
}

#[test]
#[ignore = "needs tmux"]
fn the_terminal_is_restored_on_every_way_out() {
    for (keys, code) in [("Escape", "0"), ("C-c", "130"), ("x Enter Escape", "0"), ("", "130")] {
        let tmux = Tmux::launch("hexadecimal");
        tmux.await_text("Type a number");
        tmux.tmux("resize-window -x 1 -y 1");
        tmux.tmux(&format!("send-keys {keys}"));
        if keys.is_empty() {
            tmux.signal("TERM");
        }
        assert_eq!(tmux.exit_code(), code, "{keys}");
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_keyboard_takes_over_from_a_script_and_ends_the_books_game() {
    let script = Folder::new().with("name", "andres\n");
    let tmux = Tmux::launch(&format!(
        "adivina --seed 4765 --speed max < '{}'",
        script.path("name").display()
    ));
    for [guess, answer] in
        reference_text("adivina/book.input").lines().skip(1).collect::<Vec<_>>().as_chunks().0
    {
        tmux.await_text("type 4 digits");
        tmux.tmux(&format!("send-keys -l {guess}"));
        tmux.await_text("Answer +");
        tmux.tmux(&format!("send-keys {answer} Enter"));
    }
    tmux.await_text("Enter: finish");
    let shown: String =
        tmux.tmux("capture-pane -p").lines().map(|row| row.trim_end().to_owned() + "\n").collect();
    assert!(shown.starts_with(&reference_text("adivina/book.screen")), "{shown}");
    tmux.tmux("send-keys Escape");
    assert_eq!(tmux.exit_code(), "0");
}

#[test]
#[ignore = "needs tmux"]
fn each_key_is_one_step_of_the_explained_recursion() {
    let tmux = Tmux::launch("fibonacci --explain --speed 0.0625");
    tmux.await_text("Type a number");
    tmux.tmux("send-keys 19 Enter");
    tmux.await_text("Space: pause");
    tmux.tmux("send-keys Space");
    tmux.await_text("Right or .: one step");
    for (keys, depth) in [("", 1), ("Right", 2), (".", 3), ("Right Right Right", 6)] {
        tmux.tmux(&format!("send-keys {keys}"));
        let shown = format!("depth{depth:15}");
        tmux.await_text(&shown);
        std::thread::sleep(std::time::Duration::from_millis(200));
        assert!(tmux.tmux("capture-pane -p").contains(&shown), "{keys}");
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_breakpoint_pauses_each_time_and_keys_step_over_and_out() {
    let tmux = Tmux::launch(&format!("run '{}' --break 52", example("LIST.PAS").display()));
    for (keys, shown) in [("", "52 ►"), ("F8", "53 ►"), ("F7", "18 ►"), ("F6", "54 ►")] {
        tmux.tmux(&format!("send-keys {keys}"));
        tmux.await_text(shown);
    }

    let tmux = Tmux::launch(&format!("run '{}' --break 38", example("QUEENS.PAS").display()));
    for (keys, shown) in [("", "1 T · ·"), ("Space", "2 · · T")] {
        tmux.tmux(&format!("send-keys {keys}"));
        tmux.await_text(shown);
        tmux.await_text("PAUSED");
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_pause_shows_the_line_of_a_program_that_is_not_explained() {
    let folder = Folder::new().with("A.PAS", "uses Crt; begin\nrepeat Delay(50) until False end.");
    let tmux = Tmux::launch(&format!("run '{}'", folder.path("A.PAS").display()));
    tmux.await_text("F12: pause");
    tmux.tmux("send-keys F12");
    tmux.await_text("Line 2 of A.PAS: ");
}

#[test]
#[ignore = "needs tmux"]
fn a_paused_program_steps_takes_its_input_and_skips_to_calls() {
    let source =
        "var N: Byte; procedure Down(K: Byte); begin Write(K); if K > 0 then Down(K - 1) end;
        begin ReadLn(N);
        Down(N) end.";
    let folder = Folder::new().with("A.PAS", source);
    let tmux =
        Tmux::launch(&format!("run '{}' --explain --paused", folder.path("A.PAS").display()));

    for (keys, shown) in [
        ("", "2 ►"),
        ("Right", "waits for your keys"),
        ("7 Enter", "N=7"),
        ("Tab", "Down(K=7)"),
        ("Tab", "Down(K=6)"),
    ] {
        tmux.tmux(&format!("send-keys {keys}"));
        tmux.await_text(shown);
    }
    std::thread::sleep(std::time::Duration::from_millis(200));
    assert!(tmux.tmux("capture-pane -p").contains("depth 2, deepest 2"));
}

#[test]
#[ignore = "needs tmux"]
fn a_pause_outlasts_the_reading_of_a_script() {
    let script = Folder::new().with("line", "abcdef\n");
    let tmux = Tmux::launch(&format!(
        "recursivo --explain --paused --speed max < '{}'",
        script.path("line").display()
    ));
    for letter in ['a', 'b', 'c'] {
        tmux.await_text(&format!("LEER: '{letter}'"));
        tmux.await_text("PAUSED");
        tmux.tmux("send-keys Right");
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_person_is_asked_again_for_a_number() {
    let tmux = Tmux::launch("fibonacci --no-wait");
    tmux.await_text("Type a number");
    tmux.tmux("send-keys 35 Enter");
    tmux.await_text("'35' is not a whole number from 0 to 30");
    tmux.tmux("send-keys 6 Enter");
    assert_eq!(tmux.exit_code(), "0");
    tmux.await_text("8.0000000000E+00");
}

#[test]
#[ignore = "needs tmux"]
fn a_tall_terminal_shows_more_calls_and_no_key_is_parted_from_its_meaning() {
    let tmux = Tmux::launch("--explain --paused");
    tmux.await_text("PAUSED");
    tmux.tmux(&format!("send-keys{}", " Right".repeat(39)));
    tmux.await_text("below");
    tmux.tmux("resize-window -x 80 -y 60");
    tmux.await_text("(2,1,0)");

    for width in 60..64 {
        tmux.tmux(&format!("resize-window -x {width} -y 60"));
        tmux.await_text("Esc: quit");
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_floods_numbers_are_characters_where_they_fit_and_else_are_not_explained() {
    for (maze, fit) in [("random:9x7", true), ("random", false)] {
        let tmux = Tmux::launch(&format!("buscarutas --explain --speed max --maze {maze}"));
        tmux.await_text("Enter: finish");
        let screen = tmux.tmux("capture-pane -p");
        assert_eq!(
            [screen.contains("▀10▀"), screen.contains("A cell's number")],
            [fit; 2],
            "{screen}"
        );
    }
}

#[test]
#[ignore = "needs tmux"]
fn half_a_key_freezes_nothing() {
    // Alt+[, Alt+Shift+O, and ñ in Latin-1.
    for bytes in ["1b 5b", "1b 4f", "f1"] {
        let tmux = Tmux::launch("--speed 20");
        tmux.await_text("Space: pause");
        tmux.tmux(&format!("send-keys -H {bytes}"));
        tmux.await_text("Enter: finish");
        tmux.signal("TERM");
        assert_eq!(tmux.exit_code(), "130", "{bytes}");
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_suspended_run_gives_the_terminal_back_and_fg_resumes_it() {
    for by_key in [true, false] {
        let tmux = Tmux(
            Folder::new().with("run.sh", format!("echo $$ > pid; exec '{BINARY}' hexadecimal")),
        );
        tmux.tmux("-f /dev/null new-session -d -x 80 -y 24 bash --norc");
        tmux.tmux("send-keys sh Space run.sh Enter");
        tmux.await_text("Type a number");
        if by_key {
            _ = tmux.tmux("send-keys C-z")
        } else {
            tmux.signal("TSTP")
        }
        tmux.await_text("Stopped");
        assert_eq!(tmux.tmux("display -p #{alternate_on}"), "0\n");
        tmux.tmux("send-keys fg Enter");
        tmux.await_text("Type a number");
        tmux.tmux("send-keys Escape");
        eventually("Esc quits", || tmux.tmux("display -p #{alternate_on}") == "0\n");
    }
}

#[test]
#[ignore = "needs tmux"]
#[cfg(target_os = "linux")]
fn closing_the_terminal_saves_the_recording_and_exits_with_130() {
    // With no hang-up signal, the loss shows only as a failed read or write.
    for wrapper in ["", "setsid -w"] {
        let script = format!("trap : HUP; {wrapper} '{BINARY}' --record old.gif; echo $? > code");
        let tmux = Tmux(Folder::new().with("run.sh", script).with("old.gif", "old"));
        tmux.tmux("-f /dev/null new-session -d -x 80 -y 24 sh run.sh");
        tmux.await_text("Space: pause");
        tmux.tmux("kill-server");
        eventually("the program ends", || tmux.0.read("code").ends_with('\n'));
        let gif = fs::read(tmux.0.path("old.gif")).unwrap();
        assert_eq!((tmux.0.read("code").trim(), gif.last()), ("130", Some(&b';')), "{wrapper}");
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_pascal_program_gets_every_key_but_ctrl_c() {
    let source = Folder::new().with("KEYS.PAS", pascal::KEY_CODES);
    let tmux = Tmux::launch(&format!("run '{}'", source.path("KEYS.PAS").display()));
    tmux.await_text("Keys");
    tmux.tmux("send-keys Escape");
    tmux.await_text("Keys 27");
    tmux.tmux("send-keys Tab C-a Space Up Left Home End PPage NPage IC DC F1 F10");
    tmux.await_text(pascal::CODES_OF_KEYS);
    tmux.tmux("send-keys C-c");
    assert_eq!(tmux.exit_code(), "130");
}

#[test]
#[ignore = "needs tmux"]
fn the_snake_is_steered_with_arrows_and_left_with_esc() {
    let tmux = Tmux::launch(&format!("run '{}' --no-wait", example("SNAKE.PAS").display()));
    tmux.await_text("All other keys");
    tmux.tmux("send-keys Up");
    // It runs into the top wall, and waits there.
    std::thread::sleep(std::time::Duration::from_secs(4));
    tmux.tmux("send-keys Escape");
    assert_eq!(tmux.exit_code(), "0");
    assert!(
        tmux.tmux("capture-pane -p")
            .lines()
            .any(|line| line.starts_with("Score") && line.ends_with(",1"))
    );
}

#[test]
#[ignore = "needs tmux"]
fn a_busy_pascal_program_is_paused_and_sped_up() {
    let source = Folder::new().with("BUSY.PAS", pascal::BUSY);
    let tmux = Tmux::launch(&format!("run '{}' --no-wait", source.path("BUSY.PAS").display()));
    tmux.await_text("F12: pause");
    tmux.tmux("send-keys C-F12 F12");
    tmux.await_text("PAUSED, Space: resume, Up/Down: speed 2x");

    // Any sooner, and it would count as the repeat of a held key.
    std::thread::sleep(std::time::Duration::from_millis(300));
    tmux.tmux("send-keys F12");
    tmux.await_text("F12: pause");
    tmux.tmux("send-keys x");
    assert_eq!(tmux.exit_code(), "0");
}

#[test]
#[ignore = "needs tmux"]
fn a_key_is_let_go_soon_after_its_last_repeat() {
    let source = Folder::new().with("A.PAS", pascal::SCAN_CODES);
    let tmux = Tmux::launch(&format!("run '{}'", source.path("A.PAS").display()));
    tmux.await_text("Keys");
    tmux.tmux("send-keys Left q");
    tmux.await_text("Keys  75 203  16 144 FALSE");
}

#[test]
#[ignore = "needs tmux"]
fn a_click_is_found_on_its_cell() {
    let source = Folder::new().with("A.PAS", pascal::CLICK);
    let tmux = Tmux::launch(&format!("run '{}'", source.path("A.PAS").display()));
    tmux.await_text("Click");
    // As xterm reports the left button, counting from 1.
    tmux.tmux("send-keys -l \x1b[<0;21;6M");
    tmux.await_text("Click 1 20  5");
}
