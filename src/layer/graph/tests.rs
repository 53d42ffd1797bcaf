//! What holds for any arguments. The pixels themselves are compared in `tests/command/scenes.rs`.

use super::*;
use crate::Machine;
use proptest::prelude::*;

const PUT_IMAGE: u8 = 14;
/// In the order of Borland's numbers, from 1.
const STROKED: [Font; 10] = {
    use Font::*;
    [Triplex, Small, SansSerif, Gothic, Script, Simple, TriplexScript, Complex, Euro, Bold]
};

fn call(graph: &mut Graph, which: u8, [a, b, c, d, e, f]: [i32; 6]) {
    fn one_of<T: Copy>(number: i32, options: &[T]) -> T {
        options[number.unsigned_abs() as usize % options.len()]
    }

    let color = Color(c as u16);
    match which {
        0 => graph.put_pixel(a, b, color),
        1 => graph.line(a, b, c, d),
        2 => graph.line_to(a, b),
        3 => graph.line_rel(a, b),
        4 => graph.move_rel(a, b),
        5 => graph.rectangle(a, b, c, d),
        6 => graph.fill_poly(&[(a, b), (c, d), (e, f)][..one_of(a, &[0, 1, 2, 3, 3, 3])]),
        7 => graph.bar3d(a, b, c, d, e, Top::On),
        8 => graph.arc(a, b, c, d, e),
        9 => graph.ellipse(a, b, c, d, e, f),
        10 => graph.fill_ellipse(a, b, c, d),
        11 => graph.pie_slice(a, b, c, d, e),
        12 => graph.sector(a, b, c, d, e, f),
        13 => graph.flood_fill(a, b, color),
        PUT_IMAGE => graph.put_image(
            e,
            f,
            &graph.get_image(a, b, c, d),
            one_of(a, &[PutMode::Copy, PutMode::Not, PutMode::Xor]),
        ),
        15 => graph.out_text("a0☺Ж"),
        16 => graph.out_text_xy(a, b, "text"),
        17 => graph.set_text_style(one_of(a, &[Direction::Horiz, Direction::Vert]), b),
        18 => graph.set_text_justify(
            one_of(a, &[HorizJustify::Center, HorizJustify::Right]),
            VertJustify::Bottom,
        ),
        19 => graph.set_line_style(LineStyle::UserBit, a as u16, Thickness::Thick),
        20 => graph.set_fill_pattern([a, b, c, d, e, f, 0, a].map(|row| row as u8), color),
        21 => graph.set_write_mode(WriteMode::Xor),
        22 => graph.set_color(color),
        23 => graph.set_palette(color, a as u8),
        24 => graph.set_bk_color(color),
        25 => graph.set_rgb_palette(a as u8, b as u8, c as u8, d as u8),
        26 => graph.set_text_font(STROKED[a.unsigned_abs() as usize % 10].clone()),
        27 => graph.set_user_char_size(a, b, c, d),
        28 => graph.set_aspect_ratio(a, b),
        29 => graph.set_visual_page(a as u16 % 5),
        30 => _ = (graph.image_size(a, b, c, d), graph.get_image(a, b, c, d).to_bytes()),
        _ => graph.clear_view_port(),
    }
}

fn number() -> impl Strategy<Value = i32> {
    let extremes =
        prop::sample::select(vec![i32::MIN, -32768, -1, 0, 1, 360, 32767, 65535, i32::MAX]);
    prop_oneof![6 => -20..120, 1 => -32768..65536, 1 => extremes]
}

proptest! {
    #![proptest_config(crate::seeded_cases(400))]

    #[test]
    fn no_call_panics_or_leaves_a_clipping_viewport(
        mode in prop::sample::select(vec![Mode::CgaC1, Mode::CgaHi, Mode::EgaLo]),
        corners in prop::array::uniform4(0..200),
        calls in prop::collection::vec((0..32u8, prop::array::uniform6(number())), 12),
    ) {
        let viewport = Rect::spanning((corners[0], corners[1]), (corners[2], corners[3]));
        let mut pc = Machine::headless(mode, 0, "");
        let mut graph = pc.graph();
        graph.set_fill_style(FillStyle::Hatch, Color(1));
        graph.bar(0, 0, 639, 199);
        let mut before = graph.frame.clone();
        graph.set_view_port(viewport.left, viewport.top, viewport.right, viewport.bottom, Clip::On);
        graph.set_fill_style(FillStyle::Solid, Color::WHITE);

        for (which, numbers) in calls {
            call(&mut graph, which, numbers);
            // It is the one call that a viewport does not clip.
            if which == PUT_IMAGE {
                before = graph.frame.clone();
            }
            prop_assert!(graph.frame.difference(&before).is_none_or(|changed| viewport.encloses(changed)));
        }
        prop_assert!(graph.frame.pixels.iter().all(|&pixel| pixel <= mode.max_color()));
    }

    #[test]
    fn a_damaged_font_is_an_error_or_draws(
        damage in prop::collection::vec((prop_oneof![0..700usize, 0..9000usize], any::<u8>()), 0..6),
        length in prop_oneof![Just(usize::MAX), 0..9000usize],
    ) {
        let mut file = include_bytes!("../../../tests/reference/programs/fonts/TRIP.CHR").to_vec();
        let is_whole = damage.is_empty() && length >= file.len();
        for (at, byte) in damage { _ = file.get_mut(at).map(|old| *old = byte); }
        file.truncate(length);
        let mut pc = Machine::headless(Mode::VgaHi, 0, "");
        match Font::from_chr(&file) {
            Ok(font) => pc.graph().set_text_font(font),
            Err(error) => prop_assert!(error == GraphError::INVALID_FONT && !is_whole),
        }

        pc.graph().out_text_xy(9, 99, "Any text, ñ☺ too");
        prop_assert!(!is_whole || pc.graph().text_height("") == 34 * 3 / 5);
    }

    #[test]
    fn an_image_survives_borlands_layout(
        mode in prop::sample::select(vec![Mode::CgaC1, Mode::CgaHi, Mode::VgaHi]),
        (width, height) in (1..40, 1..5),
        colors in prop::collection::vec(0..16u16, 160),
    ) {
        let mut pc = Machine::headless(mode, 0, "");
        let mut graph = pc.graph();
        for (at, color) in (0..).zip(colors) { graph.put_pixel(at % 40, at / 40, Color(color)); }
        let image = graph.get_image(0, 0, width - 1, height - 1);
        let bytes = image.to_bytes();
        prop_assert!(bytes.len() <= graph.image_size(0, 0, width - 1, height - 1).into());
        prop_assert_eq!(Image::from_bytes(mode, &bytes[..bytes.len() - 1]), None);
        prop_assert_eq!(Image::from_bytes(mode, &bytes), Some(image));
    }
}

#[test]
fn a_flood_of_the_whole_screen_ends_with_any_pattern_and_colour() {
    for (style, color) in [
        (FillStyle::Solid, 4),
        (FillStyle::Empty, 4),
        (FillStyle::WideDot, 15),
        (FillStyle::Hatch, 0),
    ] {
        let [mut flooded, mut barred] = [(); 2].map(|()| Machine::headless(Mode::VgaHi, 0, ""));
        // On black, the two fills that paint black would pass without doing anything.
        flooded.graph().set_fill_style(FillStyle::Solid, Color::BLUE);
        flooded.graph().bar(0, 0, 639, 479);
        flooded.graph().set_fill_style(style, Color(color));
        flooded.graph().flood_fill(320, 240, Color::WHITE);
        barred.graph().set_fill_style(style, Color(color));
        barred.graph().bar(0, 0, 639, 479);
        assert_eq!(flooded.graph().frame.difference(barred.graph().frame), None, "{style:?}");
    }
}

#[test]
fn the_getters_follow_the_mode_the_viewport_and_the_text_style() {
    let mut pc = Machine::headless(Mode::CgaC0, 0, "");
    let mut graph = pc.graph();
    assert_eq!((graph.get_max_x(), graph.get_max_y(), graph.get_max_color()), (319, 199, Color(3)));
    assert_eq!(graph.get_aspect_ratio(), (8333, 10_000));
    graph.put_pixel(12, 23, Color(6));
    graph.set_view_port(10, 20, 99, 99, Clip::Off);
    graph.set_view_port(0, 0, 320, 99, Clip::On);
    assert_eq!((graph.get_pixel(2, 3), graph.get_pixel(-11, 3)), (Color(2), Color(0)));
    graph.set_text_style(Direction::Horiz, 2);
    graph.move_to(5, 6);
    graph.out_text("año");
    assert_eq!(
        (graph.text_width("año"), graph.text_height("año"), graph.get_x(), graph.get_y()),
        (48, 16, 53, 6)
    );
    graph.clear_device();
    assert!(graph.frame.pixels.iter().all(|&pixel| pixel == 0) && graph.get_x() == 0);
}

#[test]
fn an_image_has_its_size_and_then_a_plane_for_each_bit_from_the_highest() {
    let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    pc.graph().put_pixel(0, 0, Color(0b1001));
    pc.graph().put_pixel(2, 0, Color(0b0011));
    assert_eq!(pc.graph().get_image(0, 0, 2, 0).to_bytes(), [2, 0, 0, 0, 0x80, 0, 0x20, 0xA0]);
}

#[test]
fn every_stroked_letter_has_the_measured_advance_and_box() {
    let measured = include_str!("../../../tests/reference/fonts/glyphs.tsv");
    assert_eq!(measured.lines().count(), 1 + 10 * 144);
    for line in measured.lines().skip(1) {
        let numbers: Vec<i32> = line.split('\t').filter_map(|number| number.parse().ok()).collect();
        let font = STROKED[numbers[0] as usize - 1].strokes().unwrap();
        let glyph = font
            .glyph(crate::video::Letter { code_page: Default::default(), code: numbers[1] as u8 })
            .unwrap_or_default();
        let ink = Rect::around(glyph.lines.as_flattened());
        let ink = ink.iter().flat_map(|ink| [ink.left, ink.right, ink.top, ink.bottom]);
        assert_eq!(
            [glyph.width].into_iter().chain(ink).collect::<Vec<_>>(),
            numbers[2..],
            "{line}"
        );
    }
}

#[test]
fn a_font_over_64_kib_is_refused() {
    assert_eq!(Font::from_chr(&[0; 65_537]), Err(GraphError::NO_FONT_MEM));
}

#[test]
fn a_font_is_refused_if_a_character_has_over_1000_points() {
    let font = |points: usize| {
        let header = b"PK\x1A\x05\0+\x01\0\0A\x13\0\0\0\0\0\0\0\0\0\0\0\0\x08";
        Font::from_chr(&[&header[..], &b"\x81\x81".repeat(points), b"\0\0"].concat())
    };
    assert!(font(1000).is_ok());
    assert_eq!(font(1001), Err(GraphError::INVALID_FONT));
}

/// Its zigzags took seconds to draw, and would have taken Borland's driver hours.
#[test]
fn a_huge_thin_slice_is_its_outline_and_no_more_work() {
    let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    pc.graph().sector(1, 255, 7, 359, 0, 49231);
    pc.tick().unwrap();
    assert_eq!([0, 479].map(|y| pc.graph().get_pixel(1, y)), [Color::WHITE; 2]);
    assert!(pc.elapsed().as_secs() < 120, "{:?}", pc.elapsed());
}
