//! What compiles, and is hardly what was meant.

use super::scopes::{Declared, Home};
use super::{Checked, Checker};
use crate::language::{Message, sentence};
use crate::pascal::compiler::syntax::{Name, Position, Symbol};
use crate::pascal::compiler::tree::Place;
use crate::pascal::text::lexer;
use std::collections::BTreeMap;

const MAX_WARNINGS: usize = 100;

/// A routine's own copy of an argument.
pub struct ValueParameter {
    name: Name,
    size: u16,
    mentions: usize,
    assignments: usize,
    /// The latest assignment, unless the parameter has been named since.
    unread: Option<Position>,
    /// Whether that may be followed by a statement that stands before it.
    is_in_loop: bool,
}

/// By their offsets in the frame. One whose uses cannot all be seen is taken out.
pub type ValueParameters = BTreeMap<i32, ValueParameter>;

impl Checker {
    fn warn(&mut self, position: Position, cause: Message) {
        if !self.module.is_built_in && self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(*position.refuses(cause));
        }
    }

    /// Takes `then` or `do`. A head that `may_stand_alone`, as a loop that only waits does, is meant
    /// to be empty unless what follows is laid out as its body.
    pub(super) fn expect_before_body(
        &mut self,
        word: Symbol,
        may_stand_alone: bool,
    ) -> Checked<()> {
        let head = self.body()?.position;
        self.expect(word)?;
        if !self.is_at(Symbol::Semicolon) {
            return Ok(());
        }

        let semicolon = self.position();
        let text = &self.sources.file(semicolon.file).text;
        let (before, after) = text.split_at(semicolon.offset as usize);
        let gap = before.get(self.module.end_of_taken as usize..).unwrap_or_default();
        let is_set_apart = gap.contains(|c| c != ' ' && c != '\t');

        let (skipped, next_word) = lexer::next_word(&after[1..]);
        let is_among = |words: &[&str]| words.iter().any(|one| next_word.eq_ignore_ascii_case(one));
        if is_set_apart || is_among(&["end", "until"]) {
            return Ok(());
        }

        let next = Position { offset: semicolon.offset + 1 + skipped.len() as u32, ..semicolon };
        let head_column = self.sources.line_around(head).0.chars().count();
        let indentation = self.indentation(next);
        let is_indented = indentation > self.indentation(head) && indentation != head_column;
        let has_comment = !skipped.lines().next().unwrap_or_default().trim().is_empty();
        if is_among(&["begin"]) || is_indented || !(may_stand_alone || has_comment) {
            self.warn(semicolon, sentence!(EmptyBody, word));
        }
        Ok(())
    }

    pub(super) fn note_value_parameter(&mut self, name: &Name, declared: Declared) -> Checked<()> {
        if let (Home::Frame { offset, .. }, None) = (declared.home, declared.behind_pointer) {
            let size = self.types.size(declared.ty);
            let parameter = ValueParameter {
                name: name.clone(),
                size,
                mentions: 0,
                assignments: 0,
                unread: None,
                is_in_loop: false,
            };
            self.body()?.value_parameters.insert(offset, parameter);
        }
        Ok(())
    }

    fn value_parameter_at(&mut self, offset: i32) -> Option<&mut ValueParameter> {
        let (start, parameter) =
            self.bodies.last_mut()?.value_parameters.range_mut(..=offset).next_back()?;
        (offset < start + i32::from(parameter.size)).then_some(parameter)
    }

    pub(super) fn note_mention(&mut self, declared: Declared) {
        let Home::Frame { depth, offset } = declared.home else { return };
        let is_in_statement = self.bodies.last().is_some_and(|body| body.blocks.is_any_open());
        if depth + 1 != self.bodies.len() || !is_in_statement {
            self.note_escape(declared);
        } else if let Some(parameter) = self.value_parameter_at(offset) {
            parameter.mentions += 1;
            parameter.unread = None;
        }
    }

    /// From now on it may be read with no mention of it.
    pub(super) fn note_escape(&mut self, declared: Declared) {
        if let Home::Frame { depth, offset } = declared.home {
            self.bodies[depth].value_parameters.remove(&offset);
        }
    }

    /// Machine code may read any of them.
    pub(super) fn forget_value_parameters(&mut self) {
        for body in &mut self.bodies {
            body.value_parameters.clear();
        }
    }

    /// Once the value that is assigned has been read.
    pub(super) fn note_assignment(&mut self, place: &Place, position: Position) {
        let is_in_loop = self.bodies.last().is_some_and(|body| !body.loops.is_empty());
        match place {
            Place::Element { array, .. } => self.note_assignment(array, position),
            &Place::Local(offset) if let Some(parameter) = self.value_parameter_at(offset) => {
                parameter.assignments += 1;
                parameter.unread = Some(position);
                parameter.is_in_loop = is_in_loop;
            }
            _ => {}
        }
    }

    /// At a routine's end.
    pub(super) fn warn_of_unread_parameters(&mut self) -> Checked<()> {
        let body = self.body()?;
        let has_labels = !body.placed_labels.is_empty();
        let mut parameters: Vec<_> =
            std::mem::take(&mut body.value_parameters).into_values().collect();
        parameters.sort_by_key(|parameter| parameter.unread.map(|position| position.offset));

        for ValueParameter { name, mentions, assignments, unread, is_in_loop, .. } in parameters {
            let may_come_round = (is_in_loop || has_labels) && mentions > assignments;
            if let Some(position) = unread.filter(|_| !may_come_round) {
                self.warn(position, sentence!(UnreadParameter, name, name));
            }
        }
        Ok(())
    }
}
