//! The adapter's ports.

use super::card::{CURSOR_ADDRESS, CURSOR_START, LAST_SCAN_LINE, START_ADDRESS};
use super::{Adapter, Color, Mode, Palette, Video};
use std::ops::Range;
use std::time::Duration;

const ATTRIBUTE: u16 = 0x3C0;
const ATTRIBUTE_READING: u16 = 0x3C1;
const MISCELLANEOUS: u16 = 0x3C2;
const SEQUENCER_INDEX: u16 = 0x3C4;
const SEQUENCER: u16 = 0x3C5;
const DAC_MASK: u16 = 0x3C6;
const DAC_READ_INDEX: u16 = 0x3C7;
const DAC_WRITE_INDEX: u16 = 0x3C8;
const DAC: u16 = 0x3C9;
const MISCELLANEOUS_READING: u16 = 0x3CC;
const GRAPHICS_INDEX: u16 = 0x3CE;
const GRAPHICS: u16 = 0x3CF;
const CRT_INDEX: u16 = 0x3D4;
const CRT: u16 = 0x3D5;
const CGA_COLORS: u16 = 0x3D9;
const STATUS: u16 = 0x3DA;

/// The attribute controller's register after the sixteen of the palette, and its bit for blinking.
const MODE_CONTROL: usize = 0x10;
const BLINKS: u8 = 0x08;
const CURSOR_IS_HIDDEN: u8 = 0x20;
const DAC_LEVELS: usize = 3 * 256;
/// Longer than a real one, so that a loop which looks for it may be slow, and so cheap.
const RETRACE: Duration = Duration::from_micros(500);

impl Video<'_> {
    /// Reads a port; `None` if it is not the adapter's.
    ///
    /// ```
    /// # use retrobgi::*;
    /// # let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    /// let mut video = pc.video();
    /// video.write_port(0x3C7, 1); // Colour 1 is blue.
    /// assert_eq!([(); 3].map(|()| video.read_port(0x3C9)), [Some(0), Some(0), Some(42)]);
    /// ```
    pub fn read_port(&mut self, port: u16) -> Option<u8> {
        let card = &mut self.screen.card;
        Some(match port {
            STATUS => self.status(),
            CRT_INDEX => card.crt.index as u8,
            CRT => self.crt_register(),
            _ if self.screen.adapter == Adapter::Cga => return None,

            ATTRIBUTE => card.attributes.index as u8,
            ATTRIBUTE_READING => self.attribute_register(),
            SEQUENCER_INDEX => card.sequencer.index as u8,
            SEQUENCER => *card.sequencer.chosen(),
            GRAPHICS_INDEX => card.graphics.index as u8,
            GRAPHICS => *card.graphics.chosen(),
            MISCELLANEOUS_READING => card.miscellaneous,
            _ if self.screen.adapter == Adapter::Ega => return None,

            DAC_MASK => self.palette().mask,
            DAC_READ_INDEX => 3 * u8::from(card.is_dac_reading),
            DAC_WRITE_INDEX => (card.dac_writing / 3) as u8,
            DAC => {
                let place = advance(&mut card.dac_reading);
                self.palette().level(place)
            }
            _ => return None,
        })
    }

    /// Writes to a port, and says whether it is the adapter's.
    pub fn write_port(&mut self, port: u16, value: u8) -> bool {
        let card = &mut self.screen.card;
        match port {
            CRT_INDEX => card.crt.choose(value),
            CRT => self.set_crt_register(value),
            CGA_COLORS => return self.palette().set_cga_colors(value),
            _ if self.screen.adapter == Adapter::Cga => return false,

            ATTRIBUTE if card.awaits_attribute => self.set_attribute_register(value),
            ATTRIBUTE => {
                card.attributes.choose(value);
                card.awaits_attribute = true;
            }
            SEQUENCER_INDEX => card.sequencer.choose(value),
            SEQUENCER => *card.sequencer.chosen() = value,
            GRAPHICS_INDEX => card.graphics.choose(value),
            GRAPHICS => *card.graphics.chosen() = value,
            MISCELLANEOUS => card.miscellaneous = value,
            _ if self.screen.adapter == Adapter::Ega => return false,

            DAC_MASK => self.palette().mask = value,
            DAC_READ_INDEX => {
                (card.dac_reading, card.is_dac_reading) = (3 * usize::from(value), true)
            }
            DAC_WRITE_INDEX => {
                (card.dac_writing, card.is_dac_reading) = (3 * usize::from(value), false)
            }
            DAC => {
                let place = advance(&mut card.dac_writing);
                self.palette().set_level(place, value);
            }
            _ => return false,
        }
        true
    }

    fn palette(&mut self) -> &mut Palette {
        match &mut self.screen.graphics {
            Some(frame) => &mut frame.palette,
            None => &mut self.screen.text.palette,
        }
    }

    /// Frames in a second, lines in a frame, and which of those from the retrace on have the picture.
    fn timing(&self) -> (u32, u64, Range<u64>) {
        match (self.screen.adapter, self.mode()) {
            (Adapter::Cga, _) => (60, 262, 38..238),
            (Adapter::Ega, _) => (60, 365, 13..363),
            _ if self.screen.card.miscellaneous >> 6 == 3 => (60, 525, 35..515),
            (_, Some(Mode::EgaHi | Mode::VgaMed)) => (70, 449, 62..412),
            _ => (70, 449, 37..437),
        }
    }

    /// Bit 3 is set in the retrace, and bit 0 wherever there is no picture. The gap between two lines
    /// is too short for a slow loop, so it shows at the first look after it.
    fn status(&mut self) -> u8 {
        let (frames, lines, picture) = self.timing();
        let frame_time = (Duration::from_secs(1) / frames).as_nanos() as u64;
        let time = self.now.as_nanos() as u64 % frame_time;
        let line = time * lines / frame_time;

        let card = &mut self.screen.card;
        card.awaits_attribute = false;
        let (last_line, was_between_lines) = card.last_line;
        let is_between_lines = !picture.contains(&line) || line != last_line && !was_between_lines;
        card.last_line = (if is_between_lines { line } else { last_line }, is_between_lines);
        if time < RETRACE.as_nanos() as u64 { 0b1001 } else { is_between_lines.into() }
    }

    fn attribute_register(&mut self) -> u8 {
        match self.screen.card.attributes.index {
            MODE_CONTROL if self.mode().is_none() => {
                let blinks = if self.screen.text.blinks { BLINKS } else { 0 };
                *self.screen.card.attributes.chosen() & !BLINKS | blinks
            }
            index @ ..MODE_CONTROL => self.palette().registers.get(index).copied().unwrap_or(0),
            _ => *self.screen.card.attributes.chosen(),
        }
    }

    fn set_attribute_register(&mut self, value: u8) {
        self.screen.card.awaits_attribute = false;
        *self.screen.card.attributes.chosen() = value;
        match self.screen.card.attributes.index {
            MODE_CONTROL => self.screen.text.blinks = value & BLINKS != 0,
            index => self.palette().set_register(Color(index as u16), value),
        }
    }

    fn crt_register(&mut self) -> u8 {
        let (x, y) = self.cursor();
        let [high, low] = ((y * self.cells().width() + x) as u16).to_be_bytes();
        let has_moved = self.screen.card.placed_cursor != Some((x, y));
        let last_scan_line = self.cell_height() as u8 - 1;

        match self.screen.card.crt.index {
            LAST_SCAN_LINE if self.mode().is_none() => 0x40 | last_scan_line,
            index if index == CURSOR_ADDRESS && has_moved => high,
            index if index == CURSOR_ADDRESS + 1 && has_moved => low,
            _ => *self.screen.card.crt.chosen(),
        }
    }

    fn set_crt_register(&mut self, value: u8) {
        let screen = &mut *self.screen;
        *screen.card.crt.chosen() = value;

        let start = screen.card.crt.address(START_ADDRESS);
        match (screen.card.crt.index, &screen.graphics) {
            (CURSOR_START, _) => screen.text.shows_cursor = value & CURSOR_IS_HIDDEN == 0,
            (index, _) if index & !1 == CURSOR_ADDRESS => {
                screen.card.placed_cursor = Some(screen.text.cursor);
            }
            (index, Some(frame)) if index & !1 == START_ADDRESS => {
                screen.pages.set_visual(frame, start / frame.mode.page_bytes());
            }
            _ => {}
        }
    }
}

/// Returns the place, and moves it on to the next level.
fn advance(place: &mut usize) -> usize {
    std::mem::replace(place, (*place + 1) % DAC_LEVELS)
}
