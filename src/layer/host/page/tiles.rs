//! A run's pictures as small tiles. Each tile is kept once, and a step says only which places got
//! another, so that scrolling text and a moving ball both take little room.

use super::packed::Packed;
use crate::video::{Blink, Frame, Rect, Screen, Text};
use std::collections::HashMap;

const GRAPHICS_TILE: (i32, i32) = (8, 8);

#[derive(Default)]
pub struct Tiles {
    /// Each tile's number of pixels, and then those.
    pub pixels: Packed,
    numbers: HashMap<Vec<u8>, u32>,
    /// The number of the tile at each place, row by row.
    placed: Vec<u32>,
    /// The latest picture, and the size of its tiles.
    pub latest: Option<(Frame, (i32, i32))>,
    /// What that was made from, if it was text. Comparing this is cheaper than drawing it.
    latest_text: Option<Text>,
}

impl Tiles {
    /// For each place that has changed: how far it is after the previous such, and its new tile.
    pub fn changes(&mut self, screen: &Screen) -> Vec<u32> {
        let shown = screen.shown_text();
        let text = screen.graphics.is_none().then_some(&*shown);
        if text.is_some() && text == self.latest_text.as_ref() {
            return Vec::new();
        }
        self.latest_text = text.cloned();

        let frame = screen.frame_with_pointer(Blink::Still);
        let size = text.map_or(GRAPHICS_TILE, |text| {
            let cell = text.pixels_of(Rect::sized((0, 0), 1, 1));
            (cell.width(), cell.height())
        });

        let changed = match &mut self.latest {
            Some((old, old_size)) if (old.bounds, *old_size) == (frame.bounds, size) => {
                old.palette.clone_from(&frame.palette);
                frame.difference(old)
            }
            _ => Some(frame.bounds),
        };
        let Some(changed) = changed else { return Vec::new() };

        let changes = self.place(&frame, size, changed);
        self.latest = Some((frame.into_owned(), size));
        changes
    }

    fn place(&mut self, frame: &Frame, (width, height): (i32, i32), area: Rect) -> Vec<u32> {
        let across = (frame.bounds.width() + width - 1) / width;
        let mut changes = Vec::new();
        let mut previous = 0;

        for y in area.top / height..=area.bottom / height {
            for x in area.left / width..=area.right / width {
                let number =
                    self.number_of(frame, Rect::sized((x * width, y * height), width, height));
                let place = (y * across + x) as usize;
                if place >= self.placed.len() {
                    self.placed.resize(place + 1, u32::MAX);
                }
                if std::mem::replace(&mut self.placed[place], number) != number {
                    changes.extend([(place - previous) as u32, number]);
                    previous = place;
                }
            }
        }
        changes
    }

    /// A tile that hangs over the picture's edge is filled up with 0.
    fn number_of(&mut self, frame: &Frame, tile: Rect) -> u32 {
        let mut pixels = vec![0; (tile.width() * tile.height()) as usize];
        let inside = tile.overlap(frame.bounds).into_iter().flat_map(|area| frame.rows(area));
        for (row, source) in pixels.chunks_mut(tile.width() as usize).zip(inside) {
            row[..source.len()].copy_from_slice(source);
        }

        let next = self.numbers.len() as u32;
        *self.numbers.entry(pixels).or_insert_with_key(|pixels| {
            self.pixels.add([pixels.len() as u8]);
            self.pixels.add(pixels);
            next
        })
    }
}
