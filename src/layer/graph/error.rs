//! The Graph unit's error codes.

use std::fmt;

/// A value of Pascal's `GraphResult`. It displays as `GraphErrorMsg` has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GraphError(pub i16);

impl GraphError {
    /// `grOk`
    pub const OK: Self = Self(0);
    /// `grNoInitGraph`
    pub const NO_INIT_GRAPH: Self = Self(-1);
    /// `grFileNotFound`: there is no such driver.
    pub const FILE_NOT_FOUND: Self = Self(-3);
    /// `grInvalidDriver`
    pub const INVALID_DRIVER: Self = Self(-4);
    /// `grFontNotFound`
    pub const FONT_NOT_FOUND: Self = Self(-8);
    /// `grNoFontMem`: the font is too large.
    pub const NO_FONT_MEM: Self = Self(-9);
    /// `grInvalidMode`
    pub const INVALID_MODE: Self = Self(-10);
    /// `grError`: a call had a bad argument.
    pub const ERROR: Self = Self(-11);
    /// `grInvalidFont`: the font is damaged.
    pub const INVALID_FONT: Self = Self(-13);
    /// `grInvalidFontNum`
    pub const INVALID_FONT_NUM: Self = Self(-14);
}

impl fmt::Display for GraphError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.0 {
            0 => "No error",
            -1 => "(BGI) graphics not installed",
            -2 => "Graphics hardware not detected",
            -3 => "Device driver file not found",
            -4 => "Invalid device driver file",
            -5 => "Not enough memory to load driver",
            -6 => "Out of memory in scan fill",
            -7 => "Out of memory in flood fill",
            -8 => "Font file not found",
            -9 => "Not enough memory to load font",
            -10 => "Invalid graphics mode for selected driver",
            -11 => "Graphics error",
            -12 => "Graphics I/O error",
            -13 => "Invalid font file",
            -14 => "Invalid font number",
            code => return write!(f, "Graphics error ({code})"),
        })
    }
}

impl std::error::Error for GraphError {}
