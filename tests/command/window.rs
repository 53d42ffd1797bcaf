//! The real window, on an X server of each test's own. `cargo test -- --ignored` runs these.

use crate::*;
use std::io::BufRead;
use std::process::Child;
use std::time::Duration;

/// The picture, and under it the status line.
const HEIGHT: usize = 480 + 48;

/// A process that does not outlive its test.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Desktop {
    folder: Folder,
    display: String,
    program: Option<Process>,
    server: Process,
    window: String,
}

impl Desktop {
    fn new() -> Self {
        Self::with_depth(24)
    }

    fn with_depth(depth: u8) -> Self {
        let (folder, screen) = (Folder::new(), format!("-screen 0 1024x768x{depth}"));
        let mut server =
            folder.command("Xvfb", &format!("-displayfd 1 {screen} -noreset -nolisten tcp"));
        let mut server = Process(server.stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { folder, display: format!(":{number}"), program: None, server, window: String::new() }
    }

    fn tool(&self, program: &str, arguments: &str) -> Vec<u8> {
        let mut command = self.folder.command(program, arguments);
        let output = command.env("DISPLAY", &self.display).output().unwrap();
        // xdotool and xwd fail while a window is coming or going, and are asked again.
        assert!(output.status.success() || program != "setxkbmap", "{output:?}");
        output.stdout
    }

    fn xdotool(&self, arguments: &str) -> String {
        String::from_utf8_lossy(&self.tool("xdotool", arguments)).trim().into()
    }

    /// Standard input is a pipe that gives `script` and then stays open and silent.
    fn launch(mut self, arguments: &str, script: &str) -> Self {
        let mut command = self.folder.command(BINARY, &format!("--display window {arguments}"));
        command.env("TMPDIR", self.folder.path(""));
        let program =
            Process(command.env("DISPLAY", &self.display).stdin(Stdio::piped()).spawn().unwrap());
        program.0.stdin.as_ref().unwrap().write_all(script.as_bytes()).unwrap();
        self.program = Some(program);
        eventually("a window opens", || {
            self.window = self.xdotool("search --onlyvisible --name retrobgi");
            !self.window.is_empty()
        });
        self.xdotool(&format!("windowfocus --sync {}", self.window));
        self
    }

    #[track_caller]
    fn await_title(&self, part: &str) {
        eventually(part, || self.xdotool(&format!("getwindowname {}", self.window)).contains(part));
    }

    /// The window's pixels, if it is `width` wide. In an X window dump they come last, as blue,
    /// green, red and a spare.
    fn pixels(&self, width: usize) -> Vec<[u8; 3]> {
        let dump = self.tool("xwd", &format!("-silent -nobdrs -id {}", self.window));
        let pixels = dump[dump.len().saturating_sub(width * HEIGHT * 4)..].as_chunks().0;
        pixels.iter().map(|&[blue, green, red, _]| [red, green, blue]).collect()
    }

    /// The pixels above the status line.
    fn picture(&self, width: usize) -> Vec<[u8; 3]> {
        self.pixels(width).into_iter().take(width * 480).collect()
    }

    fn output(&mut self) -> String {
        assert_eq!(self.exit_code(), Some(0));
        std::io::read_to_string(self.program.as_mut().unwrap().0.stdout.take().unwrap()).unwrap()
    }

    fn exit_code(&mut self) -> Option<i32> {
        let program = &mut self.program.as_mut().unwrap().0;
        eventually("the program ends", || program.try_wait().unwrap().is_some());
        program.wait().unwrap().code()
    }

    /// Plays a recorded game up to its last screen, with a slip mended in every guess and the
    /// Enter of habit after it.
    fn play(self, game: &str, seed: u32) -> Self {
        let this =
            self.launch(&format!("adivina --seed {seed} --speed max --screenshot typed.png"), "");
        for (number, line) in reference_text(&format!("adivina/{game}.input")).lines().enumerate() {
            let is_guess = number % 2 == 1;
            this.await_title(if is_guess {
                "type 4 digits"
            } else if number == 0 {
                "your name"
            } else {
                "Answer"
            });
            let keys = line.chars().map(|c| format!("U{:04X} ", u32::from(c))).collect::<String>();
            if is_guess {
                // A fifth digit must not make the Enter count.
                this.xdotool(&format!("key 9 x BackSpace {keys}sleep 0.05 key 7 Return sleep 0.6"));
            } else {
                this.xdotool(&format!("key {keys}Return"));
            }
        }
        this.await_title("Enter: finish");
        this
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_shows_the_recorded_pixels_at_4_to_3_until_enter() {
    let mut desktop = Desktop::new().launch("--speed max", "");
    desktop.await_title("pilas - VGA 640x480 - The route has 112 steps");
    let recorded = Png::open(&reference("pilas/vga.end.png")).colors;
    eventually("the last screen", || desktop.picture(640) == recorded);
    desktop.xdotool(&format!("windowsize --sync {} 1 1", desktop.window));
    desktop.xdotool(&format!("windowmove {0} 0 0 windowsize {0} 840 {HEIGHT}", desktop.window));
    let with_bars: Vec<[u8; 3]> = recorded
        .chunks(640)
        .flat_map(|row| [&[[0; 3]; 100], row, &[[0; 3]; 100]].concat())
        .collect();
    eventually("bars at the sides", || desktop.picture(840) == with_bars);
    desktop.xdotool("key Return");
    assert_eq!(desktop.output(), "moves 485\nsteps 112\ndead-ends 130\n");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_presenter_pauses_changes_speed_and_quits_with_the_recording_saved() {
    let mut desktop = Desktop::new().launch("--record run.gif", "");
    desktop.xdotool("key Up Up Down space");
    desktop.await_title("PAUSED, Space: resume, Up/Down: speed 2x");
    std::thread::sleep(Duration::from_millis(100));
    let paused = desktop.picture(640);
    std::thread::sleep(Duration::from_millis(300));
    assert!(desktop.picture(640) == paused);
    desktop.xdotool("key space");
    eventually("it moves again", || desktop.picture(640) != paused);
    desktop.xdotool("key Escape");
    assert_eq!(desktop.exit_code(), Some(0));
    assert_eq!(fs::read(desktop.folder.path("run.gif")).unwrap().last(), Some(&b';'));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_typed_on_either_layout_ends_as_its_script_does() {
    for (layout, game, seed) in
        [("us", "book", 4765), ("es", "book", 4765), ("es", "player-wins", 1)]
    {
        let desktop = Desktop::new();
        desktop.tool("setxkbmap", layout);
        let set = String::from_utf8(desktop.tool("setxkbmap", "-query")).unwrap();
        assert!(set.lines().any(|line| line.split_whitespace().eq(["layout:", layout])), "{set}");
        let mut desktop = desktop.play(game, seed);
        desktop.xdotool("sleep 0.6 key Return");
        assert_eq!(desktop.exit_code(), Some(0));
        let script = reference_text(&format!("adivina/{game}.input"));
        desktop.folder.run(&format!("adivina --seed {seed} --screenshot script.png"), &script);
        let [typed, scripted] =
            ["typed.png", "script.png"].map(|name| Png::open(&desktop.folder.path(name)));
        assert!(typed == scripted, "{game} on {layout}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_typed_while_the_machine_thinks_are_dropped() {
    let desktop = Desktop::new().launch("adivina --seed 1 --speed 0.03", "ana\n1234\n");
    desktop.await_title("thinking");
    desktop.xdotool("key plus plus plus plus");
    desktop.await_title("Answer");
    desktop.xdotool("key Return");
    desktop.await_title("type 4 digits");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_cheat_exits_with_1_however_the_last_screen_goes() {
    for dismissal in ["key Escape", "key ctrl+c", "getwindowfocus windowclose"] {
        let mut desktop = Desktop::new().play("cheat", 4);
        desktop.await_title("No number fits your answers");
        desktop.xdotool(dismissal);
        assert_eq!(desktop.exit_code(), Some(1), "{dismissal}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_lost_display_is_an_error_and_not_cheating() {
    for server_dies in [true, false] {
        let mut desktop = Desktop::new().launch("adivina --record run.gif", "");
        if server_dies {
            desktop.server.0.kill().unwrap();
        } else {
            desktop.xdotool("getwindowfocus windowclose");
        }
        assert_eq!((desktop.exit_code(), desktop.folder.file_count()), (Some(2), 0));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_status_line_is_under_the_picture_and_follows_the_run() {
    let desktop = Desktop::new().launch("hexadecimal", "");
    let status = || desktop.pixels(640).split_off(640 * 480);
    eventually("black on grey", || [[0; 3], [170; 3]].iter().all(|color| status().contains(color)));
    let asking = status();
    desktop.xdotool("key 1 Return");
    eventually("other words", || status() != asking);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_server_with_too_few_colours_is_no_display() {
    let desktop = Desktop::with_depth(16);
    let launch = |arguments| {
        finish(desktop.folder.command(BINARY, arguments).env("DISPLAY", &desktop.display), "")
    };
    launch("--display window").is_error("depth 16");
    assert!(launch("").out.contains("steps 112"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_pascal_program_gets_every_key() {
    let source = Folder::new().with("KEYS.PAS", pascal::KEY_CODES);
    let mut desktop =
        Desktop::new().launch(&format!("run {} --no-wait", source.path("KEYS.PAS").display()), "");
    desktop.await_title("All other keys");
    desktop.xdotool("key Escape Tab ctrl+a space Up Left Home End Prior Next Insert Delete F1 F10");
    // With NumLock off these are the keypad's Down and PgUp.
    desktop.xdotool("key 88 81 q");
    assert_eq!(desktop.output(), format!("{} 0 80 0 73 113\n", pascal::CODES_OF_KEYS));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_snake_is_steered_with_arrows_and_left_with_esc() {
    let mut desktop = Desktop::new()
        .launch(&format!("run {} --no-wait --speed 0.5", example("SNAKE.PAS").display()), "");
    desktop.xdotool("key Down");
    let green = [85, 255, 85];
    eventually("the snake goes down", || desktop.picture(640)[640 * 250..].contains(&green));
    desktop.xdotool("key Escape");
    assert!(desktop.output().starts_with("Score "));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_busy_pascal_program_is_paused_and_sped_up_by_keys_that_it_never_sees() {
    let source = Folder::new().with("BUSY.PAS", pascal::BUSY);
    let mut desktop =
        Desktop::new().launch(&format!("run {} --no-wait", source.path("BUSY.PAS").display()), "");
    desktop.await_title("F12: pause, Ctrl-F11/F12: speed 1x");
    desktop.xdotool("key ctrl+F12 ctrl+F12 ctrl+F11 F12");
    desktop.await_title("PAUSED, Space: resume, Up/Down: speed 2x");

    // Any sooner, and it would count as the repeat of a held key.
    std::thread::sleep(Duration::from_millis(300));
    desktop.xdotool("key space");
    desktop.await_title("F12: pause");
    desktop.xdotool("key x");
    assert_eq!(desktop.output(), "x\n");
}

fn running(source: &str, options: &str) -> Desktop {
    let folder = Folder::new().with("A.PAS", source);
    let desktop =
        Desktop::new().launch(&format!("run {} {options}", folder.path("A.PAS").display()), "");
    desktop.await_title("All other keys");
    desktop
}

#[test]
#[ignore = "needs Xvfb"]
fn held_keys_give_their_presses_and_releases() {
    let mut desktop = running(pascal::SCAN_CODES, "--no-wait");
    desktop.xdotool("keydown Left keydown space keyup Left keyup space key q");
    assert_eq!(desktop.output(), "Keys  75  57 203 185  16 144 FALSE\n");
}

#[test]
#[ignore = "needs Xvfb"]
fn scan_codes_follow_the_keys_places_on_any_layout() {
    for layout in ["fr", "ru"] {
        let desktop = Desktop::new();
        desktop.tool("setxkbmap", layout);
        fs::write(desktop.folder.path("A.PAS"), pascal::SCAN_CODES).unwrap();
        let mut desktop = desktop.launch("run A.PAS --no-wait", "");
        desktop.await_title("All other keys");

        // X's numbers for the keys that are W, A, 2 and Q on a US keyboard.
        desktop.xdotool("key 25 38 11 24");
        assert_eq!(desktop.output(), "Keys  17 145  30 158   3 131  16 144 FALSE\n", "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_status_line_suggests_a_key_and_the_last_note_gives_its_option() {
    let drawing = "uses Crt, Graph; var D, M: Integer; begin D := Detect; InitGraph(D, M, '');
        repeat Bar(0, 0, 600, 400) until KeyPressed end.";
    let waiting = "uses Crt; begin repeat Delay(1000) until KeyPressed end.";
    let racing = "uses Crt; begin repeat GotoXY(1 + Random(9), 1 + Random(20)); Write(Random(9)) until KeyPressed end.";
    for (source, advice, key, shown, options) in [
        (racing, "Shift-F11 makes", "shift+F11", "1500 cycles", "use --cycles 1500\n"),
        (drawing, "Shift-F12 makes", "shift+F12", "20000 cycles", "use --drawing-cycles 20000\n"),
        (waiting, "Ctrl-F12 shortens", "ctrl+F12", "speed 4x", "use --speed 4\n"),
    ] {
        let mut desktop = running(source, "--no-wait");
        desktop.await_title(advice);
        desktop.xdotool(&format!("key {key} {key}"));
        desktop.await_title(shown);
        desktop.xdotool("key x");

        assert_eq!(desktop.exit_code(), Some(0));
        let notes = std::io::read_to_string(desktop.program.unwrap().0.stderr.take().unwrap());
        assert!(notes.unwrap().ends_with(options), "{options}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_clock_keeps_up_with_a_window_and_repeats_without_one() {
    // Each turn claims a few nanoseconds, which no interpreter can keep to.
    let source = "var Start, Turns: LongInt; Sum: Integer; begin Start := MemL[$40:$6C];
        repeat Inc(Turns); Sum := Sum * 3 + 1 until MemL[$40:$6C] - Start >= 2; Write(Turns) end.";
    let turns = |screen: String| screen.trim().parse::<u32>().unwrap();
    let folder = Folder::new().with("A.PAS", source);
    let [claimed, again] = [(); 2].map(|()| turns(folder.run("run A.PAS --seed 1", "").out));
    assert_eq!(claimed, again);

    let arguments = format!("-a {BINARY} run A.PAS --seed 1 --display window --no-wait");
    let done = turns(finish(&mut folder.command("xvfb-run", &arguments), "").out);
    assert!(done < claimed, "{done} of {claimed}");
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_fill_the_screen_and_save_a_picture_that_replaces_none() {
    let desktop = running(pascal::KEY_CODES, "");
    fs::write(desktop.folder.path("retrobgi-1.png"), "mine").unwrap();
    desktop.xdotool("key alt+F12");
    desktop.await_title("saved retrobgi-2.png");
    assert_eq!(Png::open(&desktop.folder.path("retrobgi-2.png")).width, 720);
    assert_eq!(desktop.folder.read("retrobgi-1.png"), "mine");

    for size in ["1024x768", "640x528"] {
        desktop.xdotool("key F11");
        let geometry = format!("getwindowgeometry {}", desktop.window);
        eventually(size, || desktop.xdotool(&geometry).ends_with(size));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn alt_ctrl_and_shift_give_the_codes_of_dos() {
    let mut desktop = running(pascal::KEY_CODES, "--no-wait");
    desktop.xdotool("key alt+x ctrl+Left shift+F1 ctrl+F2 x q");
    assert_eq!(desktop.output(), "Keys 0 45 0 115 0 84 0 95 120 113\n");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_click_is_found_on_its_cell_in_a_larger_window() {
    let mut desktop = running(pascal::CLICK, "--no-wait --scale 2");
    // A cell is 16 pixels wide and 38.4 high.
    desktop.xdotool(&format!("mousemove --window {} 328 210 click 3", desktop.window));
    desktop.await_title("Type a line");
    desktop.xdotool("key Return");
    assert_eq!(desktop.output(), "Click 2 20  5\n");
}

#[test]
#[ignore = "needs Xvfb"]
fn losing_the_server_leaves_no_draft() {
    let mut desktop = Desktop::new();
    fs::write(desktop.folder.path("A.PAS"), "begin ReadLn end.").unwrap();
    desktop = desktop.launch("run A.PAS --transcript t.txt", "");
    desktop.await_title("Type a line");
    assert_eq!(desktop.folder.file_count(), 2);

    desktop.server.0.kill().unwrap();
    assert_eq!((desktop.exit_code(), desktop.folder.file_count()), (Some(2), 1));
}
