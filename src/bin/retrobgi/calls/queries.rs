//! The calls that only a Pascal program can make of Graph and System. Most return something.

use super::Action::{Ask, AskGraph, Do};
use super::drawing::{FILL_STYLES, HORIZ, LINE_STYLES, VERT};
use super::{Action, Call, Stage, Values, call, drivers};
use retrobgi::{ArcCoords, Clip, Direction, Graph, GraphError, Image, Stop, Thickness, TurboRng};

pub const fn query(name: &'static str, action: Action) -> Call {
    call(name, &[], action)
}

#[rustfmt::skip]
pub const CALLS: &[Call] = &[
    query("CloseGraph", Do(drivers::close_graph)),
    query("DetectGraph", Ask(|stage, _| Ok(drivers::numbers(stage.pc.detect_graph()).into()))),
    query("FindFile", Ask(find_file)),
    query("GetArcCoords", AskGraph(get_arc_coords)),
    query("GetAspectRatio", AskGraph(|g, _| <[i32; 2]>::from(g.get_aspect_ratio()).into())),
    query("GetBkColor", AskGraph(|g, _| [g.get_bk_color().0.into()].into())),
    query("GetColor", AskGraph(|g, _| [g.get_color().0.into()].into())),
    query("GetDefaultPalette", AskGraph(|g, _| g.get_default_palette().into())),
    query("GetDriverName", Ask(|stage, _| Ok(stage.driver.name().into()))),
    query("GetFillPattern", AskGraph(|g, _| g.get_fill_pattern().to_vec().into())),
    query("GetFillSettings", AskGraph(get_fill_settings)),
    query("GetLineSettings", AskGraph(get_line_settings)),
    query("GetModeCount", Ask(|stage, a| Ok([stage.driver.modes(a[0]).len() as i32].into()))),
    query("GetModeName", Ask(|stage, a| Ok(stage.driver.mode_name(a[0]).as_str().into()))),
    query("GetPalette", AskGraph(|g, _| g.get_palette().into())),
    query("GetPixel", AskGraph(|g, a| [g.get_pixel(a[0], a[1]).0.into()].into())),
    query("GetPointer", AskGraph(|g, _| [g.get_x(), g.get_y()].into())),
    query("GetScreen", Ask(get_screen)),
    query("GetTextSettings", Ask(get_text_settings)),
    query("GetViewSettings", AskGraph(get_view_settings)),
    query("GraphErrorMsg", Ask(|_, a| Ok(GraphError(a[0] as i16).to_string().as_str().into()))),
    query("GraphResult", Ask(|stage, _| Ok([std::mem::take(&mut stage.result).0.into()].into()))),
    query("ImageSize", AskGraph(|g, a| [g.image_size(a[0], a[1], a[2], a[3]).into()].into())),
    query("InstallUserDriver", Ask(|stage, a| Ok([stage.driver.install(a.name())].into()))),
    query("InstallUserFont", Ask(install_user_font)),
    // A program keeps its images in its own memory, and they pass through the stage's first one.
    query("LoadImage", Do(load_image)),
    query("Randomize", Ask(randomize)),
    query("RestoreCrtMode", Do(drivers::restore_crt_mode)),
    query("StoreImage", Ask(|stage, _| Ok(stage.images[0].to_bytes().into()))),
    query("TextSize", AskGraph(|g, a| [g.text_width(&a.text()), g.text_height(&a.text())].into())),
];

fn number_of<T: PartialEq>(value: T, options: &[T]) -> i32 {
    options.iter().position(|option| *option == value).unwrap_or_default() as i32
}

/// A file that does not exist yet keeps the name that the program gave it.
fn find_file(stage: &mut Stage, args: &Values) -> Result<Values, Stop> {
    let found = stage.find(&args.name());
    Ok(found.map_or(args.bytes.clone(), |path| path.into_os_string().into_encoded_bytes()).into())
}

fn get_arc_coords(graph: &mut Graph, _: &Values) -> Values {
    let ArcCoords { center, start, end } = graph.get_arc_coords();
    [center.0, center.1, start.0, start.1, end.0, end.1].into()
}

fn get_fill_settings(graph: &mut Graph, _: &Values) -> Values {
    let (style, color) = graph.get_fill_settings();
    [number_of(style, &FILL_STYLES), color.0.into()].into()
}

fn get_line_settings(graph: &mut Graph, _: &Values) -> Values {
    let (style, pattern, thickness) = graph.get_line_settings();
    let width = if thickness == Thickness::Thick { 3 } else { 1 };
    [number_of(style, &LINE_STYLES), pattern.into(), width].into()
}

/// What the unit keeps after a change of mode: the driver, the mode, its limits, and how it went.
fn get_screen(stage: &mut Stage, _: &Values) -> Result<Values, Stop> {
    let ([driver, mode], result) = (stage.driver.numbers(), stage.result.0.into());
    let limits = stage.pc.is_in_graphics().then(|| {
        let graph = stage.pc.graph();
        [graph.get_max_x(), graph.get_max_y(), graph.get_max_color().0.into()]
    });
    let [x, y, color] = limits.unwrap_or_default();
    Ok([driver, mode, x, y, color, result].into())
}

fn get_text_settings(stage: &mut Stage, _: &Values) -> Result<Values, Stop> {
    if !stage.pc.is_in_graphics() {
        return Ok(Values::default());
    }
    let text = stage.pc.graph().get_text_settings();
    let (horiz, vert) = (number_of(text.justify.0, &HORIZ), number_of(text.justify.1, &VERT));
    let direction = i32::from(text.direction == Direction::Vert);
    Ok([stage.fonts.current, direction, text.char_size, horiz, vert].into())
}

fn get_view_settings(graph: &mut Graph, _: &Values) -> Values {
    let (area, clip) = graph.get_view_settings();
    [area.left, area.top, area.right, area.bottom, i32::from(clip == Clip::On)].into()
}

fn install_user_font(stage: &mut Stage, args: &Values) -> Result<Values, Stop> {
    let number = stage.fonts.install(&args.name()).inspect_err(|&error| stage.result = error);
    Ok([number.unwrap_or_default()].into())
}

/// The first seed is that of `--seed`. Each later one differs, as the clock would have made it.
fn randomize(stage: &mut Stage, _: &Values) -> Result<Values, Stop> {
    let seed = stage.pc.rng().seed();
    *stage.pc.rng() = TurboRng::new(seed.wrapping_add(0x9E37_79B9));
    Ok([seed as i32].into())
}

fn load_image(stage: &mut Stage, args: &Values) -> Result<(), Stop> {
    let image = stage.driver.mode.and_then(|mode| Image::from_bytes(mode, &args.bytes));
    stage.images[0] = image.unwrap_or_default();
    Ok(())
}
