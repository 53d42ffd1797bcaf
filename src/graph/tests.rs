//! What holds for any arguments. The pixels themselves are compared in `tests/command/scenes.rs`.

use super::*;
use crate::Machine;
use proptest::prelude::*;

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
        14 => graph.put_image(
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
        calls in prop::collection::vec((0..27u8, prop::array::uniform6(number())), 12),
    ) {
        let viewport = Rect::spanning((corners[0], corners[1]), (corners[2], corners[3]));
        let mut pc = Machine::headless(mode, 0, "");
        let mut graph = pc.graph();
        graph.set_fill_style(FillStyle::Hatch, Color(1));
        graph.bar(0, 0, 639, 199);
        let before = graph.frame.clone();
        graph.set_view_port(viewport.left, viewport.top, viewport.right, viewport.bottom, Clip::On);
        graph.set_fill_style(FillStyle::Solid, Color::WHITE);
        for (which, numbers) in calls {
            call(&mut graph, which, numbers);
            prop_assert!(graph.frame.difference(&before).is_none_or(|changed| viewport.encloses(changed)));
        }
        prop_assert!(graph.frame.pixels.iter().all(|&pixel| pixel <= mode.max_color()));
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
