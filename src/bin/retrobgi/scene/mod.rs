//! `retrobgi draw`: the calls that a scene may make.
//!
//! A scene is read twice, first with no stage, so that nothing is drawn from a file with an error.

mod arguments;

use crate::lexer::{Kind, Mistake};
use arguments::{Arguments, MAX_IMAGES, unknown};
use retrobgi::{Image, Machine, Stop};

pub const MAX_BYTES: u64 = 16 << 20;

struct Stage<'a> {
    pc: &'a mut Machine,
    images: Vec<Image>,
    /// Milliseconds to wait after the current call.
    delay: u32,
}

/// Reads a call's arguments and, given a stage, carries it out.
type Call = fn(&mut Arguments, Option<&mut Stage>) -> Result<(), Mistake>;

/// `graph!(line(int, int))` calls `Graph::line` with what `Arguments::int` reads twice.
/// An argument that the call borrows is followed by `[..]`.
macro_rules! graph {
    ($method:ident($($kind:ident $([$all:tt])?),*)) => {
        |_args, stage| {
            match stage {
                Some(stage) => stage.pc.graph().$method($(graph!(@lend _args.next()?.$kind()? $(, $all)?)),*),
                None => { $(_args.next()?.$kind()?;)* }
            }
            Ok(())
        }
    };
    (@lend $value:expr) => { $value };
    (@lend $value:expr, $all:tt) => { &$value };
}

const CALLS: &[(&str, Call)] = &[
    ("Arc", graph!(arc(int, int, angle, angle, size))),
    ("Bar", graph!(bar(int, int, int, int))),
    ("Bar3D", graph!(bar3d(int, int, int, int, size, top))),
    ("Circle", graph!(circle(int, int, size))),
    ("ClearDevice", graph!(clear_device())),
    ("ClearViewPort", graph!(clear_view_port())),
    ("Delay", delay),
    ("DrawPoly", graph!(draw_poly(points[..]))),
    ("Ellipse", graph!(ellipse(int, int, angle, angle, size, size))),
    ("FillEllipse", graph!(fill_ellipse(int, int, size, size))),
    ("FillPoly", graph!(fill_poly(points[..]))),
    ("FloodFill", graph!(flood_fill(int, int, color))),
    ("GetImage", get_image),
    ("InitGraph", init_graph),
    ("Line", graph!(line(int, int, int, int))),
    ("LineRel", graph!(line_rel(int, int))),
    ("LineTo", graph!(line_to(int, int))),
    ("MoveRel", graph!(move_rel(int, int))),
    ("MoveTo", graph!(move_to(int, int))),
    ("OutText", graph!(out_text(string[..]))),
    ("OutTextXY", graph!(out_text_xy(int, int, string[..]))),
    ("PieSlice", graph!(pie_slice(int, int, angle, angle, size))),
    ("PutImage", put_image),
    ("PutPixel", graph!(put_pixel(int, int, color))),
    ("Rectangle", graph!(rectangle(int, int, int, int))),
    ("Sector", graph!(sector(int, int, angle, angle, size, size))),
    ("SetBkColor", graph!(set_bk_color(color))),
    ("SetColor", graph!(set_color(color))),
    ("SetFillPattern", graph!(set_fill_pattern(pattern, color))),
    ("SetFillStyle", graph!(set_fill_style(fill_style, color))),
    ("SetLineStyle", graph!(set_line_style(line_style, word, thickness))),
    ("SetPalette", graph!(set_palette(color, byte))),
    ("SetRGBPalette", graph!(set_rgb_palette(byte, byte, byte, byte))),
    ("SetTextJustify", graph!(set_text_justify(horiz_justify, vert_justify))),
    ("SetTextStyle", graph!(set_text_style(font_and_direction, size))),
    ("SetViewPort", graph!(set_view_port(int, int, int, int, clip))),
    ("SetWriteMode", graph!(set_write_mode(write_mode))),
];

fn delay(args: &mut Arguments, stage: Option<&mut Stage>) -> Result<(), Mistake> {
    let milliseconds = args.next()?.word()?;
    stage.into_iter().for_each(|stage| stage.delay = milliseconds.into());
    Ok(())
}

fn init_graph(args: &mut Arguments, stage: Option<&mut Stage>) -> Result<(), Mistake> {
    let mode = args.next()?.driver_and_mode()?;
    stage
        .into_iter()
        .for_each(|stage| stage.pc.init_graph(mode.unwrap_or(stage.pc.detect_graph())));
    Ok(())
}

fn get_image(args: &mut Arguments, stage: Option<&mut Stage>) -> Result<(), Mistake> {
    let (x1, y1, x2, y2) =
        (args.next()?.int()?, args.next()?.int()?, args.next()?.int()?, args.next()?.int()?);
    let image = args.next()?.new_image()?;
    stage
        .into_iter()
        .for_each(|stage| stage.images[image] = stage.pc.graph().get_image(x1, y1, x2, y2));
    Ok(())
}

fn put_image(args: &mut Arguments, stage: Option<&mut Stage>) -> Result<(), Mistake> {
    let (x, y, image, mode) =
        (args.next()?.int()?, args.next()?.int()?, args.next()?.image()?, args.next()?.put_mode()?);
    stage
        .into_iter()
        .for_each(|stage| stage.pc.graph().put_image(x, y, &stage.images[image], mode));
    Ok(())
}

/// Reads the next call, and says whether there was one.
fn next_call(args: &mut Arguments, stage: Option<&mut Stage>) -> Result<bool, Mistake> {
    while args.lexer.accept(';')? {}
    let token = args.lexer.token()?;
    let &(name, call) = match token.kind {
        Kind::End => return Ok(false),
        Kind::Name => {
            let found = CALLS.iter().find(|(name, _)| name.eq_ignore_ascii_case(token.spelling));
            found.ok_or_else(|| unknown(&token, "call", CALLS.iter().map(|&(name, _)| name)))?
        }
        _ => return Err(token.is_not("a call")),
    };
    let in_call =
        |Mistake { offset, cause }| Mistake { offset, cause: format!("in {name}: {cause}") };
    call(args, stage).and_then(|()| args.end_call()).map_err(in_call)?;
    Ok(true)
}

/// The text of a scene with no error in it.
pub struct Scene(String);

impl Scene {
    pub fn check(text: String) -> Result<Self, String> {
        let mut args = Arguments::new(&text);
        while next_call(&mut args, None).map_err(|mistake| mistake.located(&text))? {}
        Ok(Self(text))
    }

    pub fn run(&self, pc: &mut Machine) -> Result<(), Stop> {
        pc.init_graph(pc.detect_graph());
        let mut args = Arguments::new(&self.0);
        let mut stage = Stage { pc, images: vec![Image::default(); MAX_IMAGES], delay: 0 };
        while next_call(&mut args, Some(&mut stage))
            .map_err(|mistake| Stop::Error(mistake.located(&self.0)))?
        {
            stage.pc.delay(std::mem::take(&mut stage.delay))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{seeded_cases, whole_screen};
    use proptest::prelude::*;
    use retrobgi::charset::decode;
    use retrobgi::{Color, FillStyle, Mode, PutMode};

    fn drawn(bytes: &[u8]) -> Result<Machine, String> {
        let mut pc = Machine::headless(Mode::EgaHi, 0, "");
        Scene::check(decode(bytes.to_vec()))?.run(&mut pc).unwrap();
        Ok(pc)
    }

    #[test]
    fn lines_from_an_old_listing_draw_what_the_calls_draw() {
        let listing = b"initgraph(detect, 0, 'C:\\BP\\BGI'); {a} (* b\r\n *) SETFILLSTYLE(xhatchfill, $0E);;\r\n\
            bar(-5, +3, 20, $1f); ClearViewPort(); Bar(0,0,9,9); Delay(2000); GetImage(0,0,4,4,P^);\r\n\
            PutImage(30,30,p^,NotPut); OutTextXY(40,40,'a\xA4o ''92'#33)\r\n\x1A";
        let mut expected = Machine::headless(Mode::EgaHi, 0, "");
        let mut graph = expected.graph();
        graph.set_fill_style(FillStyle::XHatch, Color::YELLOW);
        graph.bar(0, 0, 9, 9);
        graph.put_image(30, 30, &graph.get_image(0, 0, 4, 4), PutMode::Not);
        graph.out_text_xy(40, 40, "año '92!");
        let mut pc = drawn(listing).unwrap();
        assert!(whole_screen(&mut pc) == whole_screen(&mut expected));
        assert_eq!(pc.elapsed().as_secs(), 2);
    }

    #[test]
    fn mistakes_name_their_place_and_the_nearest_name() {
        for (scene, message) in [
            (
                "ClearDevice;\n  Cirlce(1,2,3);",
                "line 2, column 3: unknown call 'Cirlce': did you mean Circle?",
            ),
            (
                "SetColor(Yelow)",
                "line 1, column 10: in SetColor: unknown constant 'Yelow': did you mean Yellow?",
            ),
            (
                "{ñ} Line(1,2,3);",
                "line 1, column 15: in Line: expected ',' and another argument, found ')'",
            ),
            ("MoveTo(1,2,3);", "line 1, column 11: in MoveTo: expected ')', found ','"),
            ("MoveTo(1,2) MoveTo(1,2)", "line 1, column 13: in MoveTo: expected ';'"),
            (
                "MoveTo(40000,2)",
                "line 1, column 8: in MoveTo: expected a number from -32768 to 32767",
            ),
            ("SetFillStyle(13,1)", "line 1, column 14: in SetFillStyle: expected a fill style"),
            (
                "SetTextStyle(GothicFont,0,1)",
                "line 1, column 14: in SetTextStyle: expected DefaultFont",
            ),
            (
                "InitGraph(EGA, 2)",
                "line 1, column 16: in InitGraph: expected a mode of that driver",
            ),
            (
                "DrawPoly(2, [1,2,3])",
                "line 1, column 13: in DrawPoly: 2 points need 4 numbers, not 3",
            ),
            (
                "PutImage(1,2,img,0)",
                "line 1, column 14: in PutImage: expected an image that GetImage took",
            ),
            ("OutText('a\n')", "line 1, column 9: in OutText: this string is never closed"),
            ("\n(* a", "line 2, column 1: this comment is never closed"),
            (
                "while true do",
                "line 1, column 1: unknown call 'while': a scene is a list of Graph calls",
            ),
        ] {
            let error = drawn(scene.as_bytes()).err().unwrap();
            assert!(error.starts_with(message), "{error}");
        }
    }

    const HARBOUR: &str = include_str!("../../../../examples/harbour.scene");

    #[test]
    fn a_mutated_scene_draws_or_names_a_line() {
        let drew = std::cell::Cell::new(0);
        let noise = prop::collection::vec(prop_oneof![any::<u8>(), b'0'..=b'9'], 0..3);
        let mutations = (noise, 0..HARBOUR.len() - 3, 0..3usize);
        proptest!(seeded_cases(600), |((noise, at, cut) in mutations)| {
            let mut bytes = HARBOUR.as_bytes().to_vec();
            bytes.splice(at..at + cut, noise);
            match drawn(&bytes) {
                Ok(_) => drew.set(drew.get() + 1),
                Err(error) => prop_assert!(error.starts_with("line "), "{error}"),
            }
        });
        assert!((100..500).contains(&drew.get()), "{} of 600 were drawn", drew.get());
    }
}
