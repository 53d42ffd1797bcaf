//! `retrobgi draw` against the recordings of Borland's Graph unit.

use crate::*;

/// Names the first differing pixel, and saves the recording, dimmed, with all of them in red.
fn compare(name: &str, ours: &Png, theirs: &Png) -> Result<(), String> {
    if (ours.width, ours.indices.len()) != (theirs.width, theirs.indices.len()) {
        return Err(format!("{name}: the size differs"));
    }
    let pixel = |png: &Png, at: usize| (png.indices[at], png.colors[at]);
    let differs = |&at: &usize| pixel(ours, at) != pixel(theirs, at);
    let all = 0..ours.indices.len();
    let Some(first) = all.clone().find(differs) else { return Ok(()) };
    let marked = all.clone().flat_map(|at| {
        if differs(&at) { [255, 0, 0] } else { theirs.colors[at].map(|level| level / 3) }
    });
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.difference.png"));
    let mut png = png::Encoder::new(
        fs::File::create(&path).unwrap(),
        ours.width as u32,
        (all.len() / ours.width) as u32,
    );
    png.set_color(png::ColorType::Rgb);
    png.write_header().unwrap().write_image_data(&marked.collect::<Vec<u8>>()).unwrap();
    let (x, y, count) = (first % ours.width, first / ours.width, all.filter(differs).count());
    let (found, recorded) = (pixel(ours, first), pixel(theirs, first));
    Err(format!(
        "{name}: {count} pixels differ, first {x},{y}: {found:?}, recorded {recorded:?}; see {}",
        path.display()
    ))
}

/// Runs the command on `source`, and compares its last screen with the recording beside `path`.
pub fn check_against(path: &Path, command: &str, source: impl AsRef<[u8]>) -> Option<String> {
    let font = fs::read(reference("programs/fonts/TRIP.CHR")).unwrap();
    let folder = Folder::new().with("source", source).with("fonts/trip.chr", font);
    let ran = folder.run(&format!("{command} source --screenshot out.png"), "");
    assert_eq!(ran.code, 0, "{path:?}: {ran:?}");
    let (ours, theirs) =
        (Png::open(&folder.path("out.png")), Png::open(&path.with_extension("png")));
    compare(path.file_stem().unwrap().to_str().unwrap(), &ours, &theirs).err()
}

#[test]
fn all_180_scenes_match_in_indices_and_colours() {
    let scenes = [references("scenes", "scene"), references("mixed", "scene")].concat();
    assert_eq!(scenes.len(), 96 + 84);
    let check = |scene: &PathBuf| check_against(scene, "draw", fs::read(scene).unwrap());
    let failures: Vec<String> = scenes.iter().filter_map(check).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_corners_that_were_once_guessed_match() {
    let mut failures = Vec::new();
    for (extension, command, count) in [("scene", "draw", 3), ("pas", "run", 9)] {
        let sources = references("corners", extension);
        assert_eq!(sources.len(), count);
        failures.extend(
            sources.iter().filter_map(|path| check_against(path, command, fs::read(path).unwrap())),
        );
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// These recorded programs are plain lists of calls, so their rules are tested without a compiler.
#[test]
fn stroked_text_and_pages_match_as_scenes() {
    for name in
        ["builtin-letters", "chr-justify", "chr-sizes", "chr-state", "chr-user-size", "pages"]
    {
        let path = reference(&format!("programs/{name}.pas"));
        let program = fs::read_to_string(&path).unwrap();
        let body = program.split_once("Gd := ").unwrap().1.rsplit_once("end.").unwrap().0;
        let calls = body.replace("; Gm := ", ", ").replace("; InitGraph(Gd, Gm", "");
        assert_eq!(check_against(&path, "draw", format!("InitGraph({calls}")), None);
    }
}

#[test]
fn the_comparison_sees_one_wrong_colour() {
    let [mut ours, theirs] = [(); 2].map(|()| Png::open(&reference("scenes/text.cgac1.png")));
    ours.colors[321] = [1, 2, 3];
    assert!(compare("planted", &ours, &theirs).unwrap_err().contains("1 pixels differ, first 1,1"));
}

#[test]
fn without_init_graph_the_mode_option_counts() {
    let folder = Folder::new().with("in.scene", "PutPixel(319, 199, 2)");
    folder.run("draw in.scene --mode cga --palette c2 --screenshot out.png", "");
    let png = Png::open(&folder.path("out.png"));
    assert_eq!((png.width, png.colors.last()), (320, Some(&[170, 0, 0])));
}

#[test]
fn nothing_is_drawn_from_a_bad_or_huge_file() {
    let folder = Folder::new().with("in.scene", "Bar(0,0,9,9);\n\x1b[2J");
    folder
        .run("draw in.scene --screenshot out.png", "")
        .is_error("in.scene: line 2, column 2: expected a call");
    fs::File::create(folder.path("in.scene")).unwrap().set_len((16 << 20) + 1).unwrap();
    folder.run("draw in.scene --screenshot out.png", "").is_error("limit of 16 MiB");
    assert_eq!(folder.file_count(), 1);
}
