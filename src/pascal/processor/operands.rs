//! Reads and writes an instruction's operands. `N` is the size in bytes that it works in.

use super::run::{Outcome, Run};
use super::{Pause, Write};
use crate::pascal::code::memory::{Memory, Pointer, VIDEO, is_plain};
use crate::pascal::code::operand::{Index, Operand, Shape, Start};
use crate::pascal::code::slot::Slot;
use std::hint::cold_path;

pub const BYTE: usize = 1;
pub const WORD: usize = 2;
pub const LONG: usize = 4;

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
    pub fn read_slot<const N: usize>(&self, slot: &Slot) -> u32 {
        read_at::<N>(self.memory, slot.address(self.frame))
    }

    #[inline(always)]
    pub fn write_slot<const N: usize>(&mut self, slot: &Slot, value: u32) {
        write_at::<N>(self.memory, slot.address(self.frame), value);
    }

    #[inline(always)]
    fn field(&self, it: &Operand, lead: usize) -> Pointer {
        self.memory.pointer_at(lead - Shape::Field as usize).plus(it.offset)
    }

    /// An offset wraps round in its segment.
    #[inline(always)]
    fn moved_by(&self, offset: u16, index: &Index) -> u16 {
        offset.wrapping_add((self.read_slot::<WORD>(&index.word) as u16).wrapping_mul(index.scale))
    }

    /// The long way, which serves any operand that is more than a slot.
    #[inline(always)]
    fn pointer_to(&self, it: &Operand, lead: usize) -> Pointer {
        let offset = match &it.indices {
            [Index { scale: 0, .. }, _] => it.offset,
            [first, Index { scale: 0, .. }] => self.moved_by(it.offset, first),
            [first, second] => self.moved_by(self.moved_by(it.offset, first), second),
        };
        match it.start {
            Start::Pointer => self.memory.pointer_at(lead).plus(offset),
            Start::Slot => Pointer::global(offset),
            Start::Frame => self.parts.stack.base_of(self.frame).plus(offset),
        }
    }

    #[inline(always)]
    fn element(&self, it: &Operand, lead: usize) -> usize {
        let [first, second] = &it.indices;
        let index = read_at::<WORD>(self.memory, lead - Shape::Element as usize) as u16;
        let offset = it.offset.wrapping_add(index.wrapping_mul(first.scale));
        let offset = if second.scale == 0 { offset } else { self.moved_by(offset, second) };
        Pointer::global(offset).linear()
    }

    /// A device's bytes are fetched into memory in a pause, and then the instruction starts again.
    #[inline(always)]
    fn fetched(&mut self, at: Pointer, size: u8) -> Outcome<usize> {
        if !is_plain(at.linear()) {
            cold_path();
            if !std::mem::take(&mut self.parts.mailbox.is_fetched) {
                return self.pause(Pause::DeviceRead { at, size });
            }
        }
        Ok(at.linear())
    }

    #[inline(always)]
    pub fn read<const N: usize>(&mut self, it: &Operand) -> Outcome<u32> {
        let lead = it.lead.address(self.frame);
        let address = if lead < Shape::Field as usize {
            return Ok(read_at::<N>(self.memory, lead));
        } else if lead < Shape::Element as usize {
            let address = self.fetched(self.field(it, lead), it.size)?;
            return Ok(read_at::<N>(self.memory, address));
        } else if lead < Shape::Narrow as usize {
            return Ok(read_at::<N>(self.memory, self.element(it, lead)));
        } else if N != BYTE && lead < Shape::Other as usize {
            lead
        } else {
            let at = self.pointer_to(it, lead);
            if N == LONG && it.size == Operand::ADDRESS {
                return Ok(i32::from(at).cast_unsigned());
            }
            self.fetched(at, it.size)?
        };

        let value = match usize::from(it.size) {
            size if N == BYTE || size >= N => return Ok(read_at::<N>(self.memory, address)),
            WORD if N == LONG => read_at::<WORD>(self.memory, address),
            _ => read_at::<BYTE>(self.memory, address),
        };
        Ok(widened(value, it.sign) & u32::MAX >> (32 - 8 * N))
    }

    /// The operand has `N` bytes or fewer.
    #[inline(always)]
    pub fn write<const N: usize>(&mut self, it: &Operand, value: u32) -> Outcome {
        let lead = it.lead.address(self.frame);
        if lead < Shape::Field as usize {
            write_at::<N>(self.memory, lead, value);
        } else if lead < Shape::Element as usize {
            self.write_through::<N>(self.field(it, lead), value)?;
        } else if lead < Shape::Narrow as usize {
            write_at::<N>(self.memory, self.element(it, lead), value);
        } else if N != BYTE && lead < Shape::Other as usize {
            match usize::from(it.size) {
                WORD if N == LONG => write_at::<WORD>(self.memory, lead, value),
                _ => write_at::<BYTE>(self.memory, lead, value),
            }
        } else {
            let at = self.pointer_to(it, lead);
            match usize::from(it.size) {
                size if N == BYTE || size == N => self.write_through::<N>(at, value)?,
                WORD if N == LONG => self.write_through::<WORD>(at, value)?,
                _ => self.write_through::<BYTE>(at, value)?,
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn write_through<const N: usize>(&mut self, at: Pointer, value: u32) -> Outcome {
        if !is_plain(at.linear()) {
            return self.write_to_device(Write { at, size: N as u8, value });
        }
        write_at::<N>(self.memory, at.linear(), value);
        Ok(())
    }

    /// The address of a real number.
    #[inline(always)]
    pub fn source(&mut self, it: &Operand) -> Outcome<usize> {
        let lead = it.lead.address(self.frame);
        if lead < Shape::Field as usize {
            Ok(lead)
        } else if (Shape::Element as usize..Shape::Narrow as usize).contains(&lead) {
            Ok(self.element(it, lead))
        } else {
            self.fetched(self.pointer_to(it, lead), it.size)
        }
    }

    /// `store` puts a real number at the address that it is given.
    #[inline(always)]
    pub fn store(&mut self, it: &Operand, store: impl Fn(&mut Self, usize) -> Outcome) -> Outcome {
        let lead = it.lead.address(self.frame);
        if lead < Shape::Field as usize {
            return store(self, lead);
        }
        if (Shape::Element as usize..Shape::Narrow as usize).contains(&lead) {
            return store(self, self.element(it, lead));
        }
        let at = self.pointer_to(it, lead);
        store(self, at.linear())?;
        if is_plain(at.linear()) {
            Ok(())
        } else {
            self.pause(Pause::RealWritten { at, size: it.size })
        }
    }

    #[inline(always)]
    fn write_to_device(&mut self, write: Write) -> Outcome {
        cold_path();
        let is_in_video =
            (VIDEO.start..=VIDEO.end - usize::from(write.size)).contains(&write.at.linear());
        if !is_in_video || !self.parts.mailbox.pixels.is_empty() {
            return self.pause(Pause::DeviceWrite(write));
        }
        if self.parts.mailbox.video_writes.add(write) {
            self.pause(Pause::PixelsDue)
        } else {
            Ok(())
        }
    }
}
