//! The instructions that move whole numbers and calculate with them. `N` is their size in bytes.

use super::run::{Outcome, Run};
use super::{Pause, Write};
use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::{Access, Calculation, Move};
use crate::pascal::code::integer::{IntegerOp, Width};
use crate::pascal::code::memory::{Memory, Pointer, VIDEO, is_plain};
use crate::pascal::code::program::Bounds;
use crate::pascal::code::slot::{Register, Slot};

pub const BYTE: usize = 1;
pub const WORD: usize = 2;
pub const LONG: usize = 4;

/// Which parts of an [`Access`] count.
pub trait Addressing {
    const HAS_POINTER: bool = true;
    const HAS_INDEX: bool = true;
}

pub struct Global;
pub struct Field;
pub struct Element;

impl Addressing for Global {
    const HAS_POINTER: bool = false;
}

impl Addressing for Field {
    const HAS_INDEX: bool = false;
}

impl Addressing for Element {}

#[inline(always)]
pub fn widened(value: u32, sign: u16) -> u32 {
    (value ^ u32::from(sign)).wrapping_sub(sign.into())
}

#[inline(always)]
pub fn read_at<const N: usize>(memory: &Memory, address: usize) -> u32 {
    match N {
        BYTE => u8::from_le_bytes(memory.get(address)).into(),
        WORD => u16::from_le_bytes(memory.get(address)).into(),
        _ => u32::from_le_bytes(memory.get(address)),
    }
}

#[inline(always)]
pub fn write_at<const N: usize>(memory: &mut Memory, address: usize, value: u32) {
    match N {
        BYTE => memory.set(address, [value as u8]),
        WORD => memory.set(address, (value as u16).to_le_bytes()),
        _ => memory.set(address, value.to_le_bytes()),
    }
}

impl<const IS_FAST: bool> Run<'_, IS_FAST> {
    #[inline(always)]
    pub fn read<const N: usize>(&self, slot: &Slot) -> u32 {
        read_at::<N>(self.memory, slot.address(self.frame))
    }

    #[inline(always)]
    pub fn write<const N: usize>(&mut self, slot: &Slot, value: u32) {
        write_at::<N>(self.memory, slot.address(self.frame), value);
    }

    #[inline(always)]
    pub fn read_pointer(&self, slot: &Slot) -> Pointer {
        self.read::<LONG>(slot).cast_signed().into()
    }

    #[inline(always)]
    pub fn write_pointer(&mut self, slot: &Slot, pointer: Pointer) {
        self.write::<LONG>(slot, i32::from(pointer).cast_unsigned());
    }

    #[inline(always)]
    pub fn copy<const N: usize>(&mut self, it: &Move) {
        self.write::<N>(&it.to, self.read::<N>(&it.from));
    }

    #[inline(always)]
    pub fn widen<const N: usize>(&mut self, it: &Move) {
        self.write::<LONG>(&it.to, widened(self.read::<N>(&it.from), it.sign));
    }

    #[inline(always)]
    pub fn calculate<const N: usize>(&mut self, it: &Calculation, op: impl Fn(u32, u32) -> u32) {
        self.write::<N>(&it.to, op(self.read::<N>(&it.left), self.read::<N>(&it.right)));
    }

    /// A calculation that can fail. Its words are Integers.
    #[inline(always)]
    pub fn apply<const N: usize>(
        &mut self,
        it: &Calculation,
        op: IntegerOp,
        width: Width,
    ) -> Outcome {
        let sign = if N == WORD { Width::Integer.sign() } else { 0 };
        let left = widened(self.read::<N>(&it.left), sign).cast_signed();
        let right = widened(self.read::<N>(&it.right), sign).cast_signed();
        let result = self.attempt(op.apply(left, right, width))?;
        self.write::<N>(&it.to, result.cast_unsigned());
        Ok(())
    }

    #[inline(always)]
    pub fn check_range(&mut self, value: Register, bounds: &Bounds) -> Outcome {
        let value = self.read::<LONG>(&Slot::register(value)).cast_signed();
        if (bounds.low..=bounds.high).contains(&value) {
            Ok(())
        } else {
            self.pause(Pause::Error(RunError::RANGE))
        }
    }

    #[inline(always)]
    pub fn pointer_of<A: Addressing>(&self, it: &Access) -> Pointer {
        if A::HAS_POINTER { self.read_pointer(&it.pointer) } else { Pointer::global(0) }
    }

    #[inline(always)]
    pub fn place<A: Addressing>(&self, it: &Access) -> Pointer {
        let start = self.pointer_of::<A>(it);
        let index = if A::HAS_INDEX { self.read::<WORD>(&it.index) as u16 } else { 0 };
        start.plus(index.wrapping_mul(it.scale).wrapping_add(it.offset))
    }

    #[inline(always)]
    pub fn load<const N: usize, A: Addressing>(&mut self, it: &Access) -> Outcome {
        let at = self.place::<A>(it);
        let value = read_at::<N>(self.memory, at.linear());
        let to = it.value.address(self.frame);
        if N == BYTE {
            write_at::<LONG>(self.memory, to, value)
        } else {
            write_at::<N>(self.memory, to, value)
        }

        if A::HAS_POINTER && !is_plain(at.linear()) {
            return self.pause(Pause::DeviceRead { at, size: N as u8, to: to as u32 });
        }
        Ok(())
    }

    #[inline(always)]
    pub fn store<const N: usize, A: Addressing>(&mut self, it: &Access) -> Outcome {
        let at = self.place::<A>(it);
        let value = self.read::<N>(&it.value);
        if !A::HAS_POINTER || is_plain(at.linear()) {
            write_at::<N>(self.memory, at.linear(), value);
            return Ok(());
        }

        let write = Write { at, size: N as u8, value };
        let is_in_video = (VIDEO.start..=VIDEO.end - N).contains(&at.linear());
        if !is_in_video || !self.mailbox.pixels.is_empty() {
            return self.pause(Pause::DeviceWrite(write));
        }
        if self.mailbox.video_writes.add(write) { self.pause(Pause::PixelsDue) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn put_pixel(&mut self, [x, y, color]: &[Slot; 3]) -> Outcome {
        let pixel = [self.read::<WORD>(x), self.read::<WORD>(y), self.read::<WORD>(color)];
        if self.mailbox.pixels.add(pixel.map(|word| word as i16)) {
            self.pause(Pause::PixelsDue)
        } else {
            Ok(())
        }
    }
}
