//! The drawing colour and the palette.

use super::Graph;
use crate::clock::Work;
use crate::video::{Adapter, Color, Palette};

impl Graph<'_> {
    /// The mode's highest colour: 1, 3, 15 or 255.
    pub fn get_max_color(&self) -> Color {
        Color(self.frame.mode.max_color().into())
    }

    /// Sets the colour of lines and text. On an EGA or a VGA the colours start again after 15, so
    /// 17 is blue. On a CGA every colour past the highest counts as that, up to 255.
    pub fn set_color(&mut self, color: Color) {
        self.settings.color = color;
        self.charge(Work::SetColor, 1);
    }

    /// The colour last given to [`set_color`](Self::set_color).
    pub fn get_color(&self) -> Color {
        self.settings.color
    }

    /// Recolours every pixel of colour 0, or in [`CgaHi`](crate::Mode::CgaHi) those of colour 1.
    pub fn set_bk_color(&mut self, color: Color) {
        self.settings.bk_color = color;
        self.frame.palette.set_background(color);
    }

    /// The colour last given to [`set_bk_color`](Self::set_bk_color).
    pub fn get_bk_color(&self) -> Color {
        self.settings.bk_color
    }

    /// Shows `entry` as the EGA colour `value`, 0 to 63. A CGA can change only entry 0.
    ///
    /// ```
    /// # use retrobgi::*;
    /// # let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    /// let mut graph = pc.graph();
    /// graph.set_palette(Color::BLUE, 36);
    /// assert_eq!(graph.get_palette()[1], 36);
    /// ```
    pub fn set_palette(&mut self, entry: Color, value: u8) {
        self.frame.palette.set_register(entry, value);
    }

    /// Sets the entries from 0 upwards. `None`, which is Pascal's -1, leaves one as it is.
    pub fn set_all_palette(&mut self, values: &[Option<u8>]) {
        for (entry, value) in (0..16).zip(values) {
            if let Some(value) = *value {
                self.set_palette(Color(entry), value);
            }
        }
    }

    /// The EGA colour of each entry that can be set: 16 of them, or one on a CGA.
    pub fn get_palette(&self) -> Vec<u8> {
        self.frame.palette.registers[..self.get_palette_size()].to_vec()
    }

    /// What [`get_palette`](Self::get_palette) gave when the mode was set.
    pub fn get_default_palette(&self) -> Vec<u8> {
        Palette::new(self.frame.mode).registers[..self.get_palette_size()].to_vec()
    }

    /// How many entries of the palette can be set.
    pub fn get_palette_size(&self) -> usize {
        if self.is_cga() { 1 } else { 16 }
    }

    /// On a VGA, redefines the EGA colour `value` with levels from 0 to 63.
    pub fn set_rgb_palette(&mut self, value: u8, red: u8, green: u8, blue: u8) {
        self.frame.palette.set_dac(value, [red, green, blue]);
    }

    /// Whether Borland's CGA driver is at work, and not the one for EGA and VGA.
    pub(super) fn is_cga(&self) -> bool {
        self.frame.mode.adapter() == Adapter::Cga
    }

    /// What the driver puts in the video memory for a colour.
    pub(super) fn pixel_value(&self, color: Color) -> u8 {
        let low_byte = color.0 as u8;
        let highest = self.frame.mode.max_color();
        if self.is_cga() { low_byte.min(highest) } else { low_byte & highest }
    }

    /// The pixel value of lines and text.
    pub(super) fn ink(&self) -> u8 {
        self.pixel_value(self.settings.color)
    }
}
