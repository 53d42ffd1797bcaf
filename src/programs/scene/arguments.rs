//! The arguments of a scene's calls: numbers, Borland's named constants, strings and arrays.

use super::tokens::{Mistake, Token, TokenKind, Tokens};
use crate::language::{Message, Sentence, sentence};
use crate::pascal::calls::types::{DriverNumber, words};
use crate::pascal::calls::{Call, Kind, Value, constants, drivers};
use crate::programs::flaw::excerpt;
use retrobgi::charset::CodePage;
use std::ops::RangeInclusive;

const MAX_IMAGES: usize = 256;

/// The mistake of using a name that is none of `known`, with the nearest that is.
pub fn unknown<'a>(token: &Token, what: Sentence, known: impl Iterator<Item = &'a str>) -> Mistake {
    let name = token.spelling.chars().take(40).collect::<String>().to_lowercase();
    let nearest =
        known.map(|known| (strsim::osa_distance(&name, &known.to_lowercase()), known)).min();
    let advice = match nearest {
        Some((distance, known)) if distance <= known.len() / 2 => sentence!(DidYouMean, known),
        _ => sentence!(WhatASceneIs),
    };
    token.mistake(Message::Sentence(what, vec![excerpt(token.spelling), advice]))
}

pub struct Arguments<'a> {
    pub tokens: Tokens<'a>,
    constants: Vec<(&'static str, i32)>,
    /// What GetImage has taken so far, each with its name.
    pub images: Vec<(&'a str, Value)>,
}

/// What a scene writes between a call's brackets.
#[derive(Default)]
pub struct Written {
    pub values: Vec<Value>,
    /// For GetImage, which of the images its result becomes.
    pub image: Option<usize>,
}

impl<'a> Arguments<'a> {
    pub fn new(text: &'a str, code_page: CodePage) -> Self {
        let constants = constants::integers().chain(constants::BOOLEANS).collect();
        Self { tokens: Tokens::new(text, code_page), constants, images: Vec::new() }
    }

    /// Reads the rest of a call, after its name. The last call needs no semicolon.
    pub fn read(&mut self, call: &Call) -> Result<Written, Mistake> {
        let mut written = Written::default();
        if !call.parameters.is_empty() || self.tokens.clone().accept('(')? {
            self.tokens.expect('(')?;
            for &kind in &call.parameters {
                written.values.push(self.argument(kind, written.values.last())?);
            }
            if call.results == [Kind::Image] {
                self.comma()?;
                written.image = Some(self.new_image()?);
            }
            self.tokens.expect(')')?;
        }

        let token = self.tokens.token()?;
        match token.kind {
            TokenKind::Symbol(';') | TokenKind::End => Ok(written),
            _ => Err(token.is_not("';'")),
        }
    }

    fn argument(&mut self, kind: Kind, previous: Option<&Value>) -> Result<Value, Mistake> {
        if kind == Kind::Folder && !self.tokens.clone().accept(',')? {
            return Ok(Value::Bytes(Vec::new()));
        }
        if previous.is_some() {
            self.comma()?;
        }

        Ok(match kind {
            Kind::Number(numbers) => {
                Value::Number(self.within(&numbers.in_words(), numbers.lowest..=numbers.highest)?)
            }
            Kind::Driver => Value::Number(self.driver()?),
            Kind::Mode => Value::Number(self.mode(previous.and_then(Value::number))?),
            Kind::Text | Kind::Folder => Value::Bytes(self.string()?),
            Kind::Pattern => Value::Bytes(self.pattern()?),
            Kind::Palette => Value::Bytes(self.palette()?),
            Kind::Points => Value::Bytes(words(&self.points()?)),
            Kind::Image => self.image()?,
            Kind::Record(record) => return Err(self.tokens.token()?.is_not(record)),
        })
    }

    fn comma(&mut self) -> Result<(), Mistake> {
        if self.tokens.accept(',')? {
            return Ok(());
        }
        Err(self.tokens.token()?.is_not(Sentence::CommaAndArgument))
    }

    /// A number or a constant that `suits` accepts.
    fn number(&mut self, expected: &Message, suits: impl Fn(i32) -> bool) -> Result<i32, Mistake> {
        let negative = !self.tokens.accept('+')? && self.tokens.accept('-')?;
        let token = self.tokens.token()?;
        let value = match token.kind {
            TokenKind::Number(value) => value,
            TokenKind::Name => {
                let mut constants = self.constants.iter();
                let found = constants.find(|(name, _)| name.eq_ignore_ascii_case(token.spelling));
                let names = self.constants.iter().map(|&(name, _)| name);
                found.ok_or_else(|| unknown(&token, Sentence::UnknownConstant, names))?.1.into()
            }
            _ => return Err(token.is_not(expected.clone())),
        };

        let value = if negative { -value } else { value };
        let number = value.try_into().ok().filter(|&number| suits(number));
        number.ok_or_else(|| token.mistake(sentence!(ExpectedFound, *expected, value)))
    }

    fn within(&mut self, expected: &Message, range: RangeInclusive<i32>) -> Result<i32, Mistake> {
        self.number(expected, |number| range.contains(&number))
    }

    fn driver(&mut self) -> Result<i32, Mistake> {
        self.number(&sentence!(OneOf, "CGA, EGA, VGA", "Detect"), |number| {
            let driver = DriverNumber(number);
            driver == drivers::DETECT || !drivers::modes(driver).is_empty()
        })
    }

    fn mode(&mut self, driver: Option<i32>) -> Result<i32, Mistake> {
        let driver = driver.map_or(drivers::DETECT, DriverNumber);
        self.number(&sentence!(ModeOfDriver), |mode| {
            driver == drivers::DETECT || drivers::modes(driver).get(mode as usize).is_some()
        })
    }

    fn image(&mut self) -> Result<Value, Mistake> {
        match self.image_name()? {
            (_, Some(number)) => Ok(self.images[number].1.clone()),
            (token, None) => Err(token.is_not(Sentence::EarlierImage)),
        }
    }

    /// The number of an image, which may be new.
    fn new_image(&mut self) -> Result<usize, Mistake> {
        match self.image_name()? {
            (_, Some(number)) => Ok(number),
            (token, _) if self.images.len() == MAX_IMAGES => {
                Err(token.mistake(sentence!(TooManyImages, MAX_IMAGES)))
            }
            (token, _) => {
                self.images.push((token.spelling, Value::Image(Default::default())));
                Ok(self.images.len() - 1)
            }
        }
    }

    fn image_name(&mut self) -> Result<(Token<'a>, Option<usize>), Mistake> {
        let token = self.tokens.token()?;
        if token.kind != TokenKind::Name {
            return Err(token.is_not(Sentence::ImageName));
        }
        self.tokens.accept('^')?;
        let number =
            self.images.iter().position(|(name, _)| name.eq_ignore_ascii_case(token.spelling));
        Ok((token, number))
    }

    fn string(&mut self) -> Result<Vec<u8>, Mistake> {
        let token = self.tokens.token()?;
        let TokenKind::Text(text) = &token.kind else {
            return Err(token.is_not(Sentence::QuotedString));
        };

        if text.len() > 255 { Err(token.is_not(Sentence::ShortString)) } else { Ok(text.clone()) }
    }

    fn pattern(&mut self) -> Result<Vec<u8>, Mistake> {
        let (bracket, rows) = self.array(&sentence!(NumberInRange, 0, 255), 0..=255)?;
        if rows.len() != 8 {
            return Err(bracket.mistake(sentence!(PatternLength, rows.len())));
        }
        Ok(rows.into_iter().map(|row| row as u8).collect())
    }

    fn palette(&mut self) -> Result<Vec<u8>, Mistake> {
        let (_, colors) = self.array(&sentence!(PaletteColor), -1..=63)?;
        let mut record = vec![colors.len().min(16) as u8];
        record.extend(colors.into_iter().map(|color| color as u8));
        Ok(record)
    }

    /// Two of Pascal's arguments: a count, and an array with at least that many points.
    fn points(&mut self) -> Result<Vec<i32>, Mistake> {
        let count = self.within(&sentence!(NumberInRange, 0, 65535), 0..=65535)? as usize;
        self.comma()?;
        let (bracket, mut numbers) =
            self.array(&sentence!(NumberInRange, -32768, 32767), -32768..=32767)?;
        let needed = 2 * count;
        let found = numbers.len();

        if found % 2 == 1 || found < needed {
            return Err(bracket.mistake(sentence!(PointsLength, count, needed, found)));
        }

        numbers.truncate(needed);
        Ok(numbers)
    }

    fn array(
        &mut self,
        expected: &Message,
        range: RangeInclusive<i32>,
    ) -> Result<(Token<'a>, Vec<i32>), Mistake> {
        let bracket = self.tokens.clone().token()?;
        self.tokens.expect('[')?;
        let mut items = Vec::new();
        while !self.tokens.accept(']')? {
            if !items.is_empty() {
                self.tokens.expect(',')?;
            }
            items.push(self.within(expected, range.clone())?);
        }
        Ok((bracket, items))
    }
}
