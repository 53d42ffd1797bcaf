//! The arguments of a scene's calls: numbers, Borland's named constants, strings and arrays.

use crate::lexer::{Kind, Lexer, Mistake, Token};
use crate::messages::excerpt;
use retrobgi::{
    Clip, Color, Direction, FillStyle, HorizJustify, LineStyle, Mode, PutMode, Thickness, Top,
    VertJustify, WriteMode,
};
use std::ops::RangeInclusive;
use unicode_normalization::UnicodeNormalization;

pub const MAX_IMAGES: usize = 256;

/// Runs of constants, each numbered from 0. `_` is a number with no name.
const CONSTANTS: [&str; 16] = [
    "Black Blue Green Cyan Red Magenta Brown LightGray DarkGray LightBlue LightGreen LightCyan LightRed LightMagenta Yellow White",
    "EmptyFill SolidFill LineFill LtSlashFill SlashFill BkSlashFill LtBkSlashFill HatchFill XHatchFill InterleaveFill WideDotFill CloseDotFill UserFill",
    "SolidLn DottedLn CenterLn DashedLn UserBitLn",
    "_ NormWidth _ ThickWidth",
    "CopyPut XorPut OrPut AndPut NotPut",
    "DefaultFont TriplexFont SmallFont SansSerifFont GothicFont",
    "HorizDir VertDir",
    "LeftText CenterText RightText",
    "BottomText _ TopText",
    "False True",
    "ClipOff ClipOn",
    "TopOff TopOn",
    "Detect CGA _ EGA _ _ _ _ _ VGA",
    "CGAC0 CGAC1 CGAC2 CGAC3 CGAHi",
    "EGALo EGAHi",
    "VGALo VGAMed VGAHi",
];

/// The constants that are in no run. Those for `SetPalette` are the registers' default values.
const OTHER_CONSTANTS: [(&str, i64); 18] = [
    ("NormalPut", 0),
    ("MaxColors", 15),
    ("EGABlack", 0),
    ("EGABlue", 1),
    ("EGAGreen", 2),
    ("EGACyan", 3),
    ("EGARed", 4),
    ("EGAMagenta", 5),
    ("EGABrown", 20),
    ("EGALightGray", 7),
    ("EGADarkGray", 56),
    ("EGALightBlue", 57),
    ("EGALightGreen", 58),
    ("EGALightCyan", 59),
    ("EGALightRed", 60),
    ("EGALightMagenta", 61),
    ("EGAYellow", 62),
    ("EGAWhite", 63),
];

/// The mistake of using a name that is none of `known`, with the nearest that is.
pub fn unknown<'a>(token: &Token, what: &str, known: impl Iterator<Item = &'a str>) -> Mistake {
    let name = token.spelling.chars().take(40).collect::<String>().to_lowercase();
    let nearest =
        known.map(|known| (strsim::osa_distance(&name, &known.to_lowercase()), known)).min();
    let advice = match nearest {
        Some((distance, known)) if distance <= known.len() / 2 => format!("did you mean {known}?"),
        _ => "a scene is a list of Graph calls, with no variables or statements".into(),
    };
    token.mistake(format!("unknown {what} {}: {advice}", excerpt(token.spelling)))
}

pub struct Arguments<'a> {
    pub lexer: Lexer<'a>,
    constants: Vec<(&'static str, i64)>,
    /// The names that GetImage has given so far.
    images: Vec<&'a str>,
    in_brackets: bool,
}

impl<'a> Arguments<'a> {
    pub fn new(text: &'a str) -> Self {
        let runs = CONSTANTS
            .iter()
            .flat_map(|run| run.split(' ').zip(0..))
            .filter(|&(name, _)| name != "_");
        Self {
            lexer: Lexer::new(text, 0),
            constants: runs.chain(OTHER_CONSTANTS).collect(),
            images: Vec::new(),
            in_brackets: false,
        }
    }

    /// Moves on to a call's next argument.
    pub fn next(&mut self) -> Result<&mut Self, Mistake> {
        if !std::mem::replace(&mut self.in_brackets, true) {
            self.lexer.expect('(')?;
        } else if !self.lexer.accept(',')? {
            return Err(self.lexer.token()?.is_not("',' and another argument"));
        }
        Ok(self)
    }

    /// The last call needs no semicolon.
    pub fn end_call(&mut self) -> Result<(), Mistake> {
        if std::mem::take(&mut self.in_brackets) || self.lexer.accept('(')? {
            self.lexer.expect(')')?;
        }
        let token = self.lexer.token()?;
        if matches!(token.kind, Kind::Symbol(';') | Kind::End) {
            Ok(())
        } else {
            Err(token.is_not("';'"))
        }
    }

    /// A number or a constant that `convert` accepts.
    fn value<T>(
        &mut self,
        expected: &str,
        convert: impl FnOnce(i64) -> Option<T>,
    ) -> Result<T, Mistake> {
        let negative = !self.lexer.accept('+')? && self.lexer.accept('-')?;
        let token = self.lexer.token()?;
        let value = match token.kind {
            Kind::Number(value) => value,
            Kind::Name => {
                let found = self
                    .constants
                    .iter()
                    .find(|(name, _)| name.eq_ignore_ascii_case(token.spelling));
                found
                    .ok_or_else(|| {
                        unknown(&token, "constant", self.constants.iter().map(|&(name, _)| name))
                    })?
                    .1
            }
            _ => return Err(token.is_not(expected)),
        };
        let value = if negative { -value } else { value };
        convert(value).ok_or_else(|| token.mistake(format!("expected {expected}, found {value}")))
    }

    fn within(&mut self, expected: &str, range: RangeInclusive<i32>) -> Result<i32, Mistake> {
        self.value(expected, |value| value.try_into().ok().filter(|value| range.contains(value)))
    }

    /// One of `options`, which are in the order of their numbers.
    fn choice<T: Copy>(&mut self, expected: &str, options: &[T]) -> Result<T, Mistake> {
        self.value(expected, |value| options.get(usize::try_from(value).ok()?).copied())
    }

    pub fn int(&mut self) -> Result<i32, Mistake> {
        self.within("a number from -32768 to 32767", -32768..=32767)
    }

    pub fn angle(&mut self) -> Result<i32, Mistake> {
        self.within("an angle from -32768 to 65535", -32768..=65535)
    }

    pub fn word(&mut self) -> Result<u16, Mistake> {
        self.value("a number from 0 to 65535", |value| value.try_into().ok())
    }

    pub fn size(&mut self) -> Result<i32, Mistake> {
        self.word().map(i32::from)
    }

    pub fn byte(&mut self) -> Result<u8, Mistake> {
        self.value("a number from 0 to 255", |value| value.try_into().ok())
    }

    pub fn color(&mut self) -> Result<Color, Mistake> {
        self.word().map(Color)
    }

    pub fn fill_style(&mut self) -> Result<FillStyle, Mistake> {
        use FillStyle::*;
        let styles = [
            Empty, Solid, Line, LtSlash, Slash, BkSlash, LtBkSlash, Hatch, XHatch, Interleave,
            WideDot, CloseDot, User,
        ];
        self.choice("a fill style from 0 to 12", &styles)
    }

    pub fn line_style(&mut self) -> Result<LineStyle, Mistake> {
        use LineStyle::*;
        self.choice("a line style from 0 to 4", &[Solid, Dotted, Center, Dashed, UserBit])
    }

    /// Listings pass 0 and 2 as well.
    pub fn thickness(&mut self) -> Result<Thickness, Mistake> {
        use Thickness::*;
        self.choice("NormWidth or ThickWidth", &[Norm, Norm, Norm, Thick])
    }

    pub fn write_mode(&mut self) -> Result<WriteMode, Mistake> {
        self.choice("CopyPut or XorPut", &[WriteMode::Copy, WriteMode::Xor])
    }

    pub fn put_mode(&mut self) -> Result<PutMode, Mistake> {
        use PutMode::*;
        self.choice("CopyPut, XorPut, OrPut, AndPut or NotPut", &[Copy, Xor, Or, And, Not])
    }

    pub fn clip(&mut self) -> Result<Clip, Mistake> {
        self.choice("ClipOn or ClipOff", &[Clip::Off, Clip::On])
    }

    pub fn top(&mut self) -> Result<Top, Mistake> {
        self.choice("TopOn or TopOff", &[Top::Off, Top::On])
    }

    pub fn horiz_justify(&mut self) -> Result<HorizJustify, Mistake> {
        use HorizJustify::*;
        self.choice("LeftText, CenterText or RightText", &[Left, Center, Right])
    }

    pub fn vert_justify(&mut self) -> Result<VertJustify, Mistake> {
        use VertJustify::*;
        self.choice("BottomText, CenterText or TopText", &[Bottom, Center, Top])
    }

    pub fn font_and_direction(&mut self) -> Result<Direction, Mistake> {
        self.choice("DefaultFont, as there are no stroked fonts", &[()])?;
        self.next()?.choice("HorizDir or VertDir", &[Direction::Horiz, Direction::Vert])
    }

    /// `None` for `Detect`. The drivers' folder, if it is given, is of no use.
    pub fn driver_and_mode(&mut self) -> Result<Option<Mode>, Mistake> {
        use Mode::*;
        let modes = self.value::<&[Mode]>("CGA, EGA, VGA or Detect", |driver| match driver {
            0 => Some(&[]),
            1 => Some(&[CgaC0, CgaC1, CgaC2, CgaC3, CgaHi]),
            3 => Some(&[EgaLo, EgaHi]),
            9 => Some(&[VgaLo, VgaMed, VgaHi]),
            _ => None,
        })?;
        let mode = match modes {
            [] => self.next()?.int().map(|_| None)?,
            _ => Some(self.next()?.choice("a mode of that driver", modes)?),
        };
        if self.lexer.accept(',')? {
            self.string()?;
        }
        Ok(mode)
    }

    /// The number of an image that exists.
    pub fn image(&mut self) -> Result<usize, Mistake> {
        let (token, number) = self.image_name()?;
        number.ok_or_else(|| token.is_not("an image that GetImage took earlier"))
    }

    /// The number of an image, which may be new.
    pub fn new_image(&mut self) -> Result<usize, Mistake> {
        match self.image_name()? {
            (_, Some(number)) => Ok(number),
            (token, _) if self.images.len() == MAX_IMAGES => {
                Err(token.mistake(format!("a scene names at most {MAX_IMAGES} images")))
            }
            (token, _) => {
                self.images.push(token.spelling);
                Ok(self.images.len() - 1)
            }
        }
    }

    fn image_name(&mut self) -> Result<(Token<'a>, Option<usize>), Mistake> {
        let token = self.lexer.token()?;
        if token.kind != Kind::Name {
            return Err(token.is_not("an image's name"));
        }
        self.lexer.accept('^')?;
        let number = self.images.iter().position(|name| name.eq_ignore_ascii_case(token.spelling));
        Ok((token, number))
    }

    pub fn string(&mut self) -> Result<String, Mistake> {
        let token = self.lexer.token()?;
        let Kind::Text(text) = &token.kind else {
            return Err(token.is_not("a string in single quotes"));
        };
        let text: String = text.nfc().take(256).collect();
        if text.chars().count() > 255 {
            Err(token.is_not("a string of at most 255 characters"))
        } else {
            Ok(text)
        }
    }

    pub fn pattern(&mut self) -> Result<[u8; 8], Mistake> {
        let (bracket, rows) = self.array(Self::byte)?;
        rows.try_into().map_err(|rows: Vec<u8>| {
            bracket.mistake(format!("a pattern has 8 bytes, not {}", rows.len()))
        })
    }

    /// Two of Pascal's arguments: a count, and an array with at least that many points.
    pub fn points(&mut self) -> Result<Vec<(i32, i32)>, Mistake> {
        let count = usize::from(self.word()?);
        let (bracket, numbers) = self.next()?.array(Self::int)?;
        if numbers.len() % 2 == 1 || numbers.len() < 2 * count {
            return Err(bracket.mistake(format!(
                "{count} points need {} numbers, not {}",
                2 * count,
                numbers.len()
            )));
        }
        Ok(numbers.chunks(2).take(count).map(|pair| (pair[0], pair[1])).collect())
    }

    fn array<T>(
        &mut self,
        item: fn(&mut Self) -> Result<T, Mistake>,
    ) -> Result<(Token<'a>, Vec<T>), Mistake> {
        let bracket = self.lexer.clone().token()?;
        self.lexer.expect('[')?;
        let mut items = Vec::new();
        while !self.lexer.accept(']')? {
            if !items.is_empty() {
                self.lexer.expect(',')?;
            }
            items.push(item(self)?);
        }
        Ok((bracket, items))
    }
}
