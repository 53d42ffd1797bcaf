//! The one way to a program's data, which may lie where a device is listening: in video memory, or
//! among the BIOS's variables.
//!
//! A read first *fetches* a device's bytes into the memory at the same address, and so can lend them
//! as it lends plain ones.

use super::data_area;
use crate::pascal::calls::Layer;
use crate::pascal::code::memory::{self, END_OF_RAM, Memory, Pointer, VIDEO};
use crate::pascal::processor::Write;
use retrobgi::Pacing;

/// At the fast pace, about what a byte of video memory really takes. Were it as cheap as a plain
/// one, the clock would crawl under a program that clears the screen in a loop.
const FAST_TICKS_PER_BYTE: u32 = 5;
/// The bytes of a text screen.
const SMALLEST_SCREEN: usize = 80 * 25 * 2;

pub struct Bus<'b, 'a> {
    /// As it is, for what no device can hold.
    pub memory: &'b mut Memory,
    pub layer: &'b mut Layer<'a>,
}

/// Whether nothing but memory is at any of those bytes.
#[inline(always)]
fn is_plain(at: Pointer, count: usize) -> bool {
    memory::is_plain(at.linear()) && at.linear() + count <= END_OF_RAM
}

impl Bus<'_, '_> {
    #[inline]
    pub fn fetch(&mut self, at: Pointer, count: u16) {
        if !is_plain(at, count.into()) {
            self.fetch_from_devices(at, count.into());
        }
    }

    #[inline]
    pub fn bytes(&mut self, at: Pointer, count: u16) -> &[u8] {
        self.fetch(at, count);
        self.memory.bytes(at, count)
    }

    #[inline]
    pub fn set_bytes(&mut self, at: Pointer, bytes: &[u8]) {
        if is_plain(at, bytes.len()) {
            self.memory.set_bytes(at, bytes);
        } else {
            self.write_to_devices(at, bytes);
        }
    }

    #[inline]
    pub fn byte(&mut self, at: Pointer) -> u8 {
        self.bytes(at, 1)[0]
    }

    #[inline]
    pub fn set_byte(&mut self, at: Pointer, value: u8) {
        self.set_bytes(at, &[value]);
    }

    pub fn word(&mut self, at: Pointer) -> u16 {
        self.fetch(at, 2);
        self.memory.word(at)
    }

    pub fn set_word(&mut self, at: Pointer, value: u16) {
        self.set_bytes(at, &value.to_le_bytes());
    }

    /// The characters of a Pascal string.
    #[inline]
    pub fn string(&mut self, at: Pointer) -> &[u8] {
        if !is_plain(at, 1 + usize::from(u8::MAX)) {
            self.fetch_string(at);
        }
        self.memory.string(at)
    }

    #[cold]
    fn fetch_string(&mut self, at: Pointer) {
        let length = self.byte(at);
        self.fetch(at.plus(1), length.into());
    }

    /// Stores as much of `text` as a string of that `capacity` holds.
    pub fn set_string(&mut self, at: Pointer, text: &[u8], capacity: u8) {
        let text = &text[..text.len().min(capacity.into())];
        self.set_byte(at, text.len() as u8);
        self.set_bytes(at.plus(1), text);
    }

    /// The characters before the next zero.
    pub fn zero_ended(&mut self, at: Pointer) -> &[u8] {
        if at.is_in_video() {
            let _ = (0..u16::MAX).find(|&index| self.byte(at.plus(index)) == 0);
        }
        self.memory.zero_ended(at)
    }

    #[inline(always)]
    pub fn fill(&mut self, at: Pointer, count: u16, value: u8) {
        if is_plain(at, count.into()) {
            self.memory.bytes_mut(at, count).fill(value);
        } else {
            self.write_to_devices(at, &vec![value; count.into()]);
        }
    }

    #[inline(always)]
    pub fn copy(&mut self, from: Pointer, to: Pointer, count: u16) {
        if is_plain(from, count.into()) && is_plain(to, count.into()) {
            self.memory.copy(from, to, count);
        } else {
            self.copy_with_devices(from, to, count);
        }
    }

    #[cold]
    fn copy_with_devices(&mut self, from: Pointer, to: Pointer, count: u16) {
        if from.is_in_video() && to.is_in_video() {
            self.copy_within_video(from, to, count.into());
        } else {
            let bytes = self.bytes(from, count).to_vec();
            self.set_bytes(to, &bytes);
        }
    }

    /// Numbers that the processor has gathered, all of which are wholly in video memory.
    pub(super) fn write_to_video(&mut self, writes: &[Write]) {
        let mut video = self.layer.machine.video();
        let mut count = 0;
        for &Write { address, size, value } in writes {
            for index in 0..usize::from(size) {
                video.write(address as usize + index, (value >> (8 * index)) as u8);
                count += 1;
            }
        }
        self.take_video_time(count);
    }

    /// On any other pace, the instructions that move the bytes have taken all of their time.
    fn take_video_time(&mut self, count: usize) {
        self.layer.meter.work_taking(FAST_TICKS_PER_BYTE * count as u32, 0);
    }

    fn fetch_from_devices(&mut self, at: Pointer, count: usize) {
        let range = at.linear()..at.linear() + count;
        if VIDEO.contains(&range.start) {
            self.take_video_time(count);
        }
        data_area::before_reading(self, &range);

        let in_video = range.start.max(VIDEO.start)..range.end.min(VIDEO.end);
        if !in_video.is_empty() {
            self.layer.machine.video().read_run(in_video.start, self.memory.mirror(in_video));
        }
    }

    fn write_to_devices(&mut self, at: Pointer, bytes: &[u8]) {
        let range = at.linear()..at.linear() + bytes.len();
        if VIDEO.contains(&range.start) {
            self.take_video_time(bytes.len());
            if bytes.len() >= SMALLEST_SCREEN {
                self.layer.machine.note_pacing(Pacing::Turn);
            }
            let count = bytes.len().min(VIDEO.end - range.start);
            return self.layer.machine.video().write_run(range.start, &bytes[..count]);
        }

        data_area::around_writing(self, &range, |bus| {
            let mut video = bus.layer.machine.video();
            for (address, &byte) in range.clone().zip(bytes) {
                if VIDEO.contains(&address) {
                    video.write(address, byte);
                } else {
                    bus.memory.set(address, [byte]);
                }
            }
        });
    }

    /// Byte by byte, since each read loads the latches for its write.
    fn copy_within_video(&mut self, from: Pointer, to: Pointer, count: usize) {
        self.take_video_time(2 * count);
        let mut video = self.layer.machine.video();
        for step in 0..count {
            let index = if from.linear() < to.linear() { count - 1 - step } else { step };
            let byte = video.read(from.linear() + index);
            video.write(to.linear() + index, byte);
        }
    }
}
