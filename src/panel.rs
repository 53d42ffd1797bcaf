//! The lines of the panel beside the picture.

use crate::charset::printable;
use crate::video::Color;

/// A character outside the PC's screen, with the standard colours of its paper and its ink.
pub type Sign = (char, [u8; 2]);

/// A line for [`Machine::set_panel`](crate::Machine::set_panel). What does not fit is cut off.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PanelLine {
    /// In yellow.
    Heading(String),
    /// In white.
    Text(String),
    /// A patch of one of the 16 standard colours, three characters wide, and what it means.
    Legend(Color, String),
}

impl PanelLine {
    /// How many characters fit in a line.
    pub const COLUMNS: usize = 20;
    /// How many lines fit in the panel.
    pub const ROWS: usize = 20;
    /// The panel's background, which is blue.
    pub(crate) const PAPER: u8 = 1;

    /// Every cell of a panel with these lines.
    pub(crate) fn lay_out(lines: &[Self]) -> Vec<Vec<Sign>> {
        let blank = Self::Text(String::new());
        (0..Self::ROWS).map(|y| lines.get(y).unwrap_or(&blank).cells()).collect()
    }

    fn cells(&self) -> Vec<Sign> {
        let cell = |c: char, ink: Color| (c, [Self::PAPER, ink.0 as u8 & 15]);
        let patch = |color: Color| ['▐', '█', '▌'].map(|c| (c, [0, color.0 as u8 & 15]));

        let (mut cells, text, ink) = match self {
            Self::Heading(text) => (Vec::new(), text, Color::YELLOW),
            Self::Text(text) => (Vec::new(), text, Color::WHITE),
            Self::Legend(color, text) => (patch(*color).to_vec(), text, Color::WHITE),
        };

        cells.extend(printable(text).chars().take(Self::COLUMNS).map(|c| cell(c, ink)));
        cells.resize(Self::COLUMNS, cell(' ', ink));
        cells
    }
}
