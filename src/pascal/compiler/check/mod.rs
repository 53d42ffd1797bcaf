//! Reads a program and checks its names and types, in one pass as Turbo Pascal did. Each routine
//! goes to the emitter as soon as it is complete.
//!
//! All of it is methods of [`Checker`], in a file for each part of the language. A function that
//! reads a rule has its grammar above it: `[ ]` may be left out, `{ }` repeats, and `|` is a choice.

mod advice;
mod assembler;
mod assignment;
mod blocks;
mod body;
mod calls;
mod conversions;
mod declarations;
mod designators;
mod effort;
mod expressions;
mod guards;
mod headings;
mod integers;
mod intrinsics;
mod loops;
mod modules;
mod object_files;
mod object_format;
mod objects;
mod operand;
mod operators;
mod outlining;
mod probe;
#[cfg_attr(not(any(target_family = "wasm", test)), expect(dead_code))]
pub mod questions;
mod routines;
mod scopes;
mod sets;
mod spelling;
mod statements;
mod storage;
mod tokens;
mod type_syntax;
mod typed_constants;
mod types;
mod warnings;

use super::emit::Emitter;
use super::syntax::{CompileError, Diagnostic, Name, Position, Refusal, Sources, Switch, Switches};
use crate::language::{Message, sentence};
use crate::pascal::code::ledger::Ledger;
use crate::pascal::code::program::{Image, Program};
use crate::stack;
use body::Body;
use headings::Heading;
use modules::{Module, Unit};
use outlining::Outliner;
use probe::Probe;
use retrobgi::Language;
use std::cell::Cell;
use storage::Storage;
use types::{TypeId, Types};

/// How deep statements, brackets, types and routines may nest.
const MAX_NESTING: usize = stack::limit(1000, 250);
/// Enough for that, and for the longest statement.
const STACK_BYTES: usize = 64 << 20;

type Checked<T> = Result<T, Refusal>;

#[derive(Clone, Copy)]
pub struct Settings {
    /// The Pascal of each unit that needs no file.
    pub built_in_units: fn(&Name) -> Option<String>,
    /// As if each of the user's files began with `{$R+}`.
    pub checks_ranges: bool,
    /// Whether the program stops at the mistakes that Turbo Pascal let pass.
    pub checks: bool,
    /// Whether the program tells the debugger what it does.
    pub explains: bool,
    /// Whether the source may be a unit, which is checked and makes no program.
    pub may_be_unit: bool,
    pub language: Language,
}

impl Settings {
    fn keeps_ledger(&self) -> bool {
        self.checks || self.explains
    }

    fn switches(&self) -> Switches {
        let usual = Switches::default();
        if self.checks_ranges { usual.with(Switch::RangeChecks) } else { usual }
    }
}

pub struct Compiled {
    pub sources: Sources,
    pub outcome: Result<(Program, Image), Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

struct Checker {
    sources: Sources,
    settings: Settings,
    emitter: Emitter,
    types: Types,
    storage: Storage,
    outliner: Outliner,
    /// What is known of each routine, by its number.
    headings: Vec<Heading>,
    /// Every unit so far by its number, and the program among them.
    units: Vec<Unit>,
    /// The program or unit that is being read.
    module: Module,
    /// The routines that are open, outermost first.
    bodies: Vec<Body>,
    /// The pointer types of the current `type` section, with the names that they point to.
    pointers_to_resolve: Option<Vec<(TypeId, Name, Position)>>,
    warnings: Vec<CompileError>,
    has_interrupt_procedure: bool,
    is_wrapping_meant: bool,
    /// Whether the current statement has named a register, a port or a word of `Mem`.
    touches_hardware: Cell<bool>,
    nesting: usize,
    /// How many operators and selectors the current statement has had.
    operators: usize,
    probe: Option<Probe>,
}

/// The sources come back, with those that were read on the way, since messages need them.
pub fn compile(sources: Sources, settings: Settings) -> Compiled {
    let mut checker = Checker::new(sources, settings);
    let outcome = stack::with_room(STACK_BYTES, || {
        let outcome = checker.program();
        // A refused routine's tree may be deep, and is dropped while there is stack for that.
        checker.bodies.clear();
        outcome
    });
    checker.emitter.program.outline = checker.take_outline();
    let mut image = checker.storage.into_image(checker.module.tokens.directives.memory);
    image.memory.ledger = settings.keeps_ledger().then(|| Box::new(Ledger::new(settings.checks)));

    let program = checker.emitter.finish(&mut image.memory);

    let sources = checker.sources;
    let shown = |refusal: Refusal| refusal.diagnostic(&sources);
    Compiled {
        outcome: outcome.map(|()| (program, image)).map_err(shown),
        warnings: checker.warnings.into_iter().map(|warning| shown(warning.into())).collect(),
        sources,
    }
}

impl Checker {
    fn new(sources: Sources, settings: Settings) -> Self {
        Self {
            module: Module::new(modules::PROGRAM, Sources::PROGRAM, &sources, settings.switches()),
            sources,
            settings,
            emitter: Emitter::new(settings.keeps_ledger()),
            types: Types::default(),
            storage: Storage::default(),
            outliner: Outliner::default(),
            headings: Vec::new(),
            units: Vec::new(),
            bodies: Vec::new(),
            pointers_to_resolve: None,
            warnings: Vec::new(),
            has_interrupt_procedure: false,
            is_wrapping_meant: false,
            touches_hardware: Cell::new(false),
            nesting: 0,
            operators: 0,
            probe: None,
        }
    }

    /// Reads something that can contain its own kind.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        if self.nesting == MAX_NESTING {
            return Err(self.position().refuses(sentence!(TooDeep, MAX_NESTING)));
        }
        self.nesting += 1;
        let read = read(self);
        self.nesting -= 1;
        read
    }

    /// Each operator makes the tree deeper, even where nothing nests.
    fn count_operator(&mut self) -> Checked<()> {
        const MAX_OPERATORS: usize = stack::limit(4000, 500);
        self.operators += 1;
        if self.operators > MAX_OPERATORS {
            return Err(self.position().refuses(sentence!(TooManyOperators, MAX_OPERATORS)));
        }
        // The tree so far may be copied or walked for each.
        self.spend(self.operators / 8)
    }

    fn needs_hardware(&self, what: Message, position: Position) -> Refusal {
        position.refuses(sentence!(NeedsEmulator, what))
    }
}
