//! The Graph unit's procedures that draw or change how it draws, and Crt's Delay.

use super::Action::{Adjust, Do, Draw};
use super::Param::{DriverAndMode, Image, NewImage, Number, Pattern, Points, Text};
use super::{Call, MAX_IMAGES, Param, Stage, Values, call, drivers, fonts};
use retrobgi::{
    Clip, FillStyle, Graph, HorizJustify, LineStyle, PutMode, Stop, Thickness, Top, VertJustify,
    WriteMode,
};

const INT: Param = Number("a number from -32768 to 32767", -32768..=32767);
const ANGLE: Param = Number("an angle from -32768 to 65535", -32768..=65535);
const WORD: Param = Number("a number from 0 to 65535", 0..=65535);
const BYTE: Param = Number("a number from 0 to 255", 0..=255);
const FILL: Param = Number("a fill style from 0 to 12", 0..=12);
const DASHES: Param = Number("a line style from 0 to 4", 0..=4);
const WIDTH: Param = Number("NormWidth or ThickWidth", 0..=3);
const PUT: Param = Number("CopyPut, XorPut, OrPut, AndPut or NotPut", 0..=4);
const CLIP: Param = Number("ClipOn or ClipOff", 0..=1);
const TOP: Param = Number("TopOn or TopOff", 0..=1);
const ACROSS: Param = Number("LeftText, CenterText or RightText", 0..=2);
const UP: Param = Number("BottomText, CenterText or TopText", 0..=2);

// These are in the order of Borland's numbers.
pub const FILL_STYLES: [FillStyle; 13] = {
    use FillStyle::*;
    [
        Empty, Solid, Line, LtSlash, Slash, BkSlash, LtBkSlash, Hatch, XHatch, Interleave, WideDot,
        CloseDot, User,
    ]
};
pub const LINE_STYLES: [LineStyle; 5] = {
    use LineStyle::*;
    [Solid, Dotted, Center, Dashed, UserBit]
};
pub const HORIZ: [HorizJustify; 3] =
    [HorizJustify::Left, HorizJustify::Center, HorizJustify::Right];
pub const VERT: [VertJustify; 3] = [VertJustify::Bottom, VertJustify::Center, VertJustify::Top];
const PUT_MODES: [PutMode; 5] =
    [PutMode::Copy, PutMode::Xor, PutMode::Or, PutMode::And, PutMode::Not];

#[rustfmt::skip]
pub const CALLS: &[Call] = &[
    call("Arc", &[INT, INT, ANGLE, ANGLE, WORD], Draw(|g, a| g.arc(a[0], a[1], a[2], a[3], a[4]))),
    call("Bar", &[INT; 4], Draw(|g, a| g.bar(a[0], a[1], a[2], a[3]))),
    call("Bar3D", &[INT, INT, INT, INT, WORD, TOP],
        Draw(|g, a| g.bar3d(a[0], a[1], a[2], a[3], a[4], a.choice(5, &[Top::Off, Top::On])))),
    call("Circle", &[INT, INT, WORD], Draw(|g, a| g.circle(a[0], a[1], a[2]))),
    call("ClearDevice", &[], Draw(|g, _| g.clear_device())),
    call("ClearViewPort", &[], Draw(|g, _| g.clear_view_port())),
    call("Delay", &[WORD], Do(|stage, a| stage.pc.delay(a[0] as u32))),
    call("DrawPoly", &[Points], Draw(|g, a| g.draw_poly(&a.points()))),
    call("Ellipse", &[INT, INT, ANGLE, ANGLE, WORD, WORD],
        Draw(|g, a| g.ellipse(a[0], a[1], a[2], a[3], a[4], a[5]))),
    call("FillEllipse", &[INT, INT, WORD, WORD], Draw(|g, a| g.fill_ellipse(a[0], a[1], a[2], a[3]))),
    call("FillPoly", &[Points], Draw(|g, a| g.fill_poly(&a.points()))),
    call("FloodFill", &[INT, INT, WORD], Draw(|g, a| g.flood_fill(a[0], a[1], a.color(2)))),
    call("GetImage", &[INT, INT, INT, INT, NewImage], Do(get_image)),
    call("GraphDefaults", &[], Do(fonts::graph_defaults)),
    call("InitGraph", &[DriverAndMode], Do(drivers::init_graph)),
    call("Line", &[INT; 4], Draw(|g, a| g.line(a[0], a[1], a[2], a[3]))),
    call("LineRel", &[INT; 2], Draw(|g, a| g.line_rel(a[0], a[1]))),
    call("LineTo", &[INT; 2], Draw(|g, a| g.line_to(a[0], a[1]))),
    call("MoveRel", &[INT; 2], Adjust(|g, a| g.move_rel(a[0], a[1]))),
    call("MoveTo", &[INT; 2], Adjust(|g, a| g.move_to(a[0], a[1]))),
    call("OutText", &[Text], Draw(|g, a| g.out_text(&a.text()))),
    call("OutTextXY", &[INT, INT, Text], Draw(|g, a| g.out_text_xy(a[0], a[1], &a.text()))),
    call("PieSlice", &[INT, INT, ANGLE, ANGLE, WORD],
        Draw(|g, a| g.pie_slice(a[0], a[1], a[2], a[3], a[4]))),
    call("PutImage", &[INT, INT, Image, PUT], Do(put_image)),
    call("PutPixel", &[INT, INT, WORD], Draw(|g, a| g.put_pixel(a[0], a[1], a.color(2)))),
    call("Rectangle", &[INT; 4], Draw(|g, a| g.rectangle(a[0], a[1], a[2], a[3]))),
    call("Sector", &[INT, INT, ANGLE, ANGLE, WORD, WORD],
        Draw(|g, a| g.sector(a[0], a[1], a[2], a[3], a[4], a[5]))),
    call("SetActivePage", &[WORD], Draw(|g, a| g.set_active_page(a[0] as u16))),
    call("SetAllPalette", &[Param::Palette], Draw(set_all_palette)),
    call("SetAspectRatio", &[WORD; 2], Adjust(|g, a| g.set_aspect_ratio(a[0], a[1]))),
    call("SetBkColor", &[WORD], Draw(|g, a| g.set_bk_color(a.color(0)))),
    call("SetColor", &[WORD], Draw(|g, a| g.set_color(a.color(0)))),
    call("SetFillPattern", &[Pattern, WORD], Draw(set_fill_pattern)),
    call("SetFillStyle", &[FILL, WORD],
        Draw(|g, a| g.set_fill_style(a.choice(0, &FILL_STYLES), a.color(1)))),
    call("SetGraphMode", &[INT], Do(drivers::set_graph_mode)),
    call("SetLineStyle", &[DASHES, WORD, WIDTH], Draw(set_line_style)),
    call("SetPalette", &[WORD, BYTE], Draw(|g, a| g.set_palette(a.color(0), a[1] as u8))),
    call("SetRGBPalette", &[BYTE; 4],
        Draw(|g, a| g.set_rgb_palette(a[0] as u8, a[1] as u8, a[2] as u8, a[3] as u8))),
    call("SetTextJustify", &[ACROSS, UP],
        Adjust(|g, a| g.set_text_justify(a.choice(0, &HORIZ), a.choice(1, &VERT)))),
    call("SetTextStyle", &[WORD; 3], Do(fonts::set_text_style)),
    call("SetUserCharSize", &[WORD; 4], Adjust(|g, a| g.set_user_char_size(a[0], a[1], a[2], a[3]))),
    call("SetViewPort", &[INT, INT, INT, INT, CLIP],
        Draw(|g, a| g.set_view_port(a[0], a[1], a[2], a[3], a.choice(4, &[Clip::Off, Clip::On])))),
    call("SetVisualPage", &[WORD], Draw(|g, a| g.set_visual_page(a[0] as u16))),
    call("SetWriteMode", &[INT], Draw(set_write_mode)),
];

fn get_image(stage: &mut Stage, a: &Values) -> Result<(), Stop> {
    if stage.pc.is_in_graphics() {
        stage.images[a[4] as usize % MAX_IMAGES] =
            stage.pc.graph().get_image(a[0], a[1], a[2], a[3]);
    }
    Ok(())
}

fn put_image(stage: &mut Stage, a: &Values) -> Result<(), Stop> {
    if stage.pc.is_in_graphics() {
        let image = &stage.images[a[2] as usize % MAX_IMAGES];
        stage.pc.graph().put_image(a[0], a[1], image, a.choice(3, &PUT_MODES));
    }
    Ok(())
}

fn set_all_palette(graph: &mut Graph, args: &Values) {
    let values: Vec<_> = args.numbers.iter().map(|&value| value.try_into().ok()).collect();
    graph.set_all_palette(&values);
}

fn set_fill_pattern(graph: &mut Graph, args: &Values) {
    graph.set_fill_pattern(args.bytes.first_chunk().copied().unwrap_or_default(), args.color(0));
}

fn set_line_style(graph: &mut Graph, args: &Values) {
    let thickness = if args[2] == 3 { Thickness::Thick } else { Thickness::Norm };
    graph.set_line_style(args.choice(0, &LINE_STYLES), args[1] as u16, thickness);
}

/// Only the lowest bit counts, so OrPut copies.
fn set_write_mode(graph: &mut Graph, args: &Values) {
    graph.set_write_mode(if args[0] & 1 == 1 { WriteMode::Xor } else { WriteMode::Copy });
}
