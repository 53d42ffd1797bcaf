//! Links the object files that `{$L}` names. Their code joins the module's machine code, and their
//! data the globals.

use super::headings::{Definition, Heading};
use super::object_format::{self, Fixup, ObjectFile, Part, Target};
use super::scopes::{Declared, Home, Meaning};
use super::types::MemberKind;
use super::{Checked, Checker};
use crate::language::sentence;
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::program::RoutineId;
use crate::pascal::compiler::syntax::Name;

pub struct Placed {
    file: ObjectFile,
    /// Of its segments.
    addresses: Vec<Pointer>,
}

impl Placed {
    /// A method is called `Object@Method` there.
    fn public(&self, routine: &str) -> Option<Pointer> {
        let wanted = routine.replace('.', "@");
        let &(_, segment, offset) =
            self.file.publics.iter().find(|(name, ..)| name.eq_ignore_ascii_case(&wanted))?;
        Some(self.addresses[segment].plus(offset))
    }
}

impl Checker {
    /// For a routine in machine code that has been laid down, that is the address of its bytes.
    pub(super) fn address_of_routine(&mut self, routine: RoutineId) -> Checked<Pointer> {
        let heading = self.heading(routine);
        if matches!(heading.definition, Definition::External) && heading.unit == self.module.number
        {
            self.place_new_object_files()?;
            self.spend(
                self.module.object_files.iter().map(|placed| placed.file.publics.len()).sum(),
            )?;
            let name = self.routine_name(routine);
            if let Some(address) =
                self.module.object_files.iter().find_map(|placed| placed.public(name))
            {
                self.set_machine_code(routine, address);
            }
        }
        Ok(self.compiled(routine).machine_code.unwrap_or(routine.address()))
    }

    /// At a module's end, when all that they may name has been declared.
    pub(super) fn link_object_files(&mut self) -> Checked<()> {
        self.place_new_object_files()?;
        if self.module.object_files.is_empty() {
            return Ok(());
        }
        for number in 0..self.headings.len() {
            self.address_of_routine(RoutineId(number as u16))?;
        }

        for placed in std::mem::take(&mut self.module.object_files) {
            for fixup in &placed.file.fixups {
                self.apply(fixup, &placed)?;
            }
        }
        Ok(())
    }

    pub(super) fn check_external_calls(&self) -> Checked<()> {
        let routines = self.headings.iter().zip(&self.emitter.program.routines);
        for (Heading { first_call, .. }, routine) in routines {
            if let (Some(position), None) = (first_call, routine.machine_code) {
                return Err(position.refuses(sentence!(ObjectCodeMissing, routine.name)));
            }
        }
        Ok(())
    }

    fn place_new_object_files(&mut self) -> Checked<()> {
        for bytes in std::mem::take(&mut self.module.tokens.object_files) {
            self.types.effort.spend_on_bytes(bytes.len());
            let Some(file) = object_format::read(&bytes).filter(|file| !is_driver_or_font(file))
            else {
                continue;
            };

            let mut addresses = Vec::new();
            for segment in &file.segments {
                addresses.push(if segment.is_code {
                    self.add_code(&segment.bytes)?
                } else {
                    let address =
                        Pointer::global(self.allocate_global(segment.bytes.len() as u16)?);
                    self.storage.memory.set_bytes(address, &segment.bytes);
                    address
                });
            }
            self.module.object_files.push(Placed { file, addresses });
        }
        Ok(())
    }

    fn apply(&mut self, fixup: &Fixup, placed: &Placed) -> Checked<()> {
        let place = placed.addresses[fixup.segment].plus(fixup.offset);
        let target = match fixup.target {
            Target::Segment(index) => placed.addresses[index],
            Target::Group => Pointer::global(0),
            Target::External(index) => {
                self.external(&placed.file.externals[index], fixup.part, place)?
            }
        };
        let Pointer { segment, offset } = target.plus(fixup.displacement);

        let memory = &mut self.storage.memory;
        let mut add = |place: Pointer, amount: u16| {
            memory.set_word(place, memory.word(place).wrapping_add(amount))
        };
        match fixup.part {
            Part::Offset => add(place, offset),
            Part::Distance => add(place, offset.wrapping_sub(place.plus(2).offset)),
            Part::Segment => add(place, segment),
            Part::Pointer => {
                add(place, offset);
                add(place.plus(2), segment);
            }
        }
        Ok(())
    }

    /// The address of one of Pascal's names, for a fixup at `place`.
    fn external(&mut self, name: &str, part: Part, place: Pointer) -> Checked<Pointer> {
        match self.meaning_of_external(name) {
            Some(Meaning::Variable(Declared { home: Home::Global(offset), .. })) => {
                Ok(Pointer::global(offset))
            }
            Some(Meaning::Variable(Declared { home: Home::Fixed(address), .. })) => Ok(address),
            Some(Meaning::Routine(routine)) => match self.compiled(routine).machine_code {
                Some(code) if code.segment == place.segment || !matches!(part, Part::Distance) => {
                    Ok(code)
                }
                _ => self.thunk(routine),
            },
            _ => Err(self.position().refuses(sentence!(ObjectNeeds, name))),
        }
    }

    fn meaning_of_external(&self, name: &str) -> Option<Meaning> {
        let Some((object, method)) = name.split_once('@') else {
            return self.look_up(&Name::new(name));
        };
        let Meaning::Type(object) = self.look_up(&Name::new(object))? else { return None };
        let MemberKind::Method(method) = self.member(object, &Name::new(method))? else {
            return None;
        };
        Some(Meaning::Routine(method))
    }
}

/// A program only registers those, and ours are built in.
fn is_driver_or_font(file: &ObjectFile) -> bool {
    let signs = [b"pk\x08\x08", b"PK\x08\x08"];
    file.segments.iter().any(|segment| signs.iter().any(|&sign| segment.bytes.starts_with(sign)))
}
