//! What a VGA's BIOS puts into the registers for each mode. An EGA is given the same.

use super::Mode;

pub struct Preset {
    pub miscellaneous: u8,
    pub sequencer: [u8; 5],
    /// The CRT controller's registers 0 to 5, which time a line.
    pub line: [u8; 6],
    /// Its registers 6 to 9, and then $10 to $17. The cursor's lie between.
    pub frame: [u8; 12],
    /// The graphics controller's registers 5 and 6.
    pub graphics: [u8; 2],
    /// The attribute controller's, from the one after the palette.
    pub attributes: [u8; 4],
}

const TEXT_80: Preset = Preset {
    miscellaneous: 0x67,
    sequencer: [3, 0x00, 0x03, 0, 0x02],
    line: [0x5F, 0x4F, 0x50, 0x82, 0x55, 0x81],
    frame: frame_of_400_lines(0x4F, 0x28, 0x1F, 0xA3),
    graphics: [0x10, 0x0E],
    attributes: [0x0C, 0, 0x0F, 0x08],
};
const TEXT_40: Preset = Preset {
    sequencer: [3, 0x08, 0x03, 0, 0x02],
    line: [0x2D, 0x27, 0x28, 0x90, 0x2B, 0xA0],
    frame: frame_of_400_lines(0x4F, 0x14, 0x1F, 0xA3),
    ..TEXT_80
};
const PLANES_640: Preset = Preset {
    miscellaneous: 0x63,
    sequencer: [3, 0x01, 0x0F, 0, 0x06],
    line: [0x5F, 0x4F, 0x50, 0x82, 0x54, 0x80],
    frame: frame_of_400_lines(0xC0, 0x28, 0x00, 0xE3),
    graphics: [0x00, 0x05],
    attributes: [0x01, 0, 0x0F, 0],
};
const PLANES_320: Preset = Preset {
    sequencer: [3, 0x09, 0x0F, 0, 0x06],
    line: [0x2D, 0x27, 0x28, 0x90, 0x2B, 0x80],
    frame: frame_of_400_lines(0xC0, 0x14, 0x00, 0xE3),
    ..PLANES_640
};

const fn frame_of_400_lines(last_scan_line: u8, pitch: u8, underline: u8, mode: u8) -> [u8; 12] {
    [0xBF, 0x1F, 0, last_scan_line, 0x9C, 0x8E, 0x8F, pitch, underline, 0x96, 0xB9, mode]
}

impl Preset {
    pub fn for_text(columns: i32) -> Self {
        if columns == 40 { TEXT_40 } else { TEXT_80 }
    }

    pub fn for_graphics(mode: Mode) -> Self {
        match mode {
            Mode::CgaC0 | Mode::CgaC1 | Mode::CgaC2 | Mode::CgaC3 => Self {
                sequencer: [3, 0x09, 0x03, 0, 0x02],
                frame: frame_of_400_lines(0xC1, 0x14, 0x00, 0xA2),
                graphics: [0x30, 0x0F],
                attributes: [0x01, 0, 0x03, 0],
                ..PLANES_320
            },
            Mode::CgaHi => Self {
                sequencer: [3, 0x01, 0x01, 0, 0x06],
                frame: frame_of_400_lines(0xC1, 0x28, 0x00, 0xC2),
                graphics: [0x00, 0x0D],
                attributes: [0x01, 0, 0x01, 0],
                ..PLANES_640
            },
            Mode::Ega320 => PLANES_320,
            Mode::EgaLo | Mode::VgaLo => PLANES_640,
            Mode::EgaHi | Mode::VgaMed => Self {
                miscellaneous: 0xA3,
                frame: [0xBF, 0x1F, 0, 0x40, 0x83, 0x85, 0x5D, 0x28, 0x0F, 0x63, 0xBA, 0xE3],
                ..PLANES_640
            },
            Mode::VgaHi => Self {
                miscellaneous: 0xE3,
                frame: [0x0B, 0x3E, 0, 0x40, 0xEA, 0x8C, 0xDF, 0x28, 0x00, 0xE7, 0x04, 0xE3],
                ..PLANES_640
            },
            Mode::Vga256 => Self {
                sequencer: [3, 0x01, 0x0F, 0, 0x0E],
                frame: frame_of_400_lines(0x41, 0x28, 0x40, 0xA3),
                graphics: [0x40, 0x05],
                attributes: [0x41, 0, 0x0F, 0],
                ..PLANES_640
            },
        }
    }
}
