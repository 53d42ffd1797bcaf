//! `--screenshot` and `--record`.

use crate::*;

/// A GIF played to its end.
struct Played {
    last_screen: Vec<[u8; 3]>,
    seconds: f64,
}

fn play(path: &Path) -> Played {
    let mut gif = gif::DecodeOptions::new().read_info(fs::File::open(path).unwrap()).unwrap();
    assert_eq!((gif.width(), gif.height()), (640, 480));
    let mut played = Played { last_screen: vec![[1; 3]; 640 * 480], seconds: 0.0 };
    while let Some(frame) = gif.read_next_frame().unwrap() {
        let (palette, width) =
            (frame.palette.as_ref().unwrap().as_chunks().0, usize::from(frame.width));
        for (at, &index) in
            frame.buffer.iter().enumerate().filter(|&(_, &index)| Some(index) != frame.transparent)
        {
            let (x, y) =
                (usize::from(frame.left) + at % width, usize::from(frame.top) + at / width);
            played.last_screen[y * 640 + x] = palette[usize::from(index)];
        }
        played.seconds += f64::from(frame.delay) / 100.0;
    }
    played
}

#[test]
fn pilas_ends_on_the_recorded_screen_in_all_seven_variants() {
    let variants = ["c0", "c1", "c2", "c3", "mono"]
        .map(|name| (format!("cga --palette {name}"), format!("cga-{name}")));
    let defaults = [("vga", "vga"), ("ega", "ega"), ("cga", "cga-c3")]
        .map(|(mode, name)| (mode.into(), name.into()));
    for (mode, name) in variants.into_iter().chain(defaults) {
        let folder = Folder::new();
        let ran = folder.run(&format!("--mode {mode} --screenshot end.png"), "");
        assert_eq!(
            ran,
            Ran {
                code: 0,
                out: "moves 485\nsteps 112\ndead-ends 130\n".into(),
                err: String::new()
            }
        );
        assert!(
            Png::open(&folder.path("end.png"))
                == Png::open(&reference(&format!("pilas/{name}.end.png"))),
            "{name}"
        );
    }
}

#[test]
fn a_recording_is_small_keeps_the_pace_and_ends_on_the_last_screen() {
    // The maze, the walk, and a second on the last screen.
    for (speed, seconds) in [("max", 0.4 + 36.6 + 1.0), ("4", 38.0 / 4.0)] {
        let folder = Folder::new();
        folder.run(&format!("--record run.gif --speed {speed}"), "");
        assert!(fs::metadata(folder.path("run.gif")).unwrap().len() < 160_000);
        let played = play(&folder.path("run.gif"));
        assert!((played.seconds - seconds).abs() < 0.2, "{}", played.seconds);
        assert!(played.last_screen == Png::open(&reference("pilas/vga.end.png")).colors);
    }
}

#[test]
fn a_recording_of_too_many_blends_stays_close() {
    let line = |y: u32| {
        format!(
            "SetFillPattern([170,170,170,170,170,170,170,170],{}); Bar(0,{y},639,{y});",
            y * y / 7 % 16
        )
    };
    let scene =
        (0..350).map(|y| line(y) + &format!("PutPixel(1,{y},{});", y / 3)).collect::<String>();
    let folder = Folder::new().with("in.scene", scene);
    let arguments = "draw in.scene --mode ega --speed 1000 --record run.gif --screenshot end.png";
    assert_eq!(folder.run(arguments, "").code, 0);
    // Stretched from 350 rows to 480, a pixel is the mean of 350 thin slices of the rows under it.
    let source = Png::open(&folder.path("end.png")).colors;
    let blend = |x: usize, y: usize| -> [u8; 3] {
        let slices = (y * 350..(y + 1) * 350).map(|slice| source[slice / 480 * 640 + x]);
        std::array::from_fn(|i| {
            (slices.clone().map(|rgb| u32::from(rgb[i])).sum::<u32>() / 350) as u8
        })
    };
    let shown = play(&folder.path("run.gif")).last_screen;
    let mut blends = std::collections::HashSet::new();
    for (x, y) in (0..480).flat_map(|y| [(0, y), (1, y), (638, y)]) {
        let (exact, shown) = (blend(x, y), shown[y * 640 + x]);
        assert!(
            (0..3).all(|i| exact[i].abs_diff(shown[i]) <= 32),
            "{x},{y}: {shown:?}, not {exact:?}"
        );
        blends.insert(exact);
    }
    assert!(blends.len() > 256, "{} colours fit one GIF frame", blends.len());
}

#[test]
fn a_failed_run_leaves_the_old_files_as_they_were() {
    let folder = Folder::new().with("old.png", "png").with("old.gif", "gif");
    folder.run("adivina --screenshot old.png --record old.gif", "ana\n").is_error("ran out");
    folder.run("--screenshot old.png --record no/folder.gif", "").is_error("cannot write");
    #[cfg(target_os = "linux")]
    for full in
        ["--screenshot /dev/full --record old.gif", "--screenshot old.png --record /dev/full"]
    {
        folder.run(full, "").is_error("cannot write /dev/full");
    }
    assert_eq!(
        (folder.read("old.png"), folder.read("old.gif"), folder.file_count()),
        ("png".into(), "gif".into(), 2)
    );
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_a_valid_recording() {
    let folder = Folder::new();
    let mut child = folder
        .command(BINARY, "adivina --display none --record run.gif")
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    let _silent_pipe = child.stdin.take();
    eventually("the recording starts", || folder.file_count() == 1);
    folder.command("kill", &format!("-INT {}", child.id())).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(
        play(&folder.path("run.gif")).last_screen.contains(&[170; 3]) && folder.file_count() == 1
    );
}

#[test]
fn no_input_file_is_ever_overwritten() {
    let folder = Folder::new().with("m.txt", "S.E").with("in.scene", "Bar(0,0,9,9)");
    fs::hard_link(folder.path("m.txt"), folder.path("link.gif")).unwrap();
    for arguments in [
        "--maze m.txt --screenshot m.txt",
        "--maze ./m.txt --record link.gif",
        "draw in.scene --screenshot in.scene",
    ] {
        folder.run(arguments, "").is_error("would overwrite");
    }
    let mut command = folder.command(BINARY, "--display none --maze - --screenshot m.txt");
    let status =
        command.stdin(fs::File::open(folder.path("m.txt")).unwrap()).output().unwrap().status;
    assert_eq!((status.code(), folder.read("m.txt")), (Some(2), "S.E".into()));
}

#[test]
fn a_misleading_extension_gets_a_warning() {
    let folder = Folder::new();
    let Ran { code, err, .. } =
        folder.run("--maze random:5x5 --record x.mp4 --screenshot x.jpg", "");
    assert!(
        code == 0
            && err.contains("x.mp4 will be in the GIF format")
            && err.contains("x.jpg will be in the PNG format")
    );
    assert!(Png::open(&folder.path("x.jpg")).colors == play(&folder.path("x.mp4")).last_screen);
    assert_eq!(folder.run("--maze random:5x5 --screenshot X.PNG", "").err, "");
}

#[test]
fn a_screenshot_can_go_to_the_null_device() {
    let (folder, null) = (Folder::new(), if cfg!(windows) { "NUL" } else { "/dev/null" });
    assert_eq!((folder.run(&format!("--screenshot {null}"), "").code, folder.file_count()), (0, 0));
}

#[test]
fn every_screenshot_says_that_it_is_4_to_3_and_aspect_makes_it_so() {
    for (arguments, size) in [
        ("--mode ega", (640, 350)),
        ("--mode cga", (320, 200)),
        ("--mode cga hexadecimal", (640, 200)),
        ("--mode ega hexadecimal", (640, 350)),
        ("hexadecimal", (720, 400)),
        ("--mode cga --aspect --scale 2", (1280, 960)),
    ] {
        let folder = Folder::new();
        folder.run(&format!("{arguments} --screenshot end.png"), "1");
        let file = BufReader::new(fs::File::open(folder.path("end.png")).unwrap());
        let reader = png::Decoder::new(file).read_info().unwrap();
        let density = reader.info().pixel_dims.unwrap();
        assert_eq!(reader.info().size(), size);
        assert_eq!(3 * size.0 * density.yppu, 4 * size.1 * density.xppu, "{arguments}");
    }
}

#[test]
fn a_still_of_twelve_minutes_is_recorded_whole() {
    let folder = Folder::new().with("in.scene", "Delay(60000);".repeat(12));
    folder.run("draw in.scene --record run.gif", "");
    assert!((play(&folder.path("run.gif")).seconds - 721.0).abs() < 0.1);
}
