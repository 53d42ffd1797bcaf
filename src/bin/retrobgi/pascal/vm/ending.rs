//! A program's whole course: its units, its body, its exit procedures, and the report of an error.

use super::Vm;
use super::code::RoutineId;
use super::error::{Fault, RunError};
use super::memory::Pointer;
use crate::pascal::syntax::{Position, Sources};
use crate::pascal::{explain, pc, units};
use crate::words::{Words, words, words_in};
use retrobgi::{Language, Stop};

/// What is known of a run-time error, gathered before the exit procedures take the stack.
#[derive(Default)]
struct Report {
    place: Option<Position>,
    explanation: String,
}

impl Vm<'_> {
    pub fn run(&mut self) -> Result<(), Stop> {
        pc::switch_on(self);
        let ending = self.run_to_end();
        explain::finish(self);
        for (what, place) in &self.devices.missing {
            let place = where_in(&self.sources, *place, words_in(Language::English));
            self.units
                .pc
                .note(format!("the program used {what}{place}, which this PC does not have"));
        }
        for note in self.runtime.handles.files.notes(&self.units.disk) {
            self.units.pc.note(note);
        }
        ending
    }

    fn run_to_end(&mut self) -> Result<(), Stop> {
        let names = self.program.system;
        let mut report = Report::default();
        if self.explainer.is_none() {
            self.units.pc.step()?;
        }
        let mut outcome = self
            .program
            .start_up
            .clone()
            .iter()
            .try_for_each(|routine| self.call(routine.address(), &[]).map(drop));

        loop {
            match outcome {
                Ok(()) => {}
                Err(Fault::Stop(stop)) => {
                    self.stopped_at = self.where_it_is();
                    units::rescue_buffers(self);
                    units::flush_output(self);
                    return Err(*stop);
                }
                Err(Fault::Halt(code)) => self.set_exit_status(code, Pointer::NIL),
                Err(Fault::Error(error)) => {
                    report = self.report(error);
                    let line = report.place.map_or(0, |place| place.line);
                    self.set_exit_status(error.0, Pointer::new(1, line as u16));
                }
            }

            self.drop_open_calls();
            let exit_procedure = self.memory.pointer(names.exit_proc);
            if exit_procedure == Pointer::NIL {
                break;
            }
            self.memory.set_pointer(names.exit_proc, Pointer::NIL);
            self.memory.set_word(names.in_out_res, 0);
            outcome = self.let_time_pass().and_then(|()| self.call(exit_procedure, &[]).map(drop));
        }

        units::flush_output(self);
        let exit_code = self.memory.word(names.exit_code);
        if self.memory.pointer(names.error_addr) != Pointer::NIL {
            self.show_error(exit_code, &report);
        }
        if let Err(Fault::Stop(stop)) = self.let_time_pass() {
            return Err(*stop);
        }

        // DOS keeps the low byte.
        match exit_code as u8 {
            0 => Ok(()),
            code => Err(Stop::Halt(code)),
        }
    }

    /// The place of the statement of the user's that is running, and the routine that it is in.
    pub fn user_place(&self) -> Option<(Position, RoutineId)> {
        let mut instruction = self.processor.current;
        for frame in self.processor.frames.iter().rev() {
            if let Some(place) = self.program.place_of(instruction) {
                return Some((place, frame.routine));
            }
            instruction = frame.return_to.saturating_sub(1);
        }
        None
    }

    pub(super) fn where_it_is(&self) -> String {
        let place = self.user_place().map(|(place, _)| place);
        where_in(&self.sources, place, words_in(Language::English))
    }

    fn set_exit_status(&mut self, code: u16, error_address: Pointer) {
        self.memory.set_word(self.program.system.exit_code, code);
        self.memory.set_pointer(self.program.system.error_addr, error_address);
    }

    fn drop_open_calls(&mut self) {
        self.processor.frames.clear();
        self.processor.stack.sp = self.stack_size;
        self.processor.stack.window = 0;
        self.nesting = 0;
        // Exit procedures may call each other for ever, and that must take time too.
        self.work(10_000_000);
    }

    fn report(&self, error: RunError) -> Report {
        let place = self.user_place();
        let mut explanation = error.meaning(words(self.units.pc)).to_string();

        if error == RunError::STACK_OVERFLOW {
            explanation += &self.overflow_cause();
        } else {
            if let Some(name) =
                self.runtime.failed_file.as_ref().filter(|_| error.is_about_a_file())
            {
                explanation += &format!(" ({name})");
            }
            if let Some((_, routine)) = place {
                explanation += &(words(self.units.pc).in_routine)(self.name_of(routine));
            }
        }
        Report { place: place.map(|(place, _)| place), explanation }
    }

    /// Names the routine that is open most often.
    fn overflow_cause(&self) -> String {
        let mut counts = vec![0; self.program.routines.len()];
        for frame in self.processor.frames.iter() {
            counts[usize::from(frame.routine.0)] += 1;
        }
        let open = self
            .processor
            .frames
            .iter()
            .map(|frame| (frame.routine, counts[usize::from(frame.routine.0)]));
        let Some((routine, count)) = open.max_by_key(|&(_, count)| count) else {
            return String::new();
        };

        let name = self.name_of(routine);
        let words = words(self.units.pc);
        let cause = match count {
            1 => (words.variables_do_not_fit)(name),
            _ => (words.kept_calling)(name, count),
        };
        format!(": {cause}. {}", (words.stack_advice)(self.stack_size))
    }

    fn name_of(&self, routine: RoutineId) -> &str {
        &self.program.routines[usize::from(routine.0)].name
    }

    fn show_error(&mut self, code: u16, report: &Report) {
        let sources = &*self.sources;
        // The screen has Turbo Pascal's own line, whatever the language.
        let headline =
            |words: &Words| (words.error_note)(code, &where_in(sources, report.place, words));
        self.units.write_error(&headline(words_in(Language::English)));

        let ending = if report.explanation.is_empty() {
            String::new()
        } else {
            format!(" {}.", report.explanation)
        };
        self.units.pc.note(headline(words(self.units.pc)) + &ending);
    }
}

fn where_in(sources: &Sources, place: Option<Position>, words: &Words) -> String {
    let Some(place) = place else { return String::new() };
    (words.at_line)(place.line, &sources.file(place.file).path.display().to_string())
}
