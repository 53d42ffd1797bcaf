//! Video memory by its addresses, over the frames and the cells that really hold the screen.

use super::card::Planes;
use super::{Adapter, Cell, Mode, Screen, Video};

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
enum Mapping {
    Text(u16),
    /// Several pixels to a byte, of so many bits each.
    Packed(u16, usize),
    /// A byte for each pixel.
    Chained(u16),
    Planar(u16),
    Unused,
}

/// Past the first page's cells, text is kept as its difference from a blank, so that it starts blank.
impl Screen {
    pub(super) fn text_byte(&self, offset: usize) -> u8 {
        let offset = offset % TEXT_BYTES;
        let (number, half, columns) = (offset / 2, offset % 2, self.text.cells[0].len());
        match self.text.cells.get(number / columns).map(|row| row[number % columns]) {
            Some(Cell { code, attribute }) => [code, attribute][half],
            None => self.card.spare_planes(offset)[0] ^ BLANK_CELL[half],
        }
    }

    fn set_text_byte(&mut self, offset: u16, byte: u8) {
        let (number, half, columns) =
            (usize::from(offset / 2), usize::from(offset % 2), self.text.cells[0].len());
        match self.text.cells.get_mut(number / columns).map(|row| &mut row[number % columns]) {
            Some(Cell { code, attribute }) => *[code, attribute][half] = byte,
            None => self.card.spare(offset)[0] = byte ^ BLANK_CELL[half],
        }
    }
}

impl Video<'_> {
    /// The byte at an address: from `0xB8000` for text and for a CGA, and else from `0xA0000`.
    #[inline]
    pub fn read(&mut self, address: usize) -> u8 {
        match self.layout(address) {
            Mapping::Text(offset) => self.screen.text_byte(offset.into()),
            Mapping::Chained(offset) => *self.chained_byte(offset),
            Mapping::Packed(offset, bits) => {
                let pixels = self.packed_pixels(offset, bits).unwrap_or_default();
                pixels.iter().fold(0, |byte, &pixel| byte << bits | pixel)
            }
            Mapping::Planar(offset) => {
                let planes = self.planes(offset);
                self.screen.card.read(planes)
            }
            Mapping::Unused => NOTHING,
        }
    }

    /// Writes a byte. In the modes that have planes, the ports decide what that does.
    #[inline]
    pub fn write(&mut self, address: usize, byte: u8) {
        match self.layout(address) {
            Mapping::Text(offset) => self.screen.set_text_byte(offset, byte),
            Mapping::Chained(offset) => *self.chained_byte(offset) = byte,
            Mapping::Packed(offset, bits) => {
                let pixels = self.packed_pixels(offset, bits).unwrap_or_default();
                for (index, pixel) in pixels.iter_mut().enumerate() {
                    *pixel = byte << (index * bits) >> (8 - bits);
                }
            }
            Mapping::Planar(offset) => {
                let old = self.planes(offset);
                self.set_planes(offset, self.screen.card.write(old, byte));
            }
            Mapping::Unused => {}
        }
    }

    /// [`read`](Self::read) for many addresses in a row.
    pub fn read_run(&mut self, address: usize, bytes: &mut [u8]) {
        match self.chained_run(address, bytes.len()) {
            Some(pixels) => bytes.copy_from_slice(pixels),
            None => (address..).zip(bytes).for_each(|(address, byte)| *byte = self.read(address)),
        }
    }

    /// [`write`](Self::write) for many addresses in a row.
    #[inline]
    pub fn write_run(&mut self, address: usize, bytes: &[u8]) {
        match self.chained_run(address, bytes.len()) {
            Some(pixels) => pixels.copy_from_slice(bytes),
            None => (address..).zip(bytes).for_each(|(address, &byte)| self.write(address, byte)),
        }
    }

    /// Where so many addresses are just as many pixels.
    #[inline]
    fn chained_run(&mut self, address: usize, count: usize) -> Option<&mut [u8]> {
        let Mapping::Chained(offset) = self.layout(address) else { return None };
        self.screen.graphics.as_mut()?.pixels.get_mut(offset.into()..)?.get_mut(..count)
    }

    #[inline]
    fn layout(&self, address: usize) -> Mapping {
        let low = u16::try_from(address.wrapping_sub(GRAPHICS_START)).ok();
        let high = Some(address.wrapping_sub(TEXT_START)).filter(|&offset| offset < TEXT_BYTES);
        let high = high.map(|offset| offset as u16);

        let layout = match self.mode() {
            None => high.map(Mapping::Text),
            Some(Mode::Vga256) if self.screen.card.is_chained() => low.map(Mapping::Chained),
            Some(Mode::CgaHi) => high.map(|offset| Mapping::Packed(offset, 1)),
            Some(mode) if mode.adapter() == Adapter::Cga => {
                high.map(|offset| Mapping::Packed(offset, 2))
            }
            Some(_) => low.map(Mapping::Planar),
        };
        layout.unwrap_or(Mapping::Unused)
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
