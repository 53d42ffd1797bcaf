//! What the adapter holds: modes, palettes, fonts, pixels and text cells.

mod card;
mod direct;
mod font;
mod frame;
mod letters;
mod memory;
mod mode;
mod pages;
mod palette;
mod pointer;
mod ports;
mod presets;
mod rect;
mod screen;
mod scrollback;
mod text;

pub use direct::Video;
pub use font::{CellFont, Letter};
pub use frame::Frame;
pub use mode::{Adapter, Mode};
pub use pages::Pages;
pub use palette::{Color, Palette, Rgb};
pub use rect::Rect;
pub use screen::{Grid, Label, Pane, Screen, Scroll};
pub use scrollback::Scrollback;
pub use text::{Blink, Cell, Text, TextMode};
