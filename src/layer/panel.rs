//! What a program says in the panel beside the picture. Each display lays it out in its own room.

use crate::video::Color;
use std::ops::Range;

/// A line for [`Machine::set_panel`](crate::Machine::set_panel). What does not fit is cut off.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PanelLine {
    /// In yellow.
    Heading(String),
    /// In white.
    Text(String),
    /// Up to three swatches side by side, three characters wide, and what they mean.
    Key(Vec<Swatch>, String),
    /// In one of the 16 standard colours, on as many rows as it needs.
    Paragraph(Color, String),
    /// About the numbers of [`Machine::label_tile`](crate::Machine::label_tile). It is left out
    /// wherever those do not show.
    AboutLabels(String),
    /// A stack. It takes the rows that the other lines leave, and counts the calls that do not fit.
    Calls {
        /// Newest first. No display shows over [`MAX_CALLS`](Self::MAX_CALLS).
        newest: Vec<String>,
        /// How many there are in all.
        count: usize,
    },
    /// A line of source. With [`Options::wide_panel`](crate::Options::wide_panel), those nearest
    /// the one that has a mark show under the picture.
    Source {
        /// Counted from 1.
        number: u32,
        /// With no tabs.
        text: String,
        /// The characters that are about to run.
        mark: Option<Range<usize>>,
    },
    /// A row that is laid out already. Where it does not fit, whole spans are left out.
    Spans(Vec<TextSpan>),
}

/// Characters in one of the 16 standard colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextSpan {
    /// With no line ends.
    pub text: String,
    /// Their colour.
    pub ink: Color,
    /// Whether they are highlighted, as a value that has just changed is.
    pub stands_out: bool,
}

/// How something looks in the picture, in the 16 standard colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Swatch {
    /// One colour.
    Solid(Color),
    /// As much of the colour as of black.
    Chequer(Color),
    /// Dots of the colour, on black.
    Dots(Color),
    /// A ball with a white edge, on black.
    Ball(Color),
}

impl PanelLine {
    /// How many characters fit in a line, at least.
    pub const COLUMNS: usize = 20;
    /// How many lines fit in the panel. A terminal may have room for more.
    pub const ROWS: usize = 20;
    /// More calls than the tallest display shows.
    pub const MAX_CALLS: usize = 100;
}
