//! How one instruction leads to the next.
//!
//! Each version is a small function, which ends by calling the next instruction's. The optimizer
//! makes that call a jump. Nothing promises it, so a row of such calls has a limit.
//!
//! In a browser calls are slow. There each function returns the next instruction to a loop, and
//! `wasm-opt` inlines them all into that. LLVM would take many minutes over it.

use super::run::{Links, Run, State};
use super::versions::{number_for, version};
use super::work::{Version, run_version};
use crate::pascal::code::instructions::{Detail, Op, Target, Work};
use crate::pascal::code::memory::Memory;
use crate::pascal::code::operand::Operand;
use crate::pascal::code::program::Program;
use crate::pascal::code::time::Ticks;
use std::cell::OnceCell;
use std::hint::cold_path;

/// The most instructions in a row. Were none of the calls a jump, they would still fit the stack.
pub const ROW: u32 = if cfg!(debug_assertions) { 32 } else { 2048 };

/// An instruction that is ready to run.
pub struct Instruction<'c> {
    pub function: Function,
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code, reason = "only the loop asks"))]
    version: usize,
    pub place: Target,
    pub operands: [Operand; 3],
    pub ticks: Ticks,
    /// It can be filled only when all instructions are there. One test finds it filled, and the
    /// kind of its detail.
    pub links: OnceCell<Links<'c>>,
}

/// Runs a row of at most so many instructions. Only in a browser does it give the next one.
pub type Function =
    for<'c> fn(&mut State<'_, 'c>, &'c Instruction<'c>, &mut Memory, u32) -> Next<'c>;
pub type Next<'c> = Option<&'c Instruction<'c>>;

/// A `match` with an arm for each number of 11 bits, in which that is the constant `$N`.
macro_rules! match_version {
    ([_ $($bits:tt)*] [$($all:expr),*] $($rest:tt)*) => {
        match_version!([$($bits)*] [$(2 * $all, 2 * $all + 1),*] $($rest)*)
    };
    ([] [$($all:expr),*] $number:expr, $N:ident => $body:expr) => {
        match $number {
            $(Version::<{ $all }>::NUMBER => { const $N: usize = $all; $body })*
            _ => unreachable!("there are fewer versions"),
        }
    };
    ($number:expr, $N:ident => $body:expr) => {
        match_version!([_ _ _ _ _ _ _ _ _ _ _] [0] $number, $N => $body)
    };
}
const _: () = assert!(version(1 << 11).is_none());

/// Fills `room` with a program's instructions, which point at each other.
pub fn link<'c>(program: &Program, room: &'c mut Vec<Instruction<'c>>) -> &'c [Instruction<'c>] {
    // One more gives the last a follower.
    let ops = || program.code.iter().copied().chain([Op::new(Work::Return, &[], Detail::None)]);
    room.extend(ops().zip(0..).map(|(op @ Op { operands, .. }, place)| {
        let (version, links) = (number_for(&op), OnceCell::new());
        let ticks = program.ticks.get(place as usize).copied().unwrap_or_default();
        Instruction { function: function_of(version), version, place, operands, ticks, links }
    }));

    for (Op { detail, target, .. }, instruction) in ops().zip(&*room) {
        let following = room.get(instruction.place as usize + 1).unwrap_or(instruction);
        let target = target.map_or(following, |place| &room[place as usize]);
        instruction.links.get_or_init(|| Links { detail, following, target });
    }
    room
}

#[cfg(not(target_family = "wasm"))]
fn function_of(version: usize) -> Function {
    match_version!(version, N => run_version::<N>)
}

#[cfg(target_family = "wasm")]
fn function_of(_: usize) -> Function {
    run_in_loop
}

#[cfg(target_family = "wasm")]
fn run_in_loop<'c>(
    state: &mut State<'_, 'c>,
    mut running: &'c Instruction<'c>,
    memory: &mut Memory,
    room: u32,
) -> Next<'c> {
    for _ in 0..room {
        running =
            match_version!(running.version, N => run_version::<N>(state, running, memory, 0))?;
    }
    state.next = running;
    None
}

impl<'c> Run<'_, '_, 'c> {
    /// Nothing may be left to do after this.
    #[inline(always)]
    pub fn hand_over(&mut self, next: &'c Instruction<'c>) {
        match self.room.wrapping_sub(1) {
            _ if cfg!(target_family = "wasm") => self.next = Some(next),
            0 => {
                cold_path();
                self.state.next = next;
            }
            room => self.next = (next.function)(self.state, next, self.memory, room),
        }
    }
}
