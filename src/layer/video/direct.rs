//! The adapter itself, for programs that go round Graph and Crt. This file holds what a BIOS
//! needs, `memory.rs` the video memory and `ports.rs` the registers.

use super::{Adapter, Mode, Rect, Screen, Scroll};
use std::time::Duration;

/// The adapter's memory and ports. It shares one screen with [`Graph`](crate::Graph) and
/// [`Crt`](crate::Crt). Places are counted from 0 at the screen's corner, whatever window or
/// viewport those have.
///
/// ```
/// # use retrobgi::*;
/// # let mut pc = Machine::headless(Mode::VgaHi, 0, "");
/// pc.init_graph(Mode::Vga256);
/// pc.video().write(0xA0000 + 320 * 10 + 5, 200);
/// assert_eq!(pc.graph().get_pixel(5, 10), Color(200));
/// ```
pub struct Video<'a> {
    pub(crate) screen: &'a mut Screen,
    pub(crate) now: Duration,
}

impl Video<'_> {
    /// The graphics mode; `None` on a text screen.
    pub fn mode(&self) -> Option<Mode> {
        self.screen.graphics.as_ref().map(|frame| frame.mode)
    }

    /// The character cells that fit on the screen.
    pub fn cells(&self) -> Rect {
        self.screen.text.bounds()
    }

    /// The height of a character cell, in pixels.
    pub fn cell_height(&self) -> i32 {
        self.screen.text.font.size().1
    }

    /// The cursor's column and row.
    pub fn cursor(&self) -> (i32, i32) {
        self.screen.text.cursor
    }

    /// Moves the cursor to the nearest cell that there is.
    pub fn set_cursor(&mut self, x: i32, y: i32) {
        let cells = self.cells();
        self.screen.text.cursor = (x.clamp(0, cells.right), y.clamp(0, cells.bottom));
    }

    /// The character code and the attribute at the cursor.
    pub fn character(&self) -> (u8, u8) {
        let (x, y) = self.cursor();
        let cell = self.screen.text.cells[y as usize][x as usize];
        (cell.code, cell.attribute)
    }

    /// Puts a character at the cursor, which stays. On a graphics screen `attribute` is its colour.
    pub fn set_character(&mut self, code: u8, attribute: u8) {
        self.with_attribute(attribute, |screen| screen.put(code));
    }

    /// Moves some cells up by `rows`, or down if that is negative, and blanks those that it frees.
    pub fn scroll(&mut self, cells: Rect, rows: i32, attribute: u8) {
        let direction = if rows < 0 { Scroll::Down } else { Scroll::Up };
        let steps = rows.unsigned_abs().min(self.cells().height() as u32);
        self.with_attribute(attribute, |screen| {
            for _ in 0..steps {
                screen.scroll(cells, direction);
            }
        });
    }

    /// A pixel of a video page; 0 if there is none such.
    pub fn pixel(&mut self, page: usize, x: i32, y: i32) -> u8 {
        self.pixel_mut(page, (x, y)).map_or(0, |pixel| *pixel)
    }

    /// Sets a pixel of a video page, to as many bits of `color` as the mode has.
    pub fn set_pixel(&mut self, page: usize, x: i32, y: i32, color: u8) {
        let mask = self.mode().map_or(0, Mode::max_color);
        if let Some(pixel) = self.pixel_mut(page, (x, y)) {
            *pixel = color & mask;
        }
    }

    /// From the next text mode on, cells are as high as on that adapter.
    pub fn show_next_text_as(&mut self, adapter: Adapter) {
        self.screen.text_adapter = adapter;
    }

    fn pixel_mut(&mut self, page: usize, point: (i32, i32)) -> Option<&mut u8> {
        let frame = self.screen.graphics.as_mut().filter(|frame| frame.bounds.contains(point))?;
        let offset = frame.offset(point);
        self.screen.pages.pixels_mut(frame, page)?.get_mut(offset)
    }

    /// Crt's attribute and its way of writing are as before afterwards.
    fn with_attribute(&mut self, attribute: u8, write: impl FnOnce(&mut Screen)) {
        let crt_attribute = std::mem::replace(&mut self.screen.text.attribute, attribute);
        let direct_video = std::mem::replace(&mut self.screen.direct_video, false);
        let keeps_colors = std::mem::take(&mut self.screen.keeps_colors);
        write(self.screen);
        self.screen.keeps_colors = keeps_colors;
        self.screen.text.attribute = crt_attribute;
        self.screen.direct_video = direct_video;
    }
}
