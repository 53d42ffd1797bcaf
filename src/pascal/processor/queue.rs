//! Pixels come by the million, from PutPixel and from writes to video memory, so the processor
//! gathers some before it pauses for them. They are drawn before anything else leaves the
//! processor, so no program can tell.

/// X, Y and the colour. So many take under a millisecond of a VGA's time.
pub type PixelQueue = Queue<[i16; 3], 16>;
pub type WriteQueue = Queue<Write, 256>;

/// So many of a value's low bytes, for a device.
#[derive(Clone, Copy, Default)]
pub struct Write {
    pub address: u32,
    pub size: u8,
    pub value: i32,
}

pub struct Queue<T, const MOST: usize> {
    items: [T; MOST],
    count: usize,
    pub is_one_at_a_time: bool,
}

impl<T: Copy + Default, const MOST: usize> Queue<T, MOST> {
    pub fn new() -> Self {
        Self { items: [T::default(); MOST], count: 0, is_one_at_a_time: false }
    }

    /// Says whether it must be emptied now.
    #[inline(always)]
    pub fn add(&mut self, item: T) -> bool {
        self.items[self.count % MOST] = item;
        self.count += 1;
        self.count == MOST || self.is_one_at_a_time
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn take(&mut self) -> &[T] {
        &self.items[..std::mem::take(&mut self.count)]
    }
}
