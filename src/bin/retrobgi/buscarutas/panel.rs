//! How the flood is going, as `--explain` shows it.

use super::BALL;
use super::board::Board;
use crate::explain::{figure, heading, legend, text};
use retrobgi::{Mode, PanelLine};

/// `round_ends` is from [`Wave::round_ends`](super::wave::Wave::round_ends), and the water has
/// reached `wet` cells.
pub fn flood(round_ends: &[usize], wet: usize, steps: Option<usize>) -> Vec<PanelLine> {
    let round = round_ends.partition_point(|&end| end < wet);
    let before = round.checked_sub(1).map_or(0, |previous| round_ends[previous]);
    vec![
        heading("THE FLOOD"),
        figure("round", round),
        figure("frontier", wet - before),
        figure("cells reached", wet),
        figure("route length", steps.map_or("?".into(), |steps| steps.to_string())),
        text(""),
        text("A cell's number is"),
        text("its place in the"),
        text("order of arrival,"),
        text("not a distance."),
        text(""),
    ]
}

pub fn chase(steps: usize, to_go: usize) -> Vec<PanelLine> {
    vec![heading("THE CHASE"), figure("round", steps), figure("route length", to_go)]
}

pub fn with_legend(mut lines: Vec<PanelLine>, mode: Mode, board: &Board) -> Vec<PanelLine> {
    let paints = &board.paints;
    lines.extend([
        legend(mode, paints.floor.color, " dry floor"),
        legend(mode, paints.water[0].color, " water"),
        legend(mode, BALL, " the ball"),
        legend(mode, paints.route.color, " the route"),
    ]);
    lines
}
