//! A routine whose statements are being read: its frame, and its list of statements so far.

use super::blocks::Blocks;
use super::scopes::{Declared, Home};
use super::storage::MAX_SEGMENT;
use super::warnings::ValueParameters;
use super::{Checked, Checker, effort};
use crate::language::sentence;
use crate::pascal::code::program::RoutineId;
use crate::pascal::compiler::syntax::Position;
use crate::pascal::compiler::tree::{Action, Expr, Label, Place, Scalar, Statement};
use std::collections::HashSet;

pub struct Body {
    pub routine: RoutineId,
    /// The main program and a unit's initialization see globals as their own.
    pub is_outermost: bool,
    pub is_outlined: bool,
    pub statements: Vec<Statement>,
    /// The place of the statement that is being read.
    pub position: Position,
    /// The bytes of the frame that are in use, and the most that ever were.
    pub frame_used: u16,
    pub frame_size: u16,
    pub exit: Label,
    pub result: Option<Declared>,
    /// In a method.
    pub object: Option<Declared>,
    /// Where Break and Continue go in each open loop.
    pub loops: Vec<[Label; 2]>,
    pub blocks: Blocks,
    pub value_parameters: ValueParameters,
    pub placed_labels: HashSet<Label>,
    pub gotos: Vec<(Label, Position)>,
}

impl Checker {
    pub(super) fn open_body(&mut self, routine: RoutineId, is_outermost: bool) {
        let body = Body {
            routine,
            is_outermost,
            is_outlined: false,
            statements: Vec::new(),
            position: self.position(),
            frame_used: 0,
            frame_size: 0,
            exit: self.emitter.new_label(),
            result: None,
            object: None,
            loops: Vec::new(),
            blocks: Blocks::default(),
            value_parameters: ValueParameters::new(),
            placed_labels: HashSet::new(),
            gotos: Vec::new(),
        };
        self.bodies.push(body);
    }

    /// Hands the innermost routine to the emitter.
    pub(super) fn close_body(&mut self) -> Checked<()> {
        let Some(body) = self.bodies.pop() else { return Ok(()) };
        if let Some((_, position)) =
            body.gotos.iter().find(|(label, _)| !body.placed_labels.contains(label))
        {
            return Err(position.refuses(sentence!(LabelMissing)));
        }

        self.emitter.program.routines[usize::from(body.routine.0)].frame_size =
            body.frame_size.next_multiple_of(2);
        self.emitter.routine(body.routine, body.statements, self.module.is_built_in)
    }

    /// Outside any routine, all that would need one is no constant.
    pub(super) fn body(&mut self) -> Checked<&mut Body> {
        let position = self.position();
        self.bodies
            .last_mut()
            .ok_or_else(|| position.refuses(sentence!(ExpectedConstantExpression)))
    }

    /// How many routines enclose what is being read.
    pub(super) fn depth(&self) -> usize {
        self.bodies.iter().filter(|body| !body.is_outermost).count()
    }

    pub(super) fn add(&mut self, action: Action) -> Checked<()> {
        self.spend(effort::STATEMENT)?;
        let body = self.body()?;
        body.statements.push(Statement { action, position: body.position, is_delay: false });
        Ok(())
    }

    pub(super) fn evaluate(&mut self, call: Expr) -> Checked<()> {
        self.add(Action::Evaluate(call))
    }

    /// The first variable is nearest to BP, and each later one lies below it.
    pub(super) fn allocate_local(&mut self, size: u16) -> Checked<Home> {
        let alignment = self.alignment(size);
        let used =
            (u32::from(self.body()?.frame_used) + u32::from(size)).next_multiple_of(alignment);
        if used > MAX_SEGMENT {
            return Err(self.position().refuses(sentence!(TooManyLocals, MAX_SEGMENT)));
        }

        let body = self.body()?;
        body.frame_used = used as u16;
        body.frame_size = body.frame_size.max(body.frame_used);
        Ok(Home::Frame { depth: self.bodies.len() - 1, offset: -(used as i32) })
    }

    /// Room in the frame until the current statement ends.
    pub(super) fn temporary(&mut self, size: u16) -> Checked<Place> {
        let home = self.allocate_local(size)?;
        Ok(self.place_of(home))
    }

    /// A place that can be used more than once, with any call in its address made only now.
    pub(super) fn pin(&mut self, place: Place) -> Checked<Place> {
        if !place.has_call() {
            return Ok(place);
        }
        let pointer = self.temporary(4)?;
        self.add(Action::Store(pointer.clone(), Scalar::POINTER, place.address()))?;
        Ok(Place::at(pointer.load_pointer()))
    }
}
