//! The code with which Turbo Pascal starts and ends an `assembler` routine.

use crate::pascal::code::program::RoutineId;
use crate::pascal::compiler::check::{Checked, Checker};
use crate::pascal::compiler::syntax::Switch;

const PUSH_BP_AND_COPY_SP: [u8; 3] = [0x55, 0x89, 0xE5];
const COPY_BP_TO_SP: [u8; 2] = [0x89, 0xEC];
const POP_BP: u8 = 0x5D;
const ENTER: u8 = 0xC8;
const LEAVE: u8 = 0xC9;

impl Checker {
    /// A routine with no arguments and no variables has no frame, so a table of data is only followed
    /// by its RET.
    pub(super) fn frame_code(&mut self, routine: RoutineId) -> Checked<(Vec<u8>, Vec<u8>)> {
        let variables = self.body()?.frame_used.next_multiple_of(2);
        let [low, high] = variables.to_le_bytes();
        let is_286 = self.is_on(Switch::Instructions286);
        let has_frame = variables > 0 || self.compiled(routine).argument_size > 0;

        let (opening, mut closing) = match variables {
            _ if !has_frame => (vec![], vec![]),
            0 => (PUSH_BP_AND_COPY_SP.into(), vec![if is_286 { LEAVE } else { POP_BP }]),
            _ if is_286 => (vec![ENTER, low, high, 0], vec![LEAVE]),
            _ => {
                let subtract_from_sp =
                    if variables < 128 { &[0x83, 0xEC, low][..] } else { &[0x81, 0xEC, low, high] };
                (
                    [&PUSH_BP_AND_COPY_SP, subtract_from_sp].concat(),
                    [&COPY_BP_TO_SP[..], &[POP_BP]].concat(),
                )
            }
        };

        let far_bit = if self.heading(routine).is_far { 8 } else { 0 };
        match self.compiled(routine).removed_size() {
            0 => closing.push(0xC3 | far_bit),
            size => closing.extend([0xC2 | far_bit].into_iter().chain(size.to_le_bytes())),
        }
        Ok((opening, closing))
    }
}
