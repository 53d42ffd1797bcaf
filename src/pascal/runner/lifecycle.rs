//! A program from its start to its end: its units, its body, and its exit procedures.

use super::report::{LastError, Report};
use crate::language::Message;
use crate::pascal::code::error::{Fault, Wanted};
use crate::pascal::code::memory::Pointer;
use crate::pascal::compiler::Sources;
use crate::pascal::debugger::Debugger;
use crate::pascal::pc::Pc;
use crate::pascal::units;
use retrobgi::Stop;
use std::cell::RefCell;

/// Exit procedures may call each other for ever, and that must take time too.
const NANOS_PER_EXIT: u32 = 10_000_000;

/// Why a run is over. A place is as in ` at line 3 of A.PAS`.
pub enum Ending {
    /// It ended, halted or had a run-time error, with this exit code.
    Exited(u8, Option<LastError>),
    /// It waits for input at that place, and there is neither a keyboard nor a script.
    NoInput(Wanted, Message),
    Stopped(Stop, Message),
}

/// Under `--checks` the first mistake stands, whatever the exit procedures make of it.
pub fn follow(pc: &mut Pc, sources: &Sources, debugger: &RefCell<Debugger>) -> Ending {
    let mut mistake = None;
    let ending = run_to_end(pc, sources, debugger, &mut mistake);
    match (ending, mistake) {
        (ending @ Ending::Stopped(Stop::Interrupted | Stop::Error(_), _), _) | (ending, None) => {
            ending
        }
        (_, Some((code, error))) => Ending::Exited(code, Some(error)),
    }
}

fn run_to_end(
    pc: &mut Pc,
    sources: &Sources,
    debugger: &RefCell<Debugger>,
    mistake: &mut Option<(u8, LastError)>,
) -> Ending {
    let names = pc.program.system;
    let mut report = Report::default();
    let mut outcome = start(pc);
    debugger.borrow_mut().conclude(pc);

    loop {
        match outcome {
            Ok(()) => {}
            Err(Fault::Halt(code)) => set_exit_status(pc, code, Pointer::NIL),
            Err(Fault::Error(error)) => {
                report = Report::of(error, pc, sources);
                let message = report.message(error.0, sources);
                if error.is_found_by_checks()
                    && pc.memory.ledger.as_ref().is_some_and(|ledger| ledger.is_strict)
                {
                    let last_error = LastError { message: message.clone(), place: report.place };
                    mistake.get_or_insert((error.0 as u8, last_error));
                }

                let message = message.text_in(pc.layer.machine.language());
                let told = debugger.borrow_mut().fail(pc, &message);
                if let Err(stop) = told {
                    return Ending::Stopped(stop, cut_short(pc, sources));
                }
                let line = report.place.map_or(0, |place| place.line);
                set_exit_status(pc, error.0, Pointer::new(1, line as u16));
            }
            Err(Fault::NoInput(wanted)) => return Ending::NoInput(wanted, cut_short(pc, sources)),
            Err(Fault::Stop(stop)) => return Ending::Stopped(*stop, cut_short(pc, sources)),
        }

        pc.drop_open_calls();
        pc.layer.meter.work(NANOS_PER_EXIT);
        let exit_procedure = pc.memory.pointer(names.exit_proc);
        if exit_procedure == Pointer::NIL {
            break;
        }
        pc.memory.set_pointer(names.exit_proc, Pointer::NIL);
        pc.memory.set_word(names.in_out_res, 0);
        outcome = pc.let_time_pass().and_then(|()| pc.call(exit_procedure, &[]).map(drop));
    }

    units::flush_output(pc);
    let exit_code = pc.memory.word(names.exit_code);
    let has_failed = pc.memory.pointer(names.error_addr) != Pointer::NIL;
    let error = has_failed.then(|| report.show(exit_code, &mut pc.layer, sources));
    match pc.let_time_pass() {
        Err(Fault::Stop(stop)) if error.is_none() => Ending::Stopped(*stop, Message::NONE),
        // DOS keeps the low byte.
        _ => Ending::Exited(exit_code as u8, error),
    }
}

/// Each unit's initialization, and then the main program.
fn start(pc: &mut Pc) -> Result<(), Fault> {
    if !pc.layer.machine.has_panel() {
        pc.layer.machine.step()?;
    }
    for routine in pc.program.start_up.clone() {
        pc.call(routine.address(), &[])?;
    }
    Ok(())
}

fn set_exit_status(pc: &mut Pc, code: u16, error_address: Pointer) {
    pc.memory.set_word(pc.program.system.exit_code, code);
    pc.memory.set_pointer(pc.program.system.error_addr, error_address);
}

/// Returns where the program has got to.
fn cut_short(pc: &mut Pc, sources: &Sources) -> Message {
    let place = pc.processor.user_place(&pc.program).map(|(place, _)| place);
    units::flush_output(pc);
    sources.describe(place)
}
