//! The comments that start with `$`: switches, conditionals, include files and memory sizes.

use super::Name;
use super::Position;
use super::error::Refusal;
use crate::language::sentence;
use crate::pascal::code::program::MemorySizes;
use std::collections::HashSet;

/// The switches that change what a program does, each with its letter.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Switch {
    AlignData = b'A',
    CompleteBooleans = b'B',
    FarCalls = b'F',
    Instructions286 = b'G',
    IoChecks = b'I',
    Coprocessor = b'N',
    OpenStrings = b'P',
    OverflowChecks = b'Q',
    RangeChecks = b'R',
    TypedAddresses = b'T',
    StrictStrings = b'V',
    ExtendedSyntax = b'X',
}

/// A bit for each letter.
#[derive(Clone, Copy)]
pub struct Switches {
    on: u32,
    /// Those that a directive has set, either way.
    chosen: u32,
}

impl Default for Switches {
    fn default() -> Self {
        Self { on: b"ADEILSVX".iter().map(|&letter| Self::bit(letter)).sum(), chosen: 0 }
    }
}

impl Switches {
    pub fn has(self, switch: Switch) -> bool {
        self.on & Self::bit(switch as u8) != 0
    }

    pub fn is_chosen(self, switch: Switch) -> bool {
        self.chosen & Self::bit(switch as u8) != 0
    }

    pub fn with(self, switch: Switch) -> Self {
        Self { on: self.on | Self::bit(switch as u8), ..self }
    }

    fn bit(letter: u8) -> u32 {
        1 << (letter.to_ascii_uppercase() - b'A')
    }
}

/// What the tokens must do about a directive.
pub enum Effect<'a> {
    None,
    Include(&'a str),
    Link(&'a str),
}

struct Conditional {
    /// Whether the branch that is being read is compiled.
    is_taken: bool,
    position: Position,
}

/// What the directives of one program or unit have set so far.
pub struct Directives {
    pub switches: Switches,
    pub memory: MemorySizes,
    symbols: HashSet<Name>,
    conditionals: Vec<Conditional>,
    /// How many of those are not taken.
    skips: usize,
}

impl Directives {
    pub fn new(switches: Switches) -> Self {
        Self {
            switches,
            memory: MemorySizes { stack: 16384, heap: 655_360 },
            symbols: ["VER70", "MSDOS", "CPU86", "CPU87"].map(Name::new).into(),
            conditionals: Vec::new(),
            skips: 0,
        }
    }

    pub fn is_skipping(&self) -> bool {
        self.skips > 0
    }

    /// The place of the conditional that is still open, if there is one.
    pub fn open_conditional(&self) -> Option<Position> {
        self.conditionals.last().map(|conditional| conditional.position)
    }

    /// `text` is what follows the dollar sign.
    pub fn obey<'a>(&mut self, text: &'a str, position: Position) -> Result<Effect<'a>, Refusal> {
        let word = first_word(text);
        let rest = &text[word.len()..];
        let argument = rest.trim();
        let symbol = Name::new(first_word(argument));

        match word.to_ascii_uppercase().as_str() {
            "IFDEF" => self.open(self.symbols.contains(&symbol), position),
            "IFNDEF" => self.open(!self.symbols.contains(&symbol), position),
            "IFOPT" => self.open(self.is_set_as(argument), position),
            "ELSE" => {
                let was_taken = self.close(position)?;
                self.open(!was_taken, position);
            }
            "ENDIF" => _ = self.close(position)?,
            _ if self.is_skipping() => {}

            _ if word.len() == 1 && rest.starts_with(['+', '-']) => self.set_switches(text),
            "DEFINE" => _ = self.symbols.insert(symbol),
            "UNDEF" => _ = self.symbols.remove(&symbol),
            "I" | "INCLUDE" if !argument.is_empty() => {
                return Ok(Effect::Include(argument.trim_matches('\'')));
            }
            "L" => return Ok(Effect::Link(argument)),
            "M" => {
                self.memory = memory_sizes(argument)
                    .ok_or_else(|| position.refuses(sentence!(BadMemorySizes)))?
            }
            // These are about overlays, segments and debuggers.
            _ if word.len() <= 1 => {}
            _ => return Err(position.refuses(sentence!(NoSuchDirective, Name::new(word)))),
        }
        Ok(Effect::None)
    }

    fn open(&mut self, is_taken: bool, position: Position) {
        self.skips += usize::from(!is_taken);
        self.conditionals.push(Conditional { is_taken, position });
    }

    /// Says whether the branch that ends was taken.
    fn close(&mut self, position: Position) -> Result<bool, Refusal> {
        let Some(conditional) = self.conditionals.pop() else {
            return Err(position.refuses(sentence!(StrayDirective)));
        };
        self.skips -= usize::from(!conditional.is_taken);
        Ok(conditional.is_taken)
    }

    fn is_set_as(&self, setting: &str) -> bool {
        parse_setting(setting).is_some_and(|(bit, is_on)| (self.switches.on & bit != 0) == is_on)
    }

    /// Such as `R+,Q-`. Anything but a comma after one ends the list.
    fn set_switches(&mut self, list: &str) {
        for setting in list.split(',') {
            let Some((bit, is_on)) = parse_setting(setting) else { return };
            let Switches { on, chosen } = &mut self.switches;
            *on = if is_on { *on | bit } else { *on & !bit };
            *chosen |= bit;
            if setting.len() > 2 {
                return;
            }
        }
    }
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or_default()
}

/// A switch's bit, and whether it is to be on.
fn parse_setting(text: &str) -> Option<(u32, bool)> {
    match *text.as_bytes() {
        [letter, sign @ (b'+' | b'-'), ..] if letter.is_ascii_alphabetic() => {
            Some((Switches::bit(letter), sign == b'+'))
        }
        _ => None,
    }
}

fn memory_sizes(argument: &str) -> Option<MemorySizes> {
    let number = |text: &str| match text.trim().strip_prefix('$') {
        Some(digits) => u32::from_str_radix(first_word(digits), 16).ok(),
        None => first_word(text.trim()).parse().ok(),
    };

    let mut sizes = argument.split([',', ' ', '\t']).filter(|word| !word.is_empty()).map(number);
    // Turbo Pascal takes one byte more than its manual says.
    let stack = sizes.next()??.try_into().ok().filter(|stack| (1024..=65521).contains(stack))?;
    Some(MemorySizes { stack, heap: sizes.nth(1)?? })
}
