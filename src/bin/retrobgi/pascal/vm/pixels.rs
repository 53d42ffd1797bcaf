//! PutPixel is called by the million, so the processor gathers a few before it pauses for them.
//! They are drawn before anything else leaves the processor, so no program can tell.

/// Under a millisecond of a VGA's time.
const MOST: usize = 16;

pub struct PixelQueue {
    /// X, Y and the colour.
    pixels: [[i32; 3]; MOST],
    count: usize,
    pub is_one_at_a_time: bool,
}

impl PixelQueue {
    pub fn new() -> Self {
        Self { pixels: [[0; 3]; MOST], count: 0, is_one_at_a_time: false }
    }

    /// Says whether it must be emptied now.
    #[inline(always)]
    pub fn add(&mut self, pixel: [i32; 3]) -> bool {
        self.pixels[self.count % MOST] = pixel;
        self.count += 1;
        self.count == MOST || self.is_one_at_a_time
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn take(&mut self) -> &[[i32; 3]] {
        &self.pixels[..std::mem::take(&mut self.count)]
    }
}
