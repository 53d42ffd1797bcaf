//! The registers of an EGA or a VGA, and how they shape each byte on its way to the four planes.

use super::presets::Preset;
use super::{Adapter, Mode};

/// The bytes at one address, one in each plane.
pub type Planes = [u8; 4];

// The sequencer's registers.
const MAP_MASK: usize = 2;
const MEMORY_MODE: usize = 4;
// The graphics controller's.
const SET_RESET: usize = 0;
const ENABLE_SET_RESET: usize = 1;
const COLOR_COMPARE: usize = 2;
const ROTATE_AND_FUNCTION: usize = 3;
const READ_MAP: usize = 4;
const ACCESS_MODE: usize = 5;
const COLOR_CARE: usize = 7;
const BIT_MASK: usize = 8;
// The CRT controller's.
const LAST_COLUMN: usize = 0x01;
const OVERFLOW: usize = 0x07;
pub const LAST_SCAN_LINE: usize = 0x09;
pub const CURSOR_START: usize = 0x0A;
pub const START_ADDRESS: usize = 0x0C;
pub const CURSOR_ADDRESS: usize = 0x0E;
const LAST_LINE: usize = 0x12;
const PITCH: usize = 0x13;
const SPLIT_LINE: usize = 0x18;
// The attribute controller's.
const PANNING: usize = 0x13;

/// Registers behind two ports: the first chooses one, and the second reads or writes it.
#[derive(Clone)]
pub struct Bank {
    pub index: usize,
    pub values: [u8; 32],
}

impl Bank {
    fn new(first_values: &[u8]) -> Self {
        let mut values = [0; 32];
        values[..first_values.len()].copy_from_slice(first_values);
        Self { index: 0, values }
    }

    pub fn choose(&mut self, index: u8) {
        self.index = usize::from(index) % self.values.len();
    }

    pub fn chosen(&mut self) -> &mut u8 {
        &mut self.values[self.index]
    }

    /// Two registers that hold one address, the high byte first.
    pub fn address(&self, first: usize) -> usize {
        u16::from_be_bytes([self.values[first], self.values[first + 1]]).into()
    }
}

#[derive(Clone)]
pub struct Card {
    pub sequencer: Bank,
    pub graphics: Bank,
    pub crt: Bank,
    pub attributes: Bank,
    /// The attribute controller has one port, which takes an index and a value in turn.
    pub awaits_attribute: bool,
    pub miscellaneous: u8,
    /// The next level to write and to read, counted through red, green and blue of all colours.
    pub dac_writing: usize,
    pub dac_reading: usize,
    /// Whether the reading index was set later than the writing one.
    pub is_dac_reading: bool,
    /// The last line whose end the status has shown, and whether it did so at the last look.
    pub last_line: (u64, bool),
    /// Where the cursor was when a program set its address. That holds until the cursor moves.
    pub placed_cursor: Option<(i32, i32)>,
    /// What the last read found.
    latches: Planes,
    /// Video memory that is neither in a frame nor in the text cells. It is made on first use.
    spare: Vec<Planes>,
}

impl Card {
    pub fn for_text(columns: i32, adapter: Adapter) -> Self {
        let mut card = Self::new(Preset::for_text(columns));
        card.crt.values[CURSOR_START..][..2].copy_from_slice(match adapter {
            Adapter::Cga => &[6, 7],
            Adapter::Ega => &[11, 12],
            Adapter::Vga => &[13, 14],
        });
        card
    }

    pub fn for_graphics(mode: Mode) -> Self {
        Self::new(Preset::for_graphics(mode))
    }

    fn new(Preset { miscellaneous, sequencer, line, frame, graphics, attributes }: Preset) -> Self {
        Self {
            sequencer: Bank::new(&sequencer),
            graphics: Bank::new(&[&[0; ACCESS_MODE][..], &graphics, &[0x0F, 0xFF]].concat()),
            crt: Bank::new(&[&line, &frame[..4], &[0; 6], &frame[4..], &[0xFF]].concat()),
            attributes: Bank::new(&[&[0; 16][..], &attributes].concat()),
            awaits_attribute: false,
            miscellaneous,
            dac_writing: 0,
            dac_reading: 0,
            is_dac_reading: false,
            last_line: (0, false),
            placed_cursor: None,
            latches: [0; 4],
            spare: Vec::new(),
        }
    }

    /// Whether the planes pass for one run of bytes, as in mode 13h. Mode X turns that off.
    pub fn is_chained(&self) -> bool {
        self.sequencer.values[MEMORY_MODE] & 8 != 0
    }

    pub fn spare(&mut self, offset: u16) -> &mut Planes {
        if self.spare.is_empty() {
            self.spare = vec![[0; 4]; 1 << 16];
        }
        &mut self.spare[usize::from(offset)]
    }

    #[inline]
    pub fn spare_planes(&self, offset: usize) -> Planes {
        self.spare.get(offset % (1 << 16)).copied().unwrap_or_default()
    }

    /// What the processor gets from an address that holds `planes`.
    pub fn read(&mut self, planes: Planes) -> u8 {
        self.latches = planes;
        let registers = &self.graphics.values;
        if registers[ACCESS_MODE] & 8 == 0 {
            return planes[usize::from(registers[READ_MAP] & 3)];
        }

        // The other way of reading gives a bit for each pixel that has a certain colour.
        let mut differing = 0;
        for (plane, byte) in planes.into_iter().enumerate() {
            let wanted = spread(registers[COLOR_COMPARE], plane);
            differing |= (byte ^ wanted) & spread(registers[COLOR_CARE], plane);
        }
        !differing
    }

    /// What an address that held `old` holds after the processor has written `byte` to it.
    #[inline]
    pub fn write(&self, old: Planes, byte: u8) -> Planes {
        // All four planes are worked on at once, as the bytes of one number.
        let registers = &self.graphics.values;
        let in_all = |byte: u8| u32::from_le_bytes([byte; 4]);
        let rotated = in_all(byte.rotate_right(u32::from(registers[ROTATE_AND_FUNCTION] & 7)));
        let latches = u32::from_le_bytes(self.latches);
        let color = spread_to_planes(registers[SET_RESET]);

        let (value, mask) = match registers[ACCESS_MODE] & 3 {
            0 => (blend(color, rotated, spread_to_planes(registers[ENABLE_SET_RESET])), u32::MAX),
            1 => (latches, 0),
            2 => (spread_to_planes(byte), u32::MAX),
            _ => (color, rotated),
        };
        let value = match registers[ROTATE_AND_FUNCTION] >> 3 & 3 {
            0 => value,
            1 => value & latches,
            2 => value | latches,
            _ => value ^ latches,
        };

        let value = blend(value, latches, mask & in_all(registers[BIT_MASK]));
        blend(value, u32::from_le_bytes(old), spread_to_planes(self.sequencer.values[MAP_MASK]))
            .to_le_bytes()
    }

    /// Whether a picture of 256 colours is other than its 64,000 bytes in their order.
    pub fn rearranges_256_colors(&self) -> bool {
        !self.is_chained() || self.crt.address(START_ADDRESS) != 0
    }

    /// The size of that picture, which programs choose through the CRT controller.
    pub fn size_in_256_colors(&self) -> (i32, i32) {
        let lines = self.crt_bit(OVERFLOW, 1) * 256 + usize::from(self.crt.values[LAST_LINE]) + 1;
        let columns = i32::from(self.crt.values[LAST_COLUMN]) + 1;
        (columns * 4, (lines / self.lines_a_row()).max(1) as i32)
    }

    /// The number of the first pixel in a row. Below a split, the picture starts again at 0.
    pub fn start_of_row(&self, y: usize) -> usize {
        let pitch = 8 * usize::from(self.crt.values[PITCH]);
        let split_line = self.crt_bit(LAST_SCAN_LINE, 6) * 512
            + self.crt_bit(OVERFLOW, 4) * 256
            + usize::from(self.crt.values[SPLIT_LINE]);

        match y.checked_sub(split_line / self.lines_a_row() + 1) {
            Some(y) => y * pitch,
            None => {
                let panning = usize::from(self.attributes.values[PANNING] >> 1 & 3);
                4 * self.crt.address(START_ADDRESS) + y * pitch + panning
            }
        }
    }

    /// Fills `row` from pixel `first` on. In Mode X, neighbouring pixels lie in neighbouring planes.
    pub fn read_in_256_colors(&self, first: usize, row: &mut [u8], chained: &[u8]) {
        if self.is_chained() {
            for (number, pixel) in (first..).zip(row) {
                let shown = chained.get(number % (1 << 16)).copied();
                *pixel = shown.unwrap_or_else(|| self.spare_planes(number)[0]);
            }
        } else {
            let addresses = first / 4..(first + row.len()).div_ceil(4);
            let planes: Vec<_> = addresses.map(|address| self.spare_planes(address)).collect();
            row.copy_from_slice(&planes.as_flattened()[first % 4..][..row.len()]);
        }
    }

    fn lines_a_row(&self) -> usize {
        usize::from((self.crt.values[LAST_SCAN_LINE] & 31) + 1) << self.crt_bit(LAST_SCAN_LINE, 7)
    }

    fn crt_bit(&self, register: usize, bit: u8) -> usize {
        usize::from(self.crt.values[register] >> bit & 1)
    }
}

/// One of the low four bits, made a whole byte.
fn spread(bits: u8, plane: usize) -> u8 {
    if bits >> plane & 1 == 1 { 255 } else { 0 }
}

/// The same for all four.
#[inline]
fn spread_to_planes(bits: u8) -> u32 {
    ((u32::from(bits & 15) * 0x0020_4081) & 0x0101_0101) * 255
}

/// The bits of `chosen` where the mask has them, and else those of `other`.
#[inline]
fn blend(chosen: u32, other: u32, mask: u32) -> u32 {
    chosen & mask | other & !mask
}
