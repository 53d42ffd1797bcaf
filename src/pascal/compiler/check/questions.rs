//! What an editor and a debugger ask the compiler about a place in a source.

use super::designators::Purpose;
use super::operand::{Constant, Form, Operand};
use super::probe::ask_at;
use super::scopes::{Declared, Home, Meaning, Scope};
use super::types::{MemberKind, Type, TypeId};
use super::{Checked, Checker, Settings};
use crate::language::Message;
use crate::pascal::compiler::formula::{Formula, Yield};
use crate::pascal::compiler::syntax::{self, Name, Position, Sources, Switch};
use crate::pascal::text::cursor::{Cursor, Mention};
use std::collections::HashSet;
use std::path::Path;

pub struct Declaration {
    pub name: Name,
    /// As in `function Odd(X: LongInt): Boolean`.
    pub heading: String,
    pub origin: Origin,
}

pub enum Origin {
    BuiltInUnit(Name),
    Source(Position),
}

#[derive(Default)]
pub struct Knowledge {
    /// What may be written at the cursor.
    pub names: Vec<Declaration>,
    /// The name that the cursor is on.
    pub word: Option<Declaration>,
    /// The routine whose arguments it is among.
    pub callee: Option<Declaration>,
}

pub fn keywords() -> impl Iterator<Item = &'static str> {
    // These are keywords only in their places.
    let unreserved =
        "absolute assembler external far forward interrupt near private public virtual";
    syntax::KEYWORDS.iter().map(|&(_, spelling)| spelling).chain(unreserved.split(' '))
}

/// The sources come back, since the places are in those.
pub fn at_cursor(
    sources: Sources,
    settings: Settings,
    path: &Path,
    cursor: &Cursor,
    wants_names: bool,
) -> (Knowledge, Sources) {
    ask_at(sources, settings, (path, cursor.start as u32), |checker| {
        let is_in_statement = checker.bodies.last().is_some_and(|body| body.blocks.is_any_open());
        let is_declared_here = cursor.may_be_declaration && !is_in_statement;
        let mut knowledge = Knowledge {
            word: checker.find(&cursor.word).filter(|_| !is_declared_here),
            callee: cursor.call.as_ref().and_then(|(callee, _)| checker.find(callee)),
            ..Knowledge::default()
        };
        if wants_names {
            let names = checker.names_after(cursor.word.owner);
            knowledge.names =
                names.iter().map(|(name, it)| checker.declaration(name, it)).collect();
        }

        let empty = checker.sources.afresh();
        (knowledge, std::mem::replace(&mut checker.sources, empty))
    })
}

/// All that the units of a program export, also what another of them hides.
pub fn exports(sources: Sources, settings: Settings) -> Vec<Declaration> {
    ask_at(sources, settings, (Path::new(""), u32::MAX), |checker| {
        let all = checker.units.iter().filter_map(|unit| unit.exports.as_deref()).flatten();
        all.map(|(name, meaning)| checker.declaration(name, meaning)).collect()
    })
}

/// Expressions as they would be compiled before the statement at `place`, or why they cannot be.
/// `sources` and `settings` are those of the program that runs.
pub fn formulas(
    sources: &Sources,
    settings: Settings,
    place: Position,
    texts: &[&str],
) -> Vec<Result<Formula, Message>> {
    let path = &sources.file(place.file).path;
    ask_at(sources.afresh(), settings, (path, place.offset), |checker| {
        // An index out of its range must not show what lies beside the array.
        checker.module.switches = checker.module.switches.with(Switch::RangeChecks);
        checker.settings.checks = true;
        let literals_start = checker.storage.literals_start;
        let types = checker.types.ids().count();

        let mut formula = |text| {
            let operand = checker.read_text(text, Checker::expression)?;
            let result = checker.result_of(operand, types)?;
            Ok(Formula {
                result,
                literals: checker.storage.literals_since(literals_start).collect(),
            })
        };
        let worded = |formula: Checked<Formula>| formula.map_err(|refusal| refusal.cause.message);
        texts.iter().map(|text| worded(formula(text))).collect()
    })
}

impl Checker {
    fn find(&mut self, mention: &Mention) -> Option<Declaration> {
        let names = self.names_after(mention.owner);
        let (name, meaning) = names.iter().find(|(name, _)| name.is(mention.name))?;
        Some(self.declaration(name, meaning))
    }

    /// Those that can follow `owner` and a dot, or with none all that can be seen.
    fn names_after(&mut self, owner: Option<&str>) -> Vec<(Name, Meaning)> {
        let of_scope = |scope: &Scope| match scope {
            Scope::Declared(names) => Vec::from_iter(names.clone()),
            Scope::Used(names) => Vec::from_iter((**names).clone()),
            Scope::With(record) => self.members_of(record.ty),
        };
        let mut names = match owner.map(|text| (text, self.look_up(&Name::new(text)))) {
            None => self.module.scopes.iter().rev().flat_map(of_scope).collect(),
            Some((_, Some(Meaning::Unit(unit)))) => {
                let exports = self.units[unit].exports.clone();
                exports.map(Scope::Used).iter().flat_map(of_scope).collect()
            }
            Some((_, Some(Meaning::Type(object)))) => self.members_of(object),
            Some((text, _)) => {
                let record = self.read_text(text, |checker| checker.designator(Purpose::Value));
                record.map_or(Vec::new(), |record| self.members_of(record.ty))
            }
        };

        let mut seen = HashSet::new();
        names.retain(|(name, _)| seen.insert(name.clone()));
        names
    }

    fn members_of(&self, ty: TypeId) -> Vec<(Name, Meaning)> {
        let Some(record) = self.types.record(ty) else { return Vec::new() };
        let whole = Declared::new(ty, Home::Global(0));
        let names = self.types.lineage(&record).flat_map(|record| record.members.keys());
        let with_meaning = |name: &Name| {
            let meaning = match self.member(ty, name)? {
                MemberKind::Field { ty, offset } => Meaning::Variable(whole.part(ty, offset)),
                MemberKind::Method(method) => Meaning::Method(method, whole),
            };
            Some((name.clone(), meaning))
        };
        names.filter_map(with_meaning).collect()
    }

    fn declaration(&self, name: &Name, meaning: &Meaning) -> Declaration {
        let origin = match self.place_of_declaration(name) {
            Some(place) if self.sources.file(place.file).is_built_in => {
                Origin::BuiltInUnit(self.built_in_unit_of(place))
            }
            Some(place) => Origin::Source(place),
            None => Origin::BuiltInUnit(Name::new("System")),
        };
        Declaration { name: name.clone(), heading: self.spell_declaration(name, meaning), origin }
    }

    /// In its own spelling, which follows `unit` in its source.
    fn built_in_unit_of(&self, place: Position) -> Name {
        let text = &self.sources.file(place.file).text;
        Name::new(crate::pascal::text::lexer::words(text).nth(1).unwrap_or_default())
    }

    /// The running program knows only the first `types`.
    fn result_of(&mut self, operand: Operand, types: usize) -> Checked<Yield> {
        let ty = if operand.ty.shape().0 < types { operand.ty } else { TypeId::POINTER };
        Ok(match (&operand.form, self.types[operand.ty].clone()) {
            (Form::Variable(variable), Type::OpenArray(_)) if let Some(high) = &variable.high => {
                Yield::OpenArray(variable.place.clone(), high.clone(), ty.shape())
            }
            (Form::Variable(variable), _) if !variable.place.has_call() => {
                Yield::Variable(variable.place.clone(), ty.shape())
            }
            (Form::Constant(Constant::Real(_)), _) | (_, Type::Real(_)) => {
                Yield::Real(self.real(operand)?)
            }
            (_, Type::String(_)) => Yield::Text(self.string(operand)?),
            (_, Type::Set(base)) => {
                let base = if base.shape().0 < types { base } else { TypeId::BYTE };
                Yield::Set(self.set(operand)?, base.shape())
            }
            _ => Yield::Whole(self.scalar(operand)?, ty.shape()),
        })
    }
}
