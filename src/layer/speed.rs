//! How fast emulated time passes.

/// A multiple of the original's pace.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed(pub(crate) f64);

impl Speed {
    /// No sleeping at all.
    pub const MAX: Self = Self(f64::INFINITY);

    /// `None` unless `factor` is a finite number of at least 0.001.
    pub fn new(factor: f64) -> Option<Self> {
        (factor.is_finite() && factor >= 0.001).then_some(Self(factor))
    }
}

impl std::fmt::Display for Speed {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if *self == Self::MAX { f.write_str("max") } else { write!(f, "{}x", self.0) }
    }
}
