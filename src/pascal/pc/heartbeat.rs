//! How a front end gets a word in, whatever the program is doing and however slowly emulated time
//! passes for it. The machine looks for a beat each time that its processor pauses, which every
//! routine in Rust and every nested call makes it do.

use super::Pc;
use crate::pascal::code::error::Fault;
use crate::pascal::code::instructions::Target;
use crate::pascal::code::source::Position;
use retrobgi::{Machine, Stop};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// It is told where the program is, and may end the run.
type Answer = dyn FnMut(&mut Machine, Option<Position>) -> Result<(), Stop>;

type Listener = dyn FnMut(&mut Machine, Position);

pub struct Heartbeat {
    pub is_due: Arc<AtomicBool>,
    pub answer: Box<Answer>,
    /// It hears where the program is before time passes, since a pause may begin then.
    pub tell_place: Option<Box<Listener>>,
    /// The instruction of which it last heard.
    pub told: Option<Target>,
}

impl Default for Heartbeat {
    /// One that never beats.
    fn default() -> Self {
        Self {
            is_due: Arc::default(),
            answer: Box::new(|_, _| Ok(())),
            tell_place: None,
            told: None,
        }
    }
}

impl Pc<'_> {
    /// A routine in Rust need call this only if one call of it can take a large part of a second.
    #[inline(always)]
    pub fn check_heartbeat(&mut self) -> Result<(), Fault> {
        if self.heartbeat.is_due.load(Ordering::Relaxed) { self.answer_now() } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn tell_place(&mut self) {
        let Some(listener) = &mut self.heartbeat.tell_place else { return };
        // A built-in unit's instruction may be reached from any line.
        let instruction = self.processor.current;
        if self.heartbeat.told != Some(instruction)
            && let Some((place, _)) = self.processor.user_place(&self.program)
        {
            self.heartbeat.told = self.program.place_of(instruction).map(|_| instruction);
            listener(self.layer.machine, place);
        }
    }

    #[cold]
    fn answer_now(&mut self) -> Result<(), Fault> {
        self.heartbeat.is_due.store(false, Ordering::Relaxed);
        let place = self.processor.user_place(&self.program).map(|(place, _)| place);
        Ok((self.heartbeat.answer)(self.layer.machine, place)?)
    }
}
