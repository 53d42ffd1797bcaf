//! A program between two steps: its open calls, its variables and its heap. Nothing is read until it
//! is asked for.
//!
//! What gives values takes a step, and marks those that have been written since.

use super::reader::Reader;
use super::value::{BlockView, Content, Owner, Value};
use super::{CallStack, Frame};
use crate::pascal::code::ledger::{Ledger, Step};
use crate::pascal::code::memory::{Memory, Pointer};
use crate::pascal::code::outline::{self, Form, Home, Outline, RoutineOutline, ShapeId};
use crate::pascal::code::program::{Program, RoutineId};
use crate::pascal::code::source::{Name, Span};
use crate::pascal::compiler::Sources;
use retrobgi::charset::CodePage;
use retrobgi::world::{self, StepKind};
use std::collections::HashSet;

#[derive(Clone, Copy)]
pub struct Stopped<'a> {
    pub(super) stack: &'a CallStack,
    pub(super) program: &'a Program,
    pub(super) memory: &'a Memory,
    pub(super) code_page: CodePage,
    pub news: News<'a>,
    /// How many times the usual number of a large variable's parts are read.
    pub room: usize,
}

/// What has just happened.
#[derive(Clone, Copy)]
pub enum News<'a> {
    Statement,
    Called,
    /// With a function's result.
    Returning(Option<&'a Value>),
    /// A run-time error, with all that is said of it.
    Failed(&'a str),
}

#[derive(Clone, Copy)]
pub struct Call<'a> {
    stopped: &'a Stopped<'a>,
    /// From the oldest.
    index: usize,
    frame: &'a Frame,
}

pub struct Variable {
    pub name: Name,
    pub value: Value,
    /// For a `var` parameter, the variable that it is.
    pub owner: Option<Owner>,
    /// What a parameter was given, if its routine has changed it.
    pub was: Option<i32>,
    pub is_typed_constant: bool,
}

/// A block of the heap. One that is disposed has no value.
pub struct HeapBlock {
    pub view: BlockView,
    pub value: Option<Value>,
}

/// Which of some variables are wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    All,
    /// Those that the newest call's routine names.
    Named,
    Others,
}

/// The value of a parameter that is a whole number of its own.
pub(super) fn own_number(
    parameter: &outline::Variable,
    base: Pointer,
    outline: &Outline,
    memory: &Memory,
) -> Option<i32> {
    match (&outline[parameter.shape].form, parameter.home, parameter.behind_pointer) {
        (Form::Whole(width), Home::Frame(_, offset), None) => {
            Some(width.load(memory, base.plus(offset as u16).linear()))
        }
        _ => None,
    }
}

impl<'a> Stopped<'a> {
    pub(super) fn new(
        stack: &'a CallStack,
        program: &'a Program,
        memory: &'a Memory,
        code_page: CodePage,
        news: News<'a>,
    ) -> Self {
        Self { stack, program, memory, code_page, news, room: 1 }
    }

    pub fn sources(&self) -> &'a Sources {
        &self.stack.sources
    }

    #[cfg(any(target_family = "wasm", test))]
    pub fn outline(&self) -> &'a Outline {
        &self.stack.outline
    }

    /// The step that has just been taken.
    pub fn last_step(&self) -> Step {
        self.memory.ledger.as_deref().map(Ledger::now).unwrap_or_default()
    }

    /// As a stepper sees it. `breakpoints` are the numbers of statements.
    pub fn step(&self, breakpoints: &HashSet<usize>) -> world::Step {
        let mut step = world::Step::from(match self.news {
            News::Statement => StepKind::Small,
            News::Called | News::Failed(_) => StepKind::Large,
            News::Returning(_) => StepKind::Return,
        });
        step.depth = Some(self.depth());
        step.is_breakpoint = matches!(self.news, News::Failed(_))
            || self.statement().is_some_and(|number| breakpoints.contains(&number));
        step
    }

    pub fn depth(&self) -> usize {
        self.stack.frames.last().map_or(0, |frame| frame.depth)
    }

    pub fn deepest(&self) -> usize {
        self.stack.deepest
    }

    /// The number of the statement that is next, in the program's outline.
    pub fn statement(&self) -> Option<usize> {
        self.stack.frames.last()?.statement
    }

    /// Oldest first. That one is the main program, or a unit's initialization.
    pub fn calls(&self) -> impl DoubleEndedIterator<Item = Call<'_>> + ExactSizeIterator {
        (0..self.stack.frames.len()).map(|index| self.call(index))
    }

    pub fn call(&self, index: usize) -> Call<'_> {
        Call { stopped: self, index, frame: &self.stack.frames[index] }
    }

    pub fn newest(&self) -> Option<Call<'_>> {
        self.calls().next_back()
    }

    pub fn globals(&self, choice: Choice, since: Step) -> impl Iterator<Item = Variable> {
        let chosen =
            self.stack.outline.globals.iter().filter(move |global| self.is_chosen(global, choice));
        chosen.map(move |global| self.read(global, None, since))
    }

    /// The first `most` blocks that can be reached from some values, nearest first.
    pub fn heap<'v>(
        &self,
        roots: impl Iterator<Item = &'v Value>,
        most: usize,
        since: Step,
    ) -> Vec<HeapBlock> {
        let mut found = Vec::new();
        roots.for_each(|root| root.add_targets(&mut found));

        let mut blocks = Vec::new();
        let mut seen = HashSet::new();
        let mut next = 0;
        while let Some(&view) = found.get(next).filter(|_| blocks.len() < most) {
            next += 1;
            if seen.insert(view.block.number) {
                let is_alive = view.block.disposal.is_none();
                let value = is_alive.then(|| Reader::new(self, since).value(view.at, view.shape));
                value.iter().for_each(|value| value.add_targets(&mut found));
                blocks.push(HeapBlock { view, value });
            }
        }
        blocks
    }

    fn is_chosen(&self, variable: &outline::Variable, choice: Choice) -> bool {
        let is_named = |call: Call| call.outline().named.contains(&variable.home);
        choice == Choice::All || (choice == Choice::Named) == self.newest().is_some_and(is_named)
    }

    /// Where its value is, or the pointer to that. An outer routine's variable is in the nearest
    /// call of that routine.
    fn home_of(&self, variable: &outline::Variable, call: Option<Call>) -> Pointer {
        match variable.home {
            Home::Fixed(address) => address,
            Home::Frame(routine, offset) => {
                let owner = call.and_then(|call| call.nearest_of(routine));
                owner.map_or(Pointer::NIL, |owner| owner.frame.base.plus(offset as u16))
            }
        }
    }

    fn read(&self, variable: &outline::Variable, call: Option<Call>, since: Step) -> Variable {
        let home = self.home_of(variable, call);
        let at =
            variable.behind_pointer.map_or(home, |offset| self.memory.pointer(home).plus(offset));

        let reader = Reader::new(self, since);
        let value = match self.stack.outline[variable.shape].form {
            // Its highest index was pushed after its address.
            Form::Array { count: None, .. } => {
                let high = self.memory.word(home.plus(2u16.wrapping_neg()));
                reader.array(at, variable.shape, usize::from(high) + 1)
            }
            _ => reader.value(at, variable.shape),
        };
        Variable {
            name: variable.name.clone(),
            value,
            owner: variable.behind_pointer.and_then(|_| self.owner_of(at, variable.shape)),
            was: None,
            is_typed_constant: variable.is_typed_constant,
        }
    }

    /// The variable, or the part of one, that something of that shape at that address is.
    pub(super) fn owner_of(&self, at: Pointer, shape: ShapeId) -> Option<Owner> {
        let address = at.linear();
        let reader = Reader::new(self, Step::default());
        if let Some(block) = self.memory.ledger.as_ref()?.block_at(address) {
            let whole = Owner { path: format!("#{}", block.number), routine: None };
            return Some(match (block.shape, address - block.start) {
                (Some(own), offset) => reader.narrow(whole, own, offset, shape),
                (None, 0) => whole,
                (None, offset) => Owner { path: format!("{}+{offset}", whole.path), ..whole },
            });
        }

        // A call's variables lie below its BP, and its arguments above.
        let outline = &self.stack.outline;
        let newer = self.stack.frames.partition_point(|frame| frame.base.linear() > address);
        let calls = self.calls().skip(newer.saturating_sub(1)).take(2);
        let locals = calls.flat_map(|call| {
            let routine = call.outline();
            routine
                .parameters
                .iter()
                .chain(&routine.variables)
                .map(move |local| (local, Some(call)))
        });

        let mut candidates = locals.chain(outline.globals.iter().map(|global| (global, None)));
        candidates.find_map(|(variable, call)| {
            let offset = address.checked_sub(self.home_of(variable, call).linear())?;
            let is_inside =
                variable.behind_pointer.is_none() && offset < outline[variable.shape].size.into();
            is_inside.then(|| {
                let whole = Owner {
                    path: variable.name.to_string(),
                    routine: call.map(|call| call.name().into()),
                };
                reader.narrow(whole, variable.shape, offset, shape)
            })
        })
    }
}

impl<'a> Call<'a> {
    fn outline(self) -> &'a RoutineOutline {
        &self.stopped.stack.outline.routines[&self.frame.routine]
    }

    fn nearest_of(self, routine: RoutineId) -> Option<Self> {
        (0..=self.index)
            .rev()
            .map(|index| self.stopped.call(index))
            .find(|call| call.routine() == routine)
    }

    fn read(self, variable: &outline::Variable, since: Step) -> Variable {
        self.stopped.read(variable, Some(self), since)
    }

    pub fn routine(self) -> RoutineId {
        self.frame.routine
    }

    /// No other call of the run has it.
    pub fn number(self) -> u64 {
        self.frame.number
    }

    pub fn name(self) -> &'a str {
        self.stopped.program.name_of(self.frame.routine)
    }

    pub fn is_outermost(self) -> bool {
        self.outline().is_outermost
    }

    /// The statement that it is at.
    pub fn place(self) -> Option<Span> {
        Some(self.stopped.stack.outline.statements[self.frame.statement?])
    }

    /// What functions have given to that statement.
    pub fn received(self) -> &'a [Value] {
        &self.frame.received
    }

    pub fn parameters(self, since: Step) -> impl Iterator<Item = Variable> {
        self.outline().parameters.iter().zip(&self.frame.given).map(move |(parameter, &given)| {
            let now = own_number(
                parameter,
                self.frame.base,
                &self.stopped.stack.outline,
                self.stopped.memory,
            );
            Variable { was: given.filter(|_| given != now), ..self.read(parameter, since) }
        })
    }

    pub fn variables(self, since: Step) -> impl Iterator<Item = Variable> {
        self.outline().variables.iter().map(move |variable| self.read(variable, since))
    }

    /// A function's, which has its name.
    pub fn result(self, since: Step) -> Option<Variable> {
        Some(Variable { owner: None, ..self.read(self.outline().result.as_ref()?, since) })
    }

    /// The calls of the routines that its own is declared in, innermost first.
    pub fn outer_calls(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |call| call.nearest_of(call.outline().outer?)).skip(1)
    }

    /// Those of its parameters and variables that the newest call's routine names.
    pub fn named_variables(self, since: Step) -> impl Iterator<Item = Variable> {
        let all = self.outline().parameters.iter().chain(&self.outline().variables);
        let named = all.filter(move |variable| self.stopped.is_chosen(variable, Choice::Named));
        named.map(move |variable| self.read(variable, since))
    }

    /// A method's Self, also for a routine inside a method.
    pub fn object(self, since: Step) -> Option<Variable> {
        let mut calls = std::iter::once(self).chain(self.outer_calls());
        calls.find_map(|call| Some(call.read(call.outline().object.as_ref()?, since)))
    }

    /// The fields of that, each as a variable.
    pub fn fields(self, since: Step) -> Vec<Variable> {
        let Some(Content::Record(fields)) = self.object(since).map(|object| object.value.content)
        else {
            return Vec::new();
        };
        let variable = |(name, value)| Variable {
            name,
            value,
            owner: None,
            was: None,
            is_typed_constant: false,
        };
        fields.into_iter().map(variable).collect()
    }
}
