//! The graphics modes: the ten of Borland's drivers, and two that only the BIOS had.

use super::Rect;
use std::fmt;

/// A graphics card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Adapter {
    /// The Color Graphics Adapter.
    Cga,
    /// The Enhanced Graphics Adapter.
    Ega,
    /// The Video Graphics Array.
    Vga,
}

/// A driver and one of its modes, as `InitGraph` took them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// 320x200: light green, light red, yellow.
    CgaC0,
    /// 320x200: light cyan, light magenta, white.
    CgaC1,
    /// 320x200: green, red, brown.
    CgaC2,
    /// 320x200: cyan, magenta, light grey.
    CgaC3,
    /// 640x200 in 2 colours.
    CgaHi,
    /// 640x200 in 16 colours.
    EgaLo,
    /// 640x350 in 16 colours.
    EgaHi,
    /// 640x200 in 16 colours.
    VgaLo,
    /// 640x350 in 16 colours.
    VgaMed,
    /// 640x480 in 16 colours.
    #[default]
    VgaHi,
    /// 320x200 in 16 colours, which is the BIOS's mode 0Dh.
    Ega320,
    /// 320x200 in 256 colours, which is mode 13h. Of Graph's calls only those for single pixels
    /// reach past colour 15.
    Vga256,
}

impl Mode {
    /// The card that has this mode.
    pub fn adapter(self) -> Adapter {
        match self {
            Self::CgaC0 | Self::CgaC1 | Self::CgaC2 | Self::CgaC3 | Self::CgaHi => Adapter::Cga,
            Self::EgaLo | Self::EgaHi | Self::Ega320 => Adapter::Ega,
            Self::VgaLo | Self::VgaMed | Self::VgaHi | Self::Vga256 => Adapter::Vga,
        }
    }

    /// The width and the height in pixels.
    pub fn size(self) -> (i32, i32) {
        match self {
            Self::CgaC0 | Self::CgaC1 | Self::CgaC2 | Self::CgaC3 => (320, 200),
            Self::Ega320 | Self::Vga256 => (320, 200),
            Self::CgaHi | Self::EgaLo | Self::VgaLo => (640, 200),
            Self::EgaHi | Self::VgaMed => (640, 350),
            Self::VgaHi => (640, 480),
        }
    }

    /// How many colours it shows at once.
    pub fn colors(self) -> u16 {
        u16::from(self.max_color()) + 1
    }

    pub(crate) fn bounds(self) -> Rect {
        let (width, height) = self.size();
        Rect::sized((0, 0), width, height)
    }

    /// The highest colour index, which is also the mask of a pixel's bits.
    pub(crate) fn max_color(self) -> u8 {
        match (self, self.adapter()) {
            (Self::CgaHi, _) => 1,
            (Self::Vga256, _) => 255,
            (_, Adapter::Cga) => 3,
            _ => 15,
        }
    }

    /// How many screens start in the video memory. Only a part of VgaHi's second fitted.
    pub(crate) fn pages(self) -> usize {
        match self {
            Self::EgaLo | Self::VgaLo => 4,
            Self::EgaHi | Self::VgaMed | Self::VgaHi => 2,
            Self::Ega320 => 8,
            _ => 1,
        }
    }

    /// How far apart its pages are in video memory.
    pub(crate) fn page_bytes(self) -> usize {
        if self == Self::VgaHi { 640 * 480 / 8 } else { (1 << 16) / self.pages() }
    }

    /// The driver's idea of a pixel's width, where its height is 10,000.
    pub(crate) fn aspect(self) -> i32 {
        match self {
            Self::CgaC0 | Self::CgaC1 | Self::CgaC2 | Self::CgaC3 => 8333,
            Self::Ega320 | Self::Vga256 => 8333,
            Self::CgaHi => 4167,
            Self::EgaLo | Self::VgaLo => 4500,
            Self::EgaHi | Self::VgaMed => 7750,
            Self::VgaHi => 10_000,
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (width, height) = self.size();
        write!(f, "{} {width}x{height}", format!("{:?}", self.adapter()).to_uppercase())
    }
}
