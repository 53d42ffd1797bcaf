//! What the adapter holds: modes, palettes, the font, pixels and text cells.

pub mod font;
mod frame;
mod mode;
mod palette;
mod rect;
mod text;

pub use frame::Frame;
pub use mode::{Adapter, Mode};
pub use palette::{Color, Palette, Rgb};
pub use rect::Rect;
pub use text::{Blink, COLUMNS, ROWS, Text};

use std::borrow::Cow;

/// What a monitor shows: the graphics frame while there is one, else the text cells.
#[derive(Default)]
pub struct Screen {
    pub text: Text,
    pub graphics: Option<Frame>,
    pub grid: Option<Grid>,
}

/// Says that the picture is a grid, so that a coarse display can keep its cells square and sharp.
#[derive(Clone, Copy)]
pub struct Grid {
    pub area: Rect,
    pub tile: i32,
}

impl Screen {
    pub fn frame(&self, blink: Blink) -> Cow<'_, Frame> {
        match &self.graphics {
            Some(frame) => Cow::Borrowed(frame),
            None => Cow::Owned(self.text.render(blink)),
        }
    }
}
