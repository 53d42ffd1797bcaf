//! The Graph unit's fonts, and the reader of Borland's CHR format for stroked ones.

use super::{GraphError, Point};
use crate::charset::CodePage;
use crate::video::Letter;
use std::borrow::Cow;
use std::sync::Arc;

/// The letters and signs that code page 437 lacks, or has past Borland's measured ones. Each of our stroked
/// fonts has a second file with these, from the code of a space on.
const MORE_LETTERS: &str = include_str!("../fonts/strokes-more.txt");

/// A font for [`Graph::set_text_font`](super::Graph::set_text_font). All but the first are stroked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Font {
    /// The 8x8 bitmap font.
    Default,
    /// Bold, with serifs.
    Triplex,
    /// Plain, and only nine pixels high at size 4.
    Small,
    /// Double strokes, with no serifs.
    SansSerif,
    /// Blackletter.
    Gothic,
    /// Handwriting.
    Script,
    /// Single strokes, with no serifs.
    Simple,
    /// Bold italics.
    TriplexScript,
    /// Light, with serifs.
    Complex,
    /// Large and plain.
    Euro,
    /// Large and heavy.
    Bold,
    /// One that [`Font::from_chr`] has read.
    Loaded(StrokedFont),
}

impl Font {
    /// The largest CHR file. Borland's unit loaded a font into one 64 KiB segment.
    pub const MAX_CHR_BYTES: usize = 1 << 16;

    /// Reads the content of a `.CHR` file. It is invalid if a character has over 1,000 points.
    pub fn from_chr(file: &[u8]) -> Result<Self, GraphError> {
        if file.len() > Self::MAX_CHR_BYTES {
            return Err(GraphError::NO_FONT_MEM);
        }
        let is_whole = |font: &StrokedFont| font.codes().all(|code| font.glyph(code).is_some());
        let font = StrokedFont::new(Cow::Owned(file.into())).filter(is_whole);
        font.map(Self::Loaded).ok_or(GraphError::INVALID_FONT)
    }

    pub(super) fn strokes(&self) -> Option<Strokes> {
        macro_rules! files {
            ($name:literal) => {
                [
                    include_bytes!(concat!("../fonts/strokes-", $name, ".chr")),
                    include_bytes!(concat!("../fonts/strokes-", $name, "-more.chr")),
                ]
            };
        }

        let files: [&[u8]; 2] = match self {
            Self::Default => return None,
            Self::Triplex => files!("triplex"),
            Self::Small => files!("small"),
            Self::SansSerif => files!("sans"),
            Self::Gothic => files!("gothic"),
            Self::Script => files!("script"),
            Self::Simple => files!("simple"),
            Self::TriplexScript => files!("triplex-script"),
            Self::Complex => files!("complex"),
            Self::Euro => files!("euro"),
            Self::Bold => files!("bold"),
            Self::Loaded(font) => return Some(Strokes { font: font.clone(), more: None }),
        };
        let [font, more] = files.map(|file| StrokedFont::new(Cow::Borrowed(file)));
        Some(Strokes { font: font?, more })
    }
}

/// A stroked font that is ready to draw with.
pub(super) struct Strokes {
    font: StrokedFont,
    /// Ours have every code page's letters. A user's font has whatever it has at each code.
    more: Option<StrokedFont>,
}

impl Strokes {
    pub fn height(&self) -> i32 {
        self.font.top - self.font.bottom
    }

    pub fn glyph(&self, letter: Letter) -> Option<Glyph> {
        let Some(more) = &self.more else { return self.font.glyph(letter.code) };
        let c = letter.code_page.to_char(letter.code);
        CodePage::Dos437.code_of(c).and_then(|code| self.font.glyph(code)).or_else(|| {
            let index = MORE_LETTERS.chars().position(|known| known == c)?;
            more.glyph(b' ' + index as u8)
        })
    }
}

/// The content of a CHR file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StrokedFont {
    /// Shared, so that choosing or using a font never copies it.
    file: Arc<Cow<'static, [u8]>>,
    header_length: usize,
    first_code: usize,
    count: usize,
    strokes_start: usize,
    /// The heights of a capital's top and of a descender's bottom, upwards from the baseline.
    top: i32,
    bottom: i32,
}

/// One character. Its points count from the start of its baseline, with y upwards.
#[derive(Default)]
pub(super) struct Glyph {
    pub width: i32,
    pub lines: Vec<[Point; 2]>,
    /// Where its last stroke leaves the pen, and so where the next character starts.
    pub pen: Point,
}

fn word_at(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?).into())
}

impl StrokedFont {
    const MEASUREMENTS: usize = 16;
    /// Several times what an ornate letter needs. With more, one text could take many seconds.
    const MAX_POINTS: usize = 1000;

    /// A file starts with `PK`, a description up to Ctrl-Z, and the length of its header.
    fn new(file: Cow<'static, [u8]>) -> Option<Self> {
        let description = file.strip_prefix(b"PK")?.iter().position(|&byte| byte == 0x1A)?;
        let header_length = word_at(&file, description + 3)?;
        let measurements: [u8; Self::MEASUREMENTS] = *file.get(header_length..)?.first_chunk()?;
        if measurements[0] != b'+' {
            return None;
        }

        Some(Self {
            file: Arc::new(file),
            header_length,
            count: word_at(&measurements, 1)?,
            first_code: measurements[4].into(),
            strokes_start: word_at(&measurements, 5)?,
            top: (measurements[8] as i8).into(),
            bottom: (measurements[10] as i8).into(),
        })
    }

    /// The measurements, each character's offset, each character's width, and then the strokes.
    fn body(&self) -> &[u8] {
        &self.file[self.header_length..]
    }

    fn codes(&self) -> impl Iterator<Item = u8> {
        (self.first_code..(self.first_code + self.count).min(256)).map(|code| code as u8)
    }

    /// `None` if the font lacks the character, or if that does not end in time.
    fn glyph(&self, code: u8) -> Option<Glyph> {
        let index = usize::from(code).checked_sub(self.first_code).filter(|&i| i < self.count)?;
        let width = *self.body().get(Self::MEASUREMENTS + 2 * self.count + index)?;
        let start = self.strokes_start + word_at(self.body(), Self::MEASUREMENTS + 2 * index)?;
        let mut glyph = Glyph { width: width.into(), ..Glyph::default() };

        // A point is two numbers of seven bits. The two bits above them say what to do with it.
        let number = |byte: u8| i32::from((byte << 1) as i8 >> 1);
        for &[x, y] in self.body().get(start..)?.as_chunks().0.iter().take(Self::MAX_POINTS + 1) {
            let point = (number(x), number(y));
            match (x >> 7, y >> 7) {
                (0, 0) => return Some(glyph),
                (0, _) => continue,
                (_, 0) => {}
                _ => glyph.lines.push([glyph.pen, point]),
            }
            glyph.pen = point;
        }
        None
    }
}
