//! `--mode all`.

use crate::*;

const MODES: [&str; 3] = ["cga", "ega", "vga"];

/// Three levels for each pixel, row by row.
struct Rgb {
    width: usize,
    levels: Vec<u8>,
}

impl Rgb {
    fn of_png(path: &Path) -> Self {
        let decoder = png::Decoder::new(BufReader::new(fs::File::open(path).unwrap()));
        let mut reader = decoder.read_info().unwrap();
        let mut levels = vec![0; reader.output_buffer_size().unwrap()];
        Self { width: reader.next_frame(&mut levels).unwrap().width as usize, levels }
    }

    /// What a GIF shows after so many hundredths of a second.
    fn of_gif(path: &Path, moment: u32) -> Self {
        let mut gif = gif::DecodeOptions::new().read_info(fs::File::open(path).unwrap()).unwrap();
        let width = usize::from(gif.width());
        let mut colors = vec![[1; 3]; width * usize::from(gif.height())];
        let mut time = 0;
        while let Some(frame) = gif.read_next_frame().unwrap().filter(|_| time <= moment) {
            let palette = frame.palette.as_ref().unwrap().as_chunks().0;
            for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into()))
            {
                let drawn = (usize::from(frame.left)..).zip(row);
                for (x, &index) in drawn.filter(|&(_, &index)| Some(index) != frame.transparent) {
                    colors[width * y + x] = palette[usize::from(index)];
                }
            }
            time += u32::from(frame.delay);
        }
        Self { width, levels: colors.concat() }
    }

    fn third(&self, number: usize) -> Vec<u8> {
        let rows = self.levels.chunks(3 * self.width).take(480);
        rows.flat_map(|row| row.chunks(3 * 640).nth(number).unwrap()).copied().collect()
    }
}

/// Holds each third to the run alone, at the end and at a `moment` of the recording.
fn compare(folder: &Folder, program: &str, moment: u32) -> Ran {
    let saving = |name: &str| {
        let options = format!("--screenshot {name}.png --aspect --record {name}.gif");
        folder.run(&format!("{program} --seed 3 --mode {name} {options}"), "")
    };
    let all = saving("all");
    let [last, halfway] =
        [Rgb::of_png(&folder.path("all.png")), Rgb::of_gif(&folder.path("all.gif"), moment)];
    assert!(last.third(2) != halfway.third(2));

    let mut printed = String::new();
    for (number, mode) in MODES.into_iter().enumerate() {
        printed += &format!("mode {mode}\n{}", saving(mode).out);
        let alone = |extension| folder.path(&format!("{mode}.{extension}"));
        assert!(last.third(number) == Rgb::of_png(&alone("png")).levels, "{mode} at the end");
        assert!(
            halfway.third(number) == Rgb::of_gif(&alone("gif"), moment).levels,
            "{mode} halfway"
        );
    }
    assert_eq!(all.out, printed);
    all
}

#[test]
fn each_third_of_a_port_is_the_run_alone() {
    let ran = compare(&Folder::new(), "--maze random:9x7", 100);
    assert_eq!((ran.code, &*ran.err), (0, ""));
}

#[test]
fn each_third_of_a_pascal_program_is_the_run_alone() {
    let source = "uses Crt, Graph; var D, M, I: Integer; begin Randomize; InitGraph(D, M, '');
        for I := 1 to 30 do begin Circle(Random(GetMaxX), Random(GetMaxY), 20); Delay(33) end end.";
    assert_eq!(compare(&Folder::new().with("A.PAS", source), "run A.PAS", 60).code, 0);
}

#[test]
fn a_cheat_from_a_script_gets_1() {
    let ran = run("adivina --mode all --seed 4", &reference_text("adivina/cheat.input"));
    assert_eq!(ran.code, 1, "{ran:?}");
    let alone = run("adivina --seed 4", &reference_text("adivina/cheat.input"));
    assert_eq!(ran.out, MODES.map(|mode| format!("mode {mode}\n{}", alone.out)).concat());
}

#[test]
fn each_has_a_sandbox_and_the_first_code_that_is_not_0_counts() {
    let source = "uses Graph; var D, M, N: Integer; F: Text; begin DetectGraph(D, M);
        Assign(F, 'N.TXT'); Reset(F); Read(F, N); Rewrite(F); Write(F, N + 1); Close(F);
        Write(N); if D <> CGA then Halt(D) end.";
    let folder = Folder::new().with("A.PAS", source).with("N.TXT", "7");
    let ran = folder.run("run A.PAS --mode all", "");
    assert_eq!((ran.code, &*ran.out), (3, "mode cga\n7\nmode ega\n7\nmode vga\n7\n"));
    assert_eq!(folder.read("N.TXT"), "7");
}

#[test]
fn the_sound_is_the_vgas() {
    let source = "uses Crt, Graph; var D, M: Integer; begin DetectGraph(D, M);
        Delay(15); Sound(100 * D); Delay(203); NoSound; Delay(50) end.";
    let folder = Folder::new().with("A.PAS", source);
    let [all, vga] = ["all", "vga"].map(|mode| {
        folder.run(&format!("run A.PAS --mode {mode} --record-sound a.wav"), "");
        let mut samples = fs::read(folder.path("a.wav")).unwrap().split_off(44);
        samples.truncate(samples.iter().rposition(|&byte| byte != 0).unwrap());
        samples
    });
    assert!(all == vga);
}

#[test]
fn a_scene_and_a_palette_go_with_it_and_what_is_for_one_screen_does_not() {
    let folder = Folder::new().with("a.scene", "Bar(0, 0, 999, 999)").with("A.PAS", "begin end.");
    assert_eq!(folder.run("draw a.scene --mode all --palette c0 --screenshot a.png", "").code, 0);
    assert_eq!(Rgb::of_png(&folder.path("a.png")).levels[..3], [255, 255, 85]);

    for option in
        ["--batch", "--explain", "--page a.html", "--break 1", "--saves s", "--transcript t"]
    {
        let name = option.split(' ').next().unwrap();
        folder
            .run(&format!("run A.PAS --mode all {option}"), "")
            .is_error(&format!("cannot go with {name}"));
    }
}
