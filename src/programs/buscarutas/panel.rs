//! How the flood is going, as `--explain` shows it.

use super::BALL;
use super::paint::{Paint, Paints};
use crate::language::translate;
use crate::programs::panels::{figure, heading, key, text};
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
    let language = pc.language();
    let mode = pc.detect_graph();
    pc.set_panel(|| {
        let round = round_ends.partition_point(|&end| end < wet);
        let before = round.checked_sub(1).map_or(0, |previous| round_ends[previous]);
        let water: Vec<Swatch> = paints.water.iter().map(Paint::swatch).collect();
        vec![
            heading(translate!(language, TheFlood)),
            figure(translate!(language, Round), round),
            figure(translate!(language, Frontier), wet - before),
            figure(translate!(language, CellsReached), wet),
            figure(
                translate!(language, RouteLength),
                steps.map_or("?".into(), |steps| steps.to_string()),
            ),
            text(""),
            key(mode, &[paints.floor.swatch()], translate!(language, DryFloor)),
            key(mode, &water, translate!(language, Water)),
            key(mode, &[ball(mode, BALL)], translate!(language, TheBall)),
            key(mode, &[paints.route.swatch()], translate!(language, TheRoute)),
            key(mode, &[paints.wall.swatch()], translate!(language, AWall)),
            text(""),
            PanelLine::AboutLabels(translate!(language, AboutNumbers).into()),
        ]
    });
}

pub fn chase(pc: &mut Machine, paints: &Paints, steps: usize, to_go: usize) {
    let language = pc.language();
    let mode = pc.detect_graph();
    pc.set_panel(|| {
        vec![
            heading(translate!(language, TheChase)),
            figure(translate!(language, Round), steps),
            figure(translate!(language, RouteLength), to_go),
            text(""),
            key(mode, &[ball(mode, BALL)], translate!(language, TheBall)),
            key(mode, &[ball(mode, paints.target)], translate!(language, TheTarget)),
            key(mode, &[paints.water[0].swatch()], translate!(language, TheRoute)),
        ]
    });
}

fn ball(mode: Mode, color: Color) -> Swatch {
    Swatch::Ball(if mode == Mode::CgaHi { Color::BLACK } else { color })
}
