//! The Graph unit's named constants, in the order of Borland's numbers.

/// A fill pattern. Its gaps are painted in colour 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FillStyle {
    /// All colour 0.
    Empty,
    /// All the fill colour.
    Solid,
    /// Thick horizontal lines.
    Line,
    /// Thin `///`.
    LtSlash,
    /// Thick `///`.
    Slash,
    /// Thick backslashes.
    BkSlash,
    /// Broken backslashes.
    LtBkSlash,
    /// An upright grid.
    Hatch,
    /// A diagonal grid.
    XHatch,
    /// A chequer of dashes.
    Interleave,
    /// Sparse dots.
    WideDot,
    /// Dense dots.
    CloseDot,
    /// The last pattern given to `set_fill_pattern`.
    User,
}

/// The dashes of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineStyle {
    /// No gaps.
    Solid,
    /// Two pixels on, two off.
    Dotted,
    /// Long and short dashes in turn.
    Center,
    /// Five pixels on, three off.
    Dashed,
    /// The 16 bits given beside the style.
    UserBit,
}

/// The width of lines and curves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Thickness {
    /// One pixel.
    Norm,
    /// Three pixels.
    Thick,
}

/// How a line meets the pixels under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WriteMode {
    /// Replaces them.
    Copy,
    /// Flips their bits, so that drawing twice erases.
    Xor,
}

/// How an image meets the pixels under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PutMode {
    /// Replaces them.
    Copy,
    /// Flips their bits, so that putting twice erases.
    Xor,
    /// Sets bits.
    Or,
    /// Clears bits.
    And,
    /// Replaces them with the image's inverse.
    Not,
}

/// Whether drawing stops at the viewport's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clip {
    /// It stops at the screen's edge.
    Off,
    /// It does.
    On,
}

/// Whether a 3D bar has a top face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Top {
    /// None, so that another bar can stand on it.
    Off,
    /// It has.
    On,
}

/// Which way text runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Left to right.
    Horiz,
    /// Bottom to top.
    Vert,
}

/// Which part of a text is at the given x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HorizJustify {
    /// Its left edge.
    Left,
    /// Its middle.
    Center,
    /// Its right edge.
    Right,
}

/// Which part of a text is at the given y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VertJustify {
    /// Its bottom edge.
    Bottom,
    /// Its middle.
    Center,
    /// Its top edge.
    Top,
}
