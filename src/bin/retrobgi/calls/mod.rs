//! The calls that a scene or a Pascal program can make, and the stage that carries them out.
//!
//! Both come here in one form: some numbers, and some bytes for a string or an array.

pub mod constants;
mod crt;
mod drawing;
pub mod drivers;
mod fonts;
mod queries;

use crate::files::find_as_dos;
use drivers::Driver;
use fonts::Fonts;
use retrobgi::{Color, Crt, Graph, GraphError, Image, Machine, Stop, charset};
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const MAX_IMAGES: usize = 256;
/// The emulated time of a call that returns something. None was timed, so this is PutPixel's.
pub const QUESTION_TIME: Duration = Duration::from_micros(45);

/// The calls that scenes may make too. The rest return something or belong to Crt.
pub use drawing::CALLS as SCENE_CALLS;

pub fn all() -> impl Iterator<Item = &'static Call> {
    [drawing::CALLS, queries::CALLS, crt::CALLS].into_iter().flatten()
}

pub struct Call {
    pub name: &'static str,
    /// What a scene must pass. A Pascal program's compiler has checked its own arguments' types.
    pub params: &'static [Param],
    pub action: Action,
}

pub enum Param {
    /// What is expected, in words and as a range.
    Number(&'static str, RangeInclusive<i32>),
    Text,
    /// Eight bytes.
    Pattern,
    /// Up to 16 numbers.
    Palette,
    /// A count and an array, which become the points' numbers.
    Points,
    /// A name, which becomes a number below `MAX_IMAGES`.
    Image,
    NewImage,
    /// Two numbers, and perhaps a folder.
    DriverAndMode,
}

pub enum Action {
    /// Needs the graphics driver, and so halts a program that has none.
    Draw(fn(&mut Graph, &Values)),
    /// Changes only the unit's own variables.
    Adjust(fn(&mut Graph, &Values)),
    AskGraph(fn(&mut Graph, &Values) -> Values),
    Text(fn(&mut Crt, &Values)),
    Do(fn(&mut Stage, &Values) -> Result<(), Stop>),
    Ask(fn(&mut Stage, &Values) -> Result<Values, Stop>),
}

const fn call(name: &'static str, params: &'static [Param], action: Action) -> Call {
    Call { name, params, action }
}

/// A call's arguments, or its reply.
#[derive(Default)]
pub struct Values {
    pub numbers: Vec<i32>,
    pub bytes: Vec<u8>,
}

impl std::ops::Index<usize> for Values {
    type Output = i32;

    /// A number that is missing is 0, so that a program that has run wild cannot cause a panic.
    fn index(&self, index: usize) -> &i32 {
        self.numbers.get(index).unwrap_or(&0)
    }
}

impl<const N: usize> From<[i32; N]> for Values {
    fn from(numbers: [i32; N]) -> Self {
        Self { numbers: numbers.into(), bytes: Vec::new() }
    }
}

impl From<Vec<u8>> for Values {
    fn from(bytes: Vec<u8>) -> Self {
        Self { numbers: Vec::new(), bytes }
    }
}

impl From<&str> for Values {
    fn from(text: &str) -> Self {
        text.chars().map(charset::to_code).collect::<Vec<u8>>().into()
    }
}

impl Values {
    fn color(&self, index: usize) -> Color {
        Color(self[index] as u16)
    }

    /// The option that a number stands for. Any other number stands for the first.
    fn choice<T: Copy>(&self, index: usize, options: &[T]) -> T {
        *options.get(self[index] as usize).unwrap_or(&options[0])
    }

    fn points(&self) -> Vec<(i32, i32)> {
        self.numbers.as_chunks().0.iter().map(|&[x, y]| (x, y)).collect()
    }

    fn text(&self) -> String {
        self.bytes
            .iter()
            .map(|&code| if code == 0 { ' ' } else { charset::to_char(code) })
            .collect()
    }

    /// The bytes as a file's name, in which a code below 128 is ASCII.
    fn name(&self) -> String {
        charset::decode(self.bytes.clone())
    }
}

/// A machine, and what Pascal's units keep beside it.
pub struct Stage<'a> {
    pub pc: &'a mut Machine,
    /// Where a file that is not in the current folder is looked for.
    source_folder: PathBuf,
    result: GraphError,
    driver: Driver,
    fonts: Fonts,
    images: Vec<Image>,
    /// How many times in a row the program has asked for a key and done nothing else.
    idle_polls: u32,
    /// The user's names for the files that the compiler was given.
    pub file_names: HashMap<String, String>,
    /// Each is said once, however often a loop gives cause for it.
    notes: Vec<String>,
}

impl<'a> Stage<'a> {
    pub fn new(pc: &'a mut Machine, source_folder: PathBuf, font_folder: Option<PathBuf>) -> Self {
        Self {
            pc,
            result: GraphError::OK,
            driver: Driver::default(),
            fonts: Fonts::new(font_folder.into_iter().chain([".".into(), source_folder.clone()])),
            source_folder,
            images: vec![Image::default(); MAX_IMAGES],
            idle_polls: 0,
            file_names: HashMap::new(),
            notes: Vec::new(),
        }
    }

    /// Carries out a call, and gives its reply if it is of a kind that has one.
    pub fn perform(&mut self, call: &Call, args: &Values) -> Result<Option<Values>, Stop> {
        let is_bad = |(param, number): (&Param, &i32)| matches!(param, Param::Number(_, range) if !range.contains(number));
        if !matches!(call.name, "KeyPressed" | "Alive") {
            self.idle_polls = 0;
        }
        let has_picture = self.pc.is_in_graphics();
        match call.action {
            Action::Ask(ask) => return ask(self, args).map(Some),
            Action::AskGraph(ask) if has_picture => {
                return Ok(Some(ask(&mut self.pc.graph(), args)));
            }
            Action::AskGraph(_) => return Ok(Some(Values::default())),
            _ if call.params.iter().zip(&args.numbers).any(is_bad) => {
                self.result = GraphError::ERROR
            }
            Action::Draw(draw) | Action::Adjust(draw) if has_picture => {
                let mut graph = self.pc.graph();
                draw(&mut graph, args);
                let result = graph.graph_result();
                self.result = if result == GraphError::OK { self.result } else { result };
            }
            Action::Draw(_) if !self.driver.is_loaded() => {
                return Err(self.halt_for_no_graphics(call));
            }
            Action::Draw(_) | Action::Adjust(_) => {}
            Action::Text(write) => self.write_text(write, args)?,
            Action::Do(act) => act(self, args)?,
        }
        Ok(None)
    }

    /// What a program means by `name`: in the current folder, or else beside the source.
    fn find(&self, name: &str) -> Option<PathBuf> {
        find_as_dos(Path::new("."), name).or_else(|| find_as_dos(&self.source_folder, name))
    }

    /// As Borland's unit does.
    fn halt_for_no_graphics(&mut self, call: &Call) -> Stop {
        self.pc.crt().write_ln("BGI Error: Graphics not initialized (use InitGraph)");
        self.note(format!("the program called {} with no graphics mode set", call.name));
        Stop::Halt(1)
    }

    fn note(&mut self, message: String) {
        const MAX_NOTES: usize = 20;
        if self.notes.len() < MAX_NOTES && !self.notes.contains(&message) {
            self.notes.push(message.clone());
            self.pc.note(message);
        }
    }
}
