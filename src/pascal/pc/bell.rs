//! How a front end gets a word in, whatever the program is doing and however slowly emulated time
//! passes for it. The machine looks at the bell each time that its processor pauses, which every
//! routine in Rust and every nested call makes it do.

use super::Pc;
use crate::pascal::code::error::Fault;
use crate::pascal::code::source::Position;
use retrobgi::{Machine, Stop};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// It is told where the program is, and may end the run.
type Answer = dyn FnMut(&mut Machine, Option<Position>) -> Result<(), Stop>;

pub struct Bell {
    pub is_ringing: Arc<AtomicBool>,
    pub answer: Box<Answer>,
}

impl Default for Bell {
    /// One that never rings.
    fn default() -> Self {
        Self { is_ringing: Arc::default(), answer: Box::new(|_, _| Ok(())) }
    }
}

impl Pc<'_> {
    /// A routine in Rust need call this only if one call of it can take a large part of a second.
    #[inline(always)]
    pub fn answer_bell(&mut self) -> Result<(), Fault> {
        if self.bell.is_ringing.load(Ordering::Relaxed) { self.answer_now() } else { Ok(()) }
    }

    #[cold]
    fn answer_now(&mut self) -> Result<(), Fault> {
        self.bell.is_ringing.store(false, Ordering::Relaxed);
        let place = self.processor.user_place(&self.program).map(|(place, _)| place);
        Ok((self.bell.answer)(self.layer.machine, place)?)
    }
}
