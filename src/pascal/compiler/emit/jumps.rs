//! Labels, jumps, and conditions, which become jumps.

use super::operands::{Pending, Whole};
use super::places::slot_of;
use super::{Emitter, costs};
use crate::pascal::code::instructions::{Detail, Op, Size, Target, Work};
use crate::pascal::code::integer::{Relation, Width};
use crate::pascal::code::operand::Operand;
use crate::pascal::code::slot::{Register, Slot};
use crate::pascal::compiler::tree::{Expr, Label, Place};

/// So few nanoseconds are not worth an instruction of their own, and count with what follows.
const NEGLIGIBLE_TICKS: u32 = 8;

impl Emitter {
    pub(super) fn place_label(&mut self, label: Label) {
        if self.unspent > NEGLIGIBLE_TICKS {
            self.spend();
        }
        self.run_has_recorded_time = false;
        self.labels[label.0 as usize] = self.here();
        self.latest_label = self.here();
    }

    pub(super) fn jump(&mut self, label: Label) {
        self.branch(Op::new(Work::Jump, &[], Detail::None), label, costs::INSTRUCTION);
    }

    fn branch(&mut self, op: Op, label: Label, nanos: u32) {
        self.end_run(Op { target: Some(label.0), ..op }, nanos);
    }

    pub(super) fn next_turn(
        &mut self,
        variable: &Place,
        width: Width,
        limit: i16,
        step: i8,
        body: Label,
    ) {
        let Some(variable) = slot_of(variable) else {
            unreachable!("the checker spells out any other loop")
        };

        let operands =
            [variable, Slot::local(limit.into())].map(|slot| Operand::simple(slot, width.size()));
        let step = Detail::Plus(i16::from(step).cast_unsigned());
        let turn = Op::new(Work::NextTurn(Size::of(width.size())), &operands, step);
        self.branch(turn, body, costs::turn(width));
    }

    /// Jumps if `condition` comes out as `wanted`.
    pub(super) fn jump_if(&mut self, condition: Expr, wanted: bool, label: Label, free: Register) {
        match condition {
            Expr::Integer(value) if (value != 0) == wanted => self.jump(label),
            Expr::Integer(_) => {}
            Expr::Not(inner) => self.jump_if(*inner, !wanted, label, free),
            Expr::And(pair) => self.jump_if_either(*pair, false, wanted, label, free),
            Expr::Or(pair) => self.jump_if_either(*pair, true, wanted, label, free),
            Expr::Compare(relation, pair) => {
                let relation = if wanted { relation } else { relation.negated() };
                self.jump_if_related(*pair, relation, label, free);
            }
            Expr::CompareReals(relation, pair) => {
                let relation = if wanted { relation } else { relation.negated() };
                let operands = self.pair(*pair, free, Self::real);
                self.count(costs::COMPARE_REALS);
                let compare = Op::new(Work::CompareReals, &operands, Detail::Relation(relation));
                self.branch(compare, label, costs::INSTRUCTION);
            }
            Expr::Among(value, ranges) => {
                let value = self.number(*value, free).settled(self, free);
                let found = if wanted { label } else { self.new_label() };
                for range in ranges {
                    self.jump_if_in(value, range, found);
                }
                if !wanted {
                    self.jump(label);
                    self.place_label(found);
                }
            }
            value => self.jump_if(value.differs_from_zero(), wanted, label, free),
        }
    }

    /// For `and` and `or`, whose result is `decisive` as soon as either side is.
    fn jump_if_either(
        &mut self,
        [left, right]: [Expr; 2],
        decisive: bool,
        wanted: bool,
        label: Label,
        free: Register,
    ) {
        if wanted == decisive {
            self.jump_if(left, wanted, label, free);
            return self.jump_if(right, wanted, label, free);
        }

        let decided = self.new_label();
        self.jump_if(left, decisive, decided, free);
        self.jump_if(right, wanted, label, free);
        self.place_label(decided);
    }

    fn jump_if_related(
        &mut self,
        pair: [Expr; 2],
        relation: Relation,
        label: Label,
        free: Register,
    ) {
        if let [left, Expr::Integer(right)] = pair {
            let value = self.number(left, free);
            let solutions = relation.solutions(right, value.width);
            return self.test(value, solutions, costs::INSTRUCTION, label);
        }

        let [left, right] = self.pair(pair, free, Self::number);
        let common = [Width::Byte, Width::Integer, Width::Word]
            .into_iter()
            .find(|&width| left.fits(width) && right.fits(width));
        let width = common.unwrap_or(Width::LongInt);
        let (first, more) = relation.differences();
        let operands = [left.source(), right.source()];
        let compare = Op::new(Work::Compare(width), &operands, Detail::Range { first, more });
        self.branch(compare, label, costs::INSTRUCTION);
    }

    pub(super) fn jump_if_in(&mut self, value: Whole, range: (i32, i32), label: Label) {
        if range.0 <= range.1 {
            self.test(value, value.width.overlap(range), costs::BRANCH, label);
        }
    }

    /// Jumps if the value is from the first of `solutions` to the last, which may wrap round in its width.
    fn test(&mut self, value: Whole, solutions: Option<(i32, i32)>, nanos: u32, label: Label) {
        let Some((first, last)) = solutions else {
            return self.end_run(Op::new(Work::Spend, &[], Detail::None), nanos);
        };

        let size = Size::of(value.width.size());
        let more = size.width().wrap(last.wrapping_sub(first)).cast_unsigned();
        let range = Detail::Range { first: first.into(), more: more.into() };
        self.branch(Op::new(Work::Test(size), &[value.source()], range), label, nanos);
    }

    /// Leaves 1 or 0.
    pub(super) fn truth(&mut self, condition: Expr, to: Operand, free: Register) {
        let is_false = self.new_label();
        let done = self.new_label();
        self.jump_if(condition, false, is_false, free);
        self.put(Expr::Integer(1), to, free);
        self.jump(done);

        self.place_label(is_false);
        self.put(Expr::Integer(0), to, free);
        self.place_label(done);
    }

    /// Until a routine is complete, the targets of its jumps are the numbers of labels.
    pub(super) fn resolve_labels(&mut self, entry: Target) {
        for target in self.program.code[entry as usize..].iter_mut().flat_map(|op| &mut op.target) {
            *target = self.labels[*target as usize];
        }
    }
}
