//! The types that calls take and give back.

use super::signature::Description::{self, Names, Range};
use super::signature::{Kind, Numbers, Parameter, Reply, Value};
use crate::language::Sentence;
use retrobgi::charset::CodePage;
use retrobgi::{
    Clip, Color, FillStyle, HorizJustify, Image, LineStyle, PutMode, Stop, Thickness, Top,
    VertJustify, charset,
};
use std::rc::Rc;

const NUMBER: Description = Range(Sentence::NumberInRange);

/// Declares a number of some kind. It is held as an `i32`, which is what the library takes.
macro_rules! number {
    ($(#[$doc:meta])* $Type:ident, $kind:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq)]
        pub struct $Type(pub i32);

        impl Parameter for $Type {
            const KIND: Kind = $kind;

            fn from_value(value: &Value) -> Option<Self> {
                value.number().map(Self)
            }
        }

        impl Reply for $Type {
            fn kinds() -> Vec<Kind> {
                vec![Self::KIND]
            }

            fn deliver(self, values: &mut Vec<Value>) -> Result<(), Stop> {
                values.push(Value::Number(self.0));
                Ok(())
            }
        }
    };
}

macro_rules! numbers {
    ($pascal_type:literal, $description:expr, $lowest:expr, $highest:expr) => {
        Kind::Number(&Numbers {
            pascal_type: $pascal_type,
            description: $description,
            lowest: $lowest,
            highest: $highest,
        })
    };
}

number!(Byte, numbers!("Byte", NUMBER, 0, 255));
number!(Boolean, numbers!("Boolean", Names("True", "False"), 0, 1));
number!(Integer, numbers!("Integer", NUMBER, -32768, 32767));
number!(Word, numbers!("Word", NUMBER, 0, 65535));
number!(LongInt, numbers!("LongInt", NUMBER, i32::MIN, i32::MAX));
number!(Angle, numbers!("Word", Range(Sentence::AngleInRange), -32768, 65535));
number!(
    /// One of an EGA's 64 colours. Only its low bits count.
    EgaColor,
    numbers!("ShortInt", NUMBER, 0, 255)
);
number!(
    /// An argument of SetRGBPalette. Only its low bits count.
    Level,
    numbers!("Integer", NUMBER, 0, 255)
);
number!(DriverNumber, Kind::Driver);
number!(ModeNumber, Kind::Mode);

/// One of the library's enums, for which Borland has numbers.
pub trait Choice: Copy + PartialEq + 'static {
    const PASCAL_TYPE: &str = "Word";
    const DESCRIPTION: Description;
    /// In the order of those numbers.
    const ALL: &[Self];

    fn number(self) -> i32 {
        Self::ALL.iter().rposition(|&choice| choice == self).unwrap_or_default() as i32
    }
}

impl<T: Choice> Parameter for T {
    const KIND: Kind = Kind::Number(&Numbers {
        pascal_type: T::PASCAL_TYPE,
        description: T::DESCRIPTION,
        lowest: 0,
        highest: T::ALL.len() as i32 - 1,
    });

    fn from_value(value: &Value) -> Option<Self> {
        T::ALL.get(value.number()? as usize).copied()
    }
}

impl Choice for FillStyle {
    const DESCRIPTION: Description = Range(Sentence::FillStyleInRange);
    const ALL: &[Self] = &[
        Self::Empty,
        Self::Solid,
        Self::Line,
        Self::LtSlash,
        Self::Slash,
        Self::BkSlash,
        Self::LtBkSlash,
        Self::Hatch,
        Self::XHatch,
        Self::Interleave,
        Self::WideDot,
        Self::CloseDot,
        Self::User,
    ];
}

impl Choice for LineStyle {
    const DESCRIPTION: Description = Range(Sentence::LineStyleInRange);
    const ALL: &[Self] = &[Self::Solid, Self::Dotted, Self::Center, Self::Dashed, Self::UserBit];
}

impl Choice for Thickness {
    const DESCRIPTION: Description = Names("NormWidth", "ThickWidth");
    const ALL: &[Self] = &[Self::Norm, Self::Norm, Self::Norm, Self::Thick];

    fn number(self) -> i32 {
        if self == Self::Thick { 3 } else { 1 }
    }
}

impl Choice for PutMode {
    const DESCRIPTION: Description = Names("CopyPut, XorPut, OrPut, AndPut", "NotPut");
    const ALL: &[Self] = &[Self::Copy, Self::Xor, Self::Or, Self::And, Self::Not];
}

impl Choice for Clip {
    const PASCAL_TYPE: &str = "Boolean";
    const DESCRIPTION: Description = Names("ClipOn", "ClipOff");
    const ALL: &[Self] = &[Self::Off, Self::On];
}

impl Choice for Top {
    const PASCAL_TYPE: &str = "Boolean";
    const DESCRIPTION: Description = Names("TopOn", "TopOff");
    const ALL: &[Self] = &[Self::Off, Self::On];
}

impl Choice for HorizJustify {
    const DESCRIPTION: Description = Names("LeftText, CenterText", "RightText");
    const ALL: &[Self] = &[Self::Left, Self::Center, Self::Right];
}

impl Choice for VertJustify {
    const DESCRIPTION: Description = Names("BottomText, CenterText", "TopText");
    const ALL: &[Self] = &[Self::Bottom, Self::Center, Self::Top];
}

impl Parameter for Color {
    const KIND: Kind = Word::KIND;

    fn from_value(value: &Value) -> Option<Self> {
        Some(Self(value.number()? as u16))
    }
}

impl From<Color> for Word {
    fn from(color: Color) -> Self {
        Self(color.0.into())
    }
}

/// Declares a result that is some bytes.
macro_rules! bytes {
    ($(#[$doc:meta])* $Type:ident, $kind:expr) => {
        $(#[$doc])*
        #[derive(Default)]
        pub struct $Type(pub Vec<u8>);

        impl Reply for $Type {
            fn kinds() -> Vec<Kind> {
                vec![$kind]
            }

            fn deliver(self, values: &mut Vec<Value>) -> Result<(), Stop> {
                values.push(Value::Bytes(self.0));
                Ok(())
            }
        }
    };
}

bytes!(
    /// A Pascal string, in the screen's code page.
    Text,
    Kind::Text
);
bytes!(ArcRecord, Kind::Record("ArcCoordsType"));
bytes!(FillRecord, Kind::Record("FillSettingsType"));
bytes!(LineRecord, Kind::Record("LineSettingsType"));
bytes!(PaletteRecord, Kind::Record("PaletteType"));
bytes!(PatternRecord, Kind::Record("FillPatternType"));
bytes!(TextRecord, Kind::Record("TextSettingsType"));
bytes!(ViewRecord, Kind::Record("ViewPortType"));

/// The bytes of a record whose fields are all Integers or Words.
pub fn words(fields: &[i32]) -> Vec<u8> {
    fields.iter().flat_map(|&field| (field as u16).to_le_bytes()).collect()
}

impl Text {
    /// For our own texts, which every code page has.
    pub fn of(text: &str) -> Self {
        Self::in_page(text, CodePage::Dos437)
    }

    pub fn in_page(text: &str, page: CodePage) -> Self {
        Self(text.chars().map(|c| page.to_code(c)).collect())
    }

    /// As the screen shows it.
    pub fn shown(&self, page: CodePage) -> String {
        self.0.iter().map(|&code| if code == 0 { ' ' } else { page.to_char(code) }).collect()
    }

    /// As a file's name, in which a code below 128 is ASCII.
    pub fn name(self) -> String {
        charset::decode(self.0)
    }
}

impl Parameter for Text {
    const KIND: Kind = Kind::Text;

    fn from_value(value: &Value) -> Option<Self> {
        Some(Self(value.bytes()?.into()))
    }
}

pub struct Folder(pub String);

impl Parameter for Folder {
    const KIND: Kind = Kind::Folder;

    fn from_value(value: &Value) -> Option<Self> {
        Some(Self(Text::from_value(value)?.name()))
    }
}

pub struct Pattern(pub [u8; 8]);

impl Parameter for Pattern {
    const KIND: Kind = Kind::Pattern;

    fn from_value(value: &Value) -> Option<Self> {
        Some(Self(*value.bytes()?.first_chunk()?))
    }
}

/// A colour for each entry, or `None` to leave it as it is.
pub struct Palette(pub Vec<Option<u8>>);

impl Parameter for Palette {
    const KIND: Kind = Kind::Palette;

    fn from_value(value: &Value) -> Option<Self> {
        let (&count, colors) = value.bytes()?.split_first()?;
        let colors = colors.iter().take(count.into());
        Some(Self(colors.map(|&color| u8::try_from(color as i8).ok()).collect()))
    }
}

pub struct Points(pub Vec<(i32, i32)>);

impl Parameter for Points {
    const KIND: Kind = Kind::Points;

    fn from_value(value: &Value) -> Option<Self> {
        let point = |&[x0, x1, y0, y1]: &[u8; 4]| {
            (i16::from_le_bytes([x0, x1]).into(), i16::from_le_bytes([y0, y1]).into())
        };
        Some(Self(value.bytes()?.as_chunks().0.iter().map(point).collect()))
    }
}

#[derive(Default)]
pub struct Picture(pub Rc<Image>);

impl Parameter for Picture {
    const KIND: Kind = Kind::Image;

    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Image(image) = value { Some(Self(image.clone())) } else { None }
    }
}

impl Reply for Picture {
    fn kinds() -> Vec<Kind> {
        vec![Kind::Image]
    }

    fn deliver(self, values: &mut Vec<Value>) -> Result<(), Stop> {
        values.push(Value::Image(self.0));
        Ok(())
    }
}

impl Value {
    pub fn number(&self) -> Option<i32> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    fn bytes(&self) -> Option<&[u8]> {
        if let Self::Bytes(bytes) = self { Some(bytes) } else { None }
    }
}
