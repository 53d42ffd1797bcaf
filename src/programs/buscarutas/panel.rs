//! How the flood is going, as `--explain` shows it.

use super::BALL;
use super::paint::{Paint, Paints};
use crate::programs::panels::{figure, heading, key, text};
use crate::programs::words::words;
use retrobgi::{Color, Machine, Mode, PanelLine, Swatch};

/// `round_ends` is from [`Wave::round_ends`](super::wave::Wave::round_ends), and the water has
/// reached `wet` cells.
pub fn flood(
    pc: &mut Machine,
    paints: &Paints,
    round_ends: &[usize],
    wet: usize,
    steps: Option<usize>,
) {
    let words = words(pc);
    let mode = pc.detect_graph();
    pc.set_panel(|| {
        let round = round_ends.partition_point(|&end| end < wet);
        let before = round.checked_sub(1).map_or(0, |previous| round_ends[previous]);
        let water: Vec<Swatch> = paints.water.iter().map(Paint::swatch).collect();
        vec![
            heading(words.the_flood),
            figure(words.round, round),
            figure(words.frontier, wet - before),
            figure(words.cells_reached, wet),
            figure(words.route_length, steps.map_or("?".into(), |steps| steps.to_string())),
            text(""),
            key(mode, &[paints.floor.swatch()], words.dry_floor),
            key(mode, &water, words.water),
            key(mode, &[ball(mode, BALL)], words.the_ball),
            key(mode, &[paints.route.swatch()], words.the_route),
            key(mode, &[paints.wall.swatch()], words.a_wall),
            text(""),
            PanelLine::AboutLabels(words.about_numbers.into()),
        ]
    });
}

pub fn chase(pc: &mut Machine, paints: &Paints, steps: usize, to_go: usize) {
    let words = words(pc);
    let mode = pc.detect_graph();
    pc.set_panel(|| {
        vec![
            heading(words.the_chase),
            figure(words.round, steps),
            figure(words.route_length, to_go),
            text(""),
            key(mode, &[ball(mode, BALL)], words.the_ball),
            key(mode, &[ball(mode, paints.target)], words.the_target),
            key(mode, &[paints.water[0].swatch()], words.the_route),
        ]
    });
}

fn ball(mode: Mode, color: Color) -> Swatch {
    Swatch::Ball(if mode == Mode::CgaHi { Color::BLACK } else { color })
}
