//! The PC's megabyte, and the segment:offset pointers into it.

use super::ledger::Ledger;
use super::slot::{CELL, address_of_register};
use std::ops::Range;

/// An address as the 8086 has it. As a number, the segment is its high word.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Pointer {
    pub segment: u16,
    pub offset: u16,
}

impl Pointer {
    pub const NIL: Self = Self::new(0, 0);

    pub const fn new(segment: u16, offset: u16) -> Self {
        Self { segment, offset }
    }

    /// A global variable's address.
    pub const fn global(offset: u16) -> Self {
        Self::new(DATA_SEGMENT, offset)
    }

    /// The pointer with the lowest offset.
    pub fn from_linear(address: usize) -> Self {
        let segment = (address / 16).min(u16::MAX.into());
        Self::new(segment as u16, (address - 16 * segment) as u16)
    }

    pub fn linear(self) -> usize {
        usize::from(self.segment) * 16 + usize::from(self.offset)
    }

    /// The addresses of so many bytes from here on.
    pub fn span(self, count: u16) -> Range<usize> {
        self.linear()..self.linear() + usize::from(count)
    }

    #[inline]
    pub fn is_in_video(self) -> bool {
        VIDEO.contains(&self.linear())
    }

    /// The offset wraps round within the segment.
    pub fn plus(self, bytes: u16) -> Self {
        Self::new(self.segment, self.offset.wrapping_add(bytes))
    }
}

impl From<i32> for Pointer {
    fn from(number: i32) -> Self {
        Self::new((number >> 16) as u16, number as u16)
    }
}

impl From<Pointer> for i32 {
    fn from(pointer: Pointer) -> Self {
        Self::from(pointer.segment) << 16 | Self::from(pointer.offset)
    }
}

/// From low to high: DOS, the program's prefix, its globals, its machine code, its stack, its
/// heap and its literals.
pub const DATA_SEGMENT: u16 = 0x0800;
pub const END_OF_RAM: usize = 0xA_0000;
pub const VIDEO: Range<usize> = END_OF_RAM..0xC_0000;
/// No device listens here, above the BIOS's data.
pub const PLAIN: Range<usize> = 0x500..END_OF_RAM;
/// The BIOS's count of the timer's ticks.
pub const BIOS_TICKS: Pointer = Pointer::new(0x40, 0x6C);
/// An interrupt's vector into this segment leads to the service whose number is its offset.
pub const ROM_SEGMENT: u16 = 0xF000;

#[inline(always)]
pub fn is_plain(address: usize) -> bool {
    PLAIN.contains(&address)
}

/// A power of two above the highest address, so that one `and` keeps any address inside.
pub const SIZE: usize = 1 << 21;
/// Room for the widest value, or a whole segment, at the last address.
const SLACK: usize = 1 << 16;

/// All that writes at a [`Pointer`] is entered in the ledger, if there is one. Only the processor
/// writes at a plain address, and it has instructions of its own for the ledger.
pub struct Memory {
    bytes: [u8; SIZE + SLACK],
    /// Boxed, so that a new memory is all zeros.
    pub ledger: Option<Box<Ledger>>,
}

impl Memory {
    pub fn new() -> Box<Self> {
        // Optimized, this asks for pages of zeros and touches none. Otherwise it passes through the stack.
        let make =
            || Box::write(Box::new_uninit(), Self { bytes: [0; SIZE + SLACK], ledger: None });
        crate::stack::with_room(4 * size_of::<Self>() + (1 << 20), make)
    }

    #[inline(always)]
    pub fn get<const N: usize>(&self, address: usize) -> [u8; N] {
        let mut bytes = [0; N];
        bytes.copy_from_slice(&self.bytes[address % SIZE..][..N]);
        bytes
    }

    #[inline(always)]
    pub fn set<const N: usize>(&mut self, address: usize, bytes: [u8; N]) {
        self.bytes[address % SIZE..][..N].copy_from_slice(&bytes);
    }

    /// In two parts, which saves taking a long apart.
    #[inline(always)]
    pub fn pointer_at(&self, address: usize) -> Pointer {
        let bytes = &self.bytes[address % SIZE..][..4];
        let word = |place: usize| u16::from_le_bytes([bytes[place], bytes[place + 1]]);
        Pointer::new(word(2), word(0))
    }

    /// The six bytes of a Real, in two parts.
    #[inline(always)]
    pub fn real(&self, address: usize) -> (u16, u32) {
        let bytes = &self.bytes[address % SIZE..][..6];
        let low = u16::from_le_bytes([bytes[0], bytes[1]]);
        (low, u32::from_le_bytes([bytes[2], bytes[3], bytes[4], bytes[5]]))
    }

    #[inline(always)]
    pub fn set_real(&mut self, address: usize, (low, high): (u16, u32)) {
        let bytes = &mut self.bytes[address % SIZE..][..6];
        bytes[..2].copy_from_slice(&low.to_le_bytes());
        bytes[2..].copy_from_slice(&high.to_le_bytes());
    }

    #[inline]
    pub fn register(&self, number: usize) -> i32 {
        i32::from_le_bytes(self.get(address_of_register(number)))
    }

    #[inline]
    pub fn set_register(&mut self, number: usize, value: i32) {
        self.set(address_of_register(number), value.to_le_bytes());
    }

    /// Those from an address on.
    #[inline(always)]
    pub fn set_registers<const N: usize>(&mut self, address: usize, values: [i32; N]) {
        let cells = self.bytes[address % SIZE..][..N * CELL].chunks_exact_mut(CELL);
        cells.zip(values).for_each(|(cell, value)| cell[..4].copy_from_slice(&value.to_le_bytes()));
    }

    #[inline]
    pub fn real_register(&self, number: usize) -> f64 {
        f64::from_le_bytes(self.get(address_of_register(number)))
    }

    #[inline]
    pub fn set_real_register(&mut self, number: usize, value: f64) {
        self.set(address_of_register(number), value.to_le_bytes());
    }

    #[inline]
    pub fn note_write(&mut self, at: Pointer, count: u16) {
        if let Some(ledger) = &mut self.ledger {
            ledger.note_write(at.span(count));
        }
    }

    pub fn bytes(&self, at: Pointer, count: u16) -> &[u8] {
        &self.bytes[at.linear()..][..count.into()]
    }

    #[inline]
    pub fn bytes_mut(&mut self, at: Pointer, count: u16) -> &mut [u8] {
        self.note_write(at, count);
        &mut self.bytes[at.linear()..][..count.into()]
    }

    /// Where a device's bytes are put to be read.
    pub fn mirror(&mut self, addresses: Range<usize>) -> &mut [u8] {
        &mut self.bytes[addresses]
    }

    #[inline(always)]
    pub fn copy(&mut self, from: Pointer, to: Pointer, count: u16) {
        if let Some(ledger) = &mut self.ledger {
            ledger.note_copy(from.linear(), to.linear(), count.into());
        }
        self.move_bytes(from.linear(), to.linear(), count.into());
    }

    /// Most blocks are short, and for them a call of `memmove` is slow, in a browser above all.
    #[inline(always)]
    fn move_bytes(&mut self, from: usize, to: usize, count: usize) {
        match count {
            0 => {}
            1 => self.move_ends::<1>(from, to, count),
            2..4 => self.move_ends::<2>(from, to, count),
            4..8 => self.move_ends::<4>(from, to, count),
            8..16 => self.move_ends::<8>(from, to, count),
            16..=32 => self.move_ends::<16>(from, to, count),
            _ => self.bytes.copy_within(from..from + count, to),
        }
    }

    /// The first `N` bytes and the last `N`, which may overlap.
    #[inline(always)]
    fn move_ends<const N: usize>(&mut self, from: usize, to: usize, count: usize) {
        let (first, last) = (self.get::<N>(from), self.get::<N>(from + count - N));
        self.set(to, first);
        self.set(to + count - N, last);
    }

    pub fn byte(&self, at: Pointer) -> u8 {
        self.bytes[at.linear()]
    }

    pub fn set_byte(&mut self, at: Pointer, value: u8) {
        self.note_write(at, 1);
        self.bytes[at.linear()] = value;
    }

    #[inline]
    pub fn word(&self, at: Pointer) -> u16 {
        u16::from_le_bytes(self.get(at.linear()))
    }

    #[inline]
    pub fn set_word(&mut self, at: Pointer, value: u16) {
        self.note_write(at, 2);
        self.set(at.linear(), value.to_le_bytes());
    }

    pub fn long(&self, at: Pointer) -> i32 {
        i32::from_le_bytes(self.get(at.linear()))
    }

    pub fn set_long(&mut self, at: Pointer, value: i32) {
        self.note_write(at, 4);
        self.set(at.linear(), value.to_le_bytes());
    }

    pub fn pointer(&self, at: Pointer) -> Pointer {
        self.pointer_at(at.linear())
    }

    pub fn set_pointer(&mut self, at: Pointer, value: Pointer) {
        self.set_long(at, value.into());
    }

    /// The characters of a Pascal string.
    pub fn string(&self, at: Pointer) -> &[u8] {
        self.bytes(at.plus(1), self.byte(at).into())
    }

    /// Stores as much of `text` as a string of that `capacity` holds.
    pub fn set_string(&mut self, at: Pointer, text: &[u8], capacity: u8) {
        let text = &text[..text.len().min(capacity.into())];
        self.set_byte(at, text.len() as u8);
        self.set_bytes(at.plus(1), text);
    }

    /// Makes a string of so many characters, which may overlap it.
    #[inline]
    pub fn copy_string(&mut self, characters: Pointer, to: Pointer, count: u8) {
        self.move_bytes(characters.linear(), to.plus(1).linear(), count.into());
        self.bytes[to.linear()] = count;
        self.note_write(to, u16::from(count) + 1);
    }

    /// The characters before the next zero.
    pub fn zero_ended(&self, at: Pointer) -> &[u8] {
        self.bytes(at, u16::MAX).split(|&code| code == 0).next().unwrap_or_default()
    }

    #[inline]
    pub fn set_bytes(&mut self, at: Pointer, bytes: &[u8]) {
        let count = bytes.len().min(u16::MAX.into());
        self.bytes_mut(at, count as u16).copy_from_slice(&bytes[..count]);
    }
}
