//! Colour numbers, and the RGB values that they show as.

use super::{Adapter, Mode};
use std::sync::LazyLock;

/// A colour number. The names are those of the default 16-colour palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Color(pub u16);

impl Color {
    /// `Black`
    pub const BLACK: Self = Self(0);
    /// `Blue`
    pub const BLUE: Self = Self(1);
    /// `Green`
    pub const GREEN: Self = Self(2);
    /// `Cyan`
    pub const CYAN: Self = Self(3);
    /// `Red`
    pub const RED: Self = Self(4);
    /// `Magenta`
    pub const MAGENTA: Self = Self(5);
    /// `Brown`
    pub const BROWN: Self = Self(6);
    /// `LightGray`
    pub const LIGHT_GRAY: Self = Self(7);
    /// `DarkGray`
    pub const DARK_GRAY: Self = Self(8);
    /// `LightBlue`
    pub const LIGHT_BLUE: Self = Self(9);
    /// `LightGreen`
    pub const LIGHT_GREEN: Self = Self(10);
    /// `LightCyan`
    pub const LIGHT_CYAN: Self = Self(11);
    /// `LightRed`
    pub const LIGHT_RED: Self = Self(12);
    /// `LightMagenta`
    pub const LIGHT_MAGENTA: Self = Self(13);
    /// `Yellow`
    pub const YELLOW: Self = Self(14);
    /// `White`
    pub const WHITE: Self = Self(15);

    /// Pascal's `color + Blink`, for [`Crt::text_color`](crate::Crt::text_color).
    pub const fn blinking(self) -> Self {
        Self(self.0 | 128)
    }
}

pub type Rgb = [u8; 3];

/// Parsed once: a text screen asks for it with every frame.
static EGA_VGA: LazyLock<Vec<Rgb>> =
    LazyLock::new(|| parse_gpl(include_str!("../../../bgi_palettes/ega-vga.gpl")));
/// What the BIOS loads into the palette registers: the 16 colours of a CGA monitor.
const STANDARD_REGISTERS: [u8; 16] = [0, 1, 2, 3, 4, 5, 20, 7, 56, 57, 58, 59, 60, 61, 62, 63];

/// The two stages of an EGA or VGA: a pixel picks a register, whose value picks a colour.
/// A CGA is the same with fixed registers.
#[derive(Clone, PartialEq)]
pub struct Palette {
    mode: Mode,
    pub registers: Vec<u8>,
    /// A VGA's, which a register's value passes through on its way to a colour.
    pub mask: u8,
    colors: Vec<Rgb>,
}

/// The colours of a GIMP palette: every line that starts with three numbers.
fn parse_gpl(file: &str) -> Vec<Rgb> {
    let color = |line: &str| {
        let mut levels = line.split_whitespace().map(|level| level.parse().ok());
        Some([levels.next()??, levels.next()??, levels.next()??])
    };
    file.lines().filter_map(color).collect()
}

/// From the DAC's six bits to eight.
fn widened(level: u8) -> u8 {
    level << 2 | (level & 63) >> 4
}

/// With 200 lines an EGA drives its monitor as a CGA does: three bits are the colour, and the bit
/// for 16 makes it bright.
fn color_on_200_lines(value: usize) -> Rgb {
    let standard = value & 7 | (value & 16) >> 1;
    EGA_VGA[usize::from(STANDARD_REGISTERS[standard])]
}

/// What the BIOS loads for mode 13h: the usual 16, 16 greys, and nine wheels of 24 hues.
fn default_256_colors() -> Vec<Rgb> {
    const GREYS: [u8; 16] = [0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63];
    /// The five levels of each wheel.
    const WHEELS: [[u8; 5]; 9] = [
        [0, 16, 31, 47, 63],
        [31, 39, 47, 55, 63],
        [45, 49, 54, 58, 63],
        [0, 7, 14, 21, 28],
        [14, 17, 21, 24, 28],
        [20, 22, 24, 26, 28],
        [0, 4, 8, 12, 16],
        [8, 10, 12, 14, 16],
        [11, 12, 13, 15, 16],
    ];
    /// Red's way round a wheel that starts at blue. Green and blue each lag a third of a turn more.
    const STEPS: [usize; 24] =
        [0, 1, 2, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0];

    let mut colors = STANDARD_REGISTERS.map(|value| EGA_VGA[usize::from(value)]).to_vec();
    colors.extend(GREYS.map(|level| [widened(level); 3]));
    for levels in WHEELS {
        for hue in 0..24 {
            colors.push([0, 16, 8].map(|lead| widened(levels[STEPS[(hue + lead) % 24]])));
        }
    }
    colors
}

impl Palette {
    pub fn new(mode: Mode) -> Self {
        let mut colors = match mode {
            Mode::CgaC0 => parse_gpl(include_str!("../../../bgi_palettes/cga-c0.gpl")),
            Mode::CgaC1 => parse_gpl(include_str!("../../../bgi_palettes/cga-c1.gpl")),
            Mode::CgaC2 => parse_gpl(include_str!("../../../bgi_palettes/cga-c2.gpl")),
            Mode::CgaC3 => parse_gpl(include_str!("../../../bgi_palettes/cga-c3.gpl")),
            Mode::CgaHi => parse_gpl(include_str!("../../../bgi_palettes/cga-mono.gpl")),
            Mode::Vga256 => default_256_colors(),
            _ if mode.size().1 == 200 => (0..64).map(color_on_200_lines).collect(),
            _ => EGA_VGA.clone(),
        };
        colors.resize(256, [0; 3]);

        let registers = match mode.adapter() {
            Adapter::Cga => (0..=mode.max_color()).collect(),
            _ if mode == Mode::Vga256 => (0..=u8::MAX).collect(),
            // Brown's usual value is light red here.
            _ if mode.size().1 == 200 => {
                STANDARD_REGISTERS.map(|value| if value == 20 { 6 } else { value }).to_vec()
            }
            _ => STANDARD_REGISTERS.to_vec(),
        };
        Self { mode, registers, mask: u8::MAX, colors }
    }

    /// The colour shown for each pixel value.
    pub fn shown(&self) -> Vec<Rgb> {
        self.registers.iter().map(|&value| self.colors[usize::from(value & self.mask)]).collect()
    }

    pub fn set_background(&mut self, color: Color) {
        let number = usize::from(color.0 & 15);
        if self.mode.adapter() == Adapter::Cga {
            // A CGA has one colour register, which at 640x200 colours the foreground.
            let entry = usize::from(self.mode == Mode::CgaHi);
            self.colors[entry] = EGA_VGA[usize::from(STANDARD_REGISTERS[number])];
        } else {
            self.registers[0] = if number == 0 { 0 } else { self.registers[number] };
        }
    }

    /// The byte of a CGA's colour port. Says whether this mode has one.
    pub fn set_cga_colors(&mut self, byte: u8) -> bool {
        if self.mode.adapter() != Adapter::Cga {
            return false;
        }
        if self.mode != Mode::CgaHi {
            let modes = [Mode::CgaC2, Mode::CgaC0, Mode::CgaC3, Mode::CgaC1];
            self.colors = Self::new(modes[usize::from(byte >> 4 & 3)]).colors;
        }
        self.set_background(Color(byte.into()));
        true
    }

    pub fn set_register(&mut self, entry: Color, value: u8) {
        match (self.mode.adapter(), entry.0) {
            (Adapter::Cga, 0) => self.set_background(Color(value.into())),
            (Adapter::Cga, _) | (_, 16..) => {}
            (_, entry) => self.registers[usize::from(entry)] = value & 63,
        }
    }

    pub fn set_dac(&mut self, value: u8, levels: [u8; 3]) {
        let color = self.colors.get_mut(usize::from(value));
        if let (Adapter::Vga, Some(color)) = (self.mode.adapter(), color) {
            *color = levels.map(widened);
        }
    }

    /// One of the DAC's levels, counted through the red, green and blue of all its colours.
    pub fn level(&self, place: usize) -> u8 {
        self.colors[place / 3][place % 3] >> 2
    }

    pub fn set_level(&mut self, place: usize, level: u8) {
        self.colors[place / 3][place % 3] = widened(level);
    }
}
