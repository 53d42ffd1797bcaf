//! The one way in which time passes: for a slice of calculation, a delay and a wait for input alike.
//! Interrupts are served all the while.

use super::{Pc, interrupts};
use crate::pascal::code::error::Fault;
use retrobgi::InputState;
use std::time::Duration;

/// With procedures of the program's on the timer or the keyboard, a wait comes in such pieces.
const PIECE: Duration = Duration::from_millis(1);
/// Such a procedure may put keys into the buffer, so it gets this long when no others can come.
const PATIENCE: Duration = Duration::from_secs(60);

impl Pc<'_> {
    /// Lets the time of the calculation so far pass, and starts a new slice. With a display that is
    /// at least the time that it really took, so that the clock and the sound do not fall behind.
    pub fn let_time_pass(&mut self) -> Result<(), Fault> {
        let lag = self.layer.machine.take_lag();
        self.wait(lag)?;
        if !lag.is_zero() {
            // What the display has said meanwhile is of the same lag.
            self.layer.machine.take_lag();
        }
        Ok(())
    }

    /// The same, with `time` on top.
    #[inline(always)]
    pub fn wait(&mut self, mut time: Duration) -> Result<(), Fault> {
        while time > PIECE && interrupts::has_handlers(&self.memory) {
            self.pass(PIECE)?;
            time -= PIECE;
        }
        self.pass(time)
    }

    /// Waits until `is_over` holds, which is asked after each moment. Says whether it did, and not
    /// that no input can come any more.
    pub(super) fn wait_for_input(
        &mut self,
        is_over: impl Fn(&Self, InputState) -> bool,
    ) -> Result<bool, Fault> {
        let start = self.layer.machine.elapsed();
        self.tell_place();
        loop {
            let input_state = self.layer.machine.crt().input_state()?;
            if is_over(self, input_state) {
                return Ok(true);
            }

            let machine = &mut *self.layer.machine;
            let has_handlers = interrupts::has_handlers(&self.memory);
            match input_state {
                InputState::Never if !has_handlers || machine.elapsed() - start > PATIENCE => {
                    return Ok(false);
                }
                InputState::Never => self.pass(PIECE)?,
                _ if has_handlers && machine.has_display() && !machine.is_paused() => {
                    self.pass(PIECE)?
                }
                // This is the cheaper way, and with no display the only one that keeps real time.
                _ => {
                    machine.crt().idle()?;
                    self.serve_devices()?;
                }
            }
        }
    }

    /// While a run with no panel is paused, a step ends here.
    #[inline(always)]
    fn pass(&mut self, more: Duration) -> Result<(), Fault> {
        self.tell_place();
        let time = self.layer.meter.take_time() + more;
        if !time.is_zero() {
            self.layer.machine.wait(time)?;
            self.layer.follow_pace();
        }
        self.serve_devices()?;

        let machine = &mut *self.layer.machine;
        self.processor.mailbox.pixels.is_one_at_a_time = machine.is_paused();
        if machine.is_paused() && !machine.has_panel() {
            machine.step()?;
        }
        Ok(())
    }

    #[inline(always)]
    fn serve_devices(&mut self) -> Result<(), Fault> {
        if self.layer.machine.elapsed() >= self.devices.next_check {
            interrupts::check_devices(self)?;
        }
        Ok(())
    }
}
