//! Video memory by its addresses, over the frames and the cells that really hold the screen.

use super::card::Planes;
use super::{Adapter, Cell, Mode, Video};

const GRAPHICS_START: usize = 0xA_0000;
const TEXT_START: usize = 0xB_8000;
const TEXT_BYTES: usize = 0x8000;
/// A CGA keeps its odd rows this far after its even ones.
const ODD_ROWS: usize = 0x2000;
const CGA_ROW_BYTES: usize = 80;
/// What is read where nothing answers.
const NOTHING: u8 = 0xFF;
const BLANK_CELL: [u8; 2] = [b' ', Cell::NORMAL];

/// How the current mode understands an address, with its offset into video memory.
enum Layout {
    Text(u16),
    /// Several pixels to a byte, of so many bits each.
    Packed(u16, usize),
    /// A byte for each pixel.
    Chained(u16),
    Planar(u16),
    Unused,
}

impl Video<'_> {
    /// The byte at an address: from `0xB8000` for text and for a CGA, and else from `0xA0000`.
    #[inline]
    pub fn read(&mut self, address: usize) -> u8 {
        match self.layout(address) {
            Layout::Text(offset) => *self.text_byte(offset) ^ self.blank_if_unseen(offset),
            Layout::Chained(offset) => *self.chained_byte(offset),
            Layout::Packed(offset, bits) => {
                let pixels = self.packed_pixels(offset, bits).unwrap_or_default();
                pixels.iter().fold(0, |byte, &pixel| byte << bits | pixel)
            }
            Layout::Planar(offset) => {
                let planes = self.planes(offset);
                self.screen.card.read(planes)
            }
            Layout::Unused => NOTHING,
        }
    }

    /// Writes a byte. In the modes that have planes, the ports decide what that does.
    #[inline]
    pub fn write(&mut self, address: usize, byte: u8) {
        match self.layout(address) {
            Layout::Text(offset) => *self.text_byte(offset) = byte ^ self.blank_if_unseen(offset),
            Layout::Chained(offset) => *self.chained_byte(offset) = byte,
            Layout::Packed(offset, bits) => {
                let pixels = self.packed_pixels(offset, bits).unwrap_or_default();
                for (index, pixel) in pixels.iter_mut().enumerate() {
                    *pixel = byte << (index * bits) >> (8 - bits);
                }
            }
            Layout::Planar(offset) => {
                let old = self.planes(offset);
                self.set_planes(offset, self.screen.card.write(old, byte));
            }
            Layout::Unused => {}
        }
    }

    #[inline]
    fn layout(&self, address: usize) -> Layout {
        let low = u16::try_from(address.wrapping_sub(GRAPHICS_START)).ok();
        let high = Some(address.wrapping_sub(TEXT_START)).filter(|&offset| offset < TEXT_BYTES);
        let high = high.map(|offset| offset as u16);

        let layout = match self.mode() {
            None => high.map(Layout::Text),
            Some(Mode::Vga256) if self.screen.card.is_chained() => low.map(Layout::Chained),
            Some(Mode::CgaHi) => high.map(|offset| Layout::Packed(offset, 1)),
            Some(mode) if mode.adapter() == Adapter::Cga => {
                high.map(|offset| Layout::Packed(offset, 2))
            }
            Some(_) => low.map(Layout::Planar),
        };
        layout.unwrap_or(Layout::Unused)
    }

    fn text_byte(&mut self, offset: u16) -> &mut u8 {
        let columns = self.cells().width() as usize;
        let number = usize::from(offset / 2);
        match self.screen.text.cells.get_mut(number / columns) {
            Some(row) if offset.is_multiple_of(2) => &mut row[number % columns].code,
            Some(row) => &mut row[number % columns].attribute,
            None => &mut self.screen.card.spare(offset)[0],
        }
    }

    /// Past the screen, text is kept as its difference from a blank, so that it starts blank.
    fn blank_if_unseen(&self, offset: u16) -> u8 {
        let cells = self.cells();
        let is_seen = i32::from(offset / 2) < cells.width() * cells.height();
        if is_seen { 0 } else { BLANK_CELL[usize::from(offset % 2)] }
    }

    #[inline]
    fn chained_byte(&mut self, offset: u16) -> &mut u8 {
        let frame = self.screen.graphics.as_mut();
        match frame.and_then(|frame| frame.pixels.get_mut(usize::from(offset))) {
            Some(pixel) => pixel,
            None => &mut self.screen.card.spare(offset)[0],
        }
    }

    fn packed_pixels(&mut self, offset: u16, bits: usize) -> Option<&mut [u8]> {
        let offset = usize::from(offset);
        let row = offset % ODD_ROWS / CGA_ROW_BYTES * 2 + offset / ODD_ROWS % 2;
        let number = row * CGA_ROW_BYTES + offset % ODD_ROWS % CGA_ROW_BYTES;
        self.screen.graphics.as_mut()?.pixels.chunks_mut(8 / bits).nth(number)
    }

    /// The eight pixels of an address in a 16-colour mode, if it is on a page.
    fn planar_pixels(&mut self, offset: u16) -> Option<&mut [u8]> {
        let frame = self.screen.graphics.as_mut().filter(|frame| frame.mode != Mode::Vga256)?;
        let page_bytes = frame.mode.page_bytes();
        let offset = usize::from(offset);
        let page = self.screen.pages.pixels_mut(frame, offset / page_bytes)?;
        page.chunks_mut(8).nth(offset % page_bytes)
    }

    fn planes(&mut self, offset: u16) -> Planes {
        match self.planar_pixels(offset) {
            Some(pixels) => std::array::from_fn(|plane| {
                pixels.iter().fold(0, |byte, pixel| byte << 1 | pixel >> plane & 1)
            }),
            None => *self.screen.card.spare(offset),
        }
    }

    fn set_planes(&mut self, offset: u16, planes: Planes) {
        match self.planar_pixels(offset) {
            Some(pixels) => {
                for (bit, pixel) in pixels.iter_mut().rev().enumerate() {
                    *pixel =
                        planes.iter().rev().fold(0, |color, byte| color << 1 | byte >> bit & 1);
                }
            }
            None => *self.screen.card.spare(offset) = planes,
        }
    }
}
