//! Video pages: a program can draw on one while the monitor shows another.

use super::Frame;
use std::borrow::Cow;

#[derive(Clone, Default)]
pub struct Pages {
    /// The pixels of each page, but for the active one's, which are in the frame.
    stored: Vec<Vec<u8>>,
    active: usize,
    visual: usize,
}

impl Pages {
    pub fn set_active(&mut self, frame: &mut Frame, page: usize) {
        if self.has(frame, page) {
            std::mem::swap(&mut frame.pixels, &mut self.stored[self.active]);
            std::mem::swap(&mut frame.pixels, &mut self.stored[page]);
            self.active = page;
        }
    }

    pub fn set_visual(&mut self, frame: &Frame, page: usize) {
        if self.has(frame, page) {
            self.visual = page;
        }
    }

    pub fn shown<'a>(&self, frame: &'a Frame) -> Cow<'a, Frame> {
        let mut shown = Cow::Borrowed(frame);
        if self.visual != self.active {
            shown.to_mut().pixels.clone_from(&self.stored[self.visual]);
        }
        shown
    }

    pub fn pixels_mut<'a>(&'a mut self, frame: &'a mut Frame, page: usize) -> Option<&'a mut [u8]> {
        if page == self.active {
            return Some(&mut frame.pixels);
        }
        self.has(frame, page).then(|| &mut self.stored[page][..])
    }

    /// Also makes the pages, which most programs never ask for.
    fn has(&mut self, frame: &Frame, page: usize) -> bool {
        self.stored.resize_with(frame.mode.pages(), || vec![0; frame.pixels.len()]);
        page < self.stored.len()
    }
}
