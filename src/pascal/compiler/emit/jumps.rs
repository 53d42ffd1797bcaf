//! Labels, jumps, and conditions, which become jumps.

use super::{Emitter, costs};
use crate::pascal::code::integer::Relation;
use crate::pascal::code::program::{Op, Register, Source, Target};
use crate::pascal::compiler::tree::{Expr, Label};

/// So few nanoseconds are not worth an instruction of their own, and count with what follows.
const NEGLIGIBLE_TICKS: u32 = 8;

impl Emitter {
    pub(super) fn place_label(&mut self, label: Label) {
        if self.unspent > NEGLIGIBLE_TICKS {
            self.spend();
        }
        self.run_has_recorded_time = false;
        self.labels[label.0 as usize] = self.here();
    }

    pub(super) fn jump(&mut self, label: Label) {
        let ticks = self.ticks_with(costs::INSTRUCTION);
        self.push(Op::Jump { target: label.0, ticks });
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
            Expr::Among(value, ranges) => {
                let value = self.source(*value, free);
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
        let target = label.0;
        if let [left, Expr::Integer(right)] = pair {
            let value = self.source(left, free);
            if let Some((first, more)) = relation.solutions(right) {
                let ticks = self.ticks_with(costs::INSTRUCTION);
                self.push(Op::JumpIfAmong { value, first, more, target, ticks });
            }
            return;
        }

        let [left, right] = self.operands(pair, free, Self::source);
        let ticks = self.ticks_with(costs::INSTRUCTION);
        self.push(Op::JumpIf { left, relation, right, target, ticks });
    }

    pub(super) fn jump_if_in(&mut self, value: Source, (first, last): (i32, i32), label: Label) {
        if first <= last {
            let ticks = self.ticks_with(costs::BRANCH);
            self.push(Op::JumpIfAmong {
                value,
                first,
                more: last.abs_diff(first),
                target: label.0,
                ticks,
            });
        }
    }

    /// Leaves 1 or 0.
    pub(super) fn truth(&mut self, condition: Expr, to: Register) {
        let is_false = self.new_label();
        let done = self.new_label();
        self.jump_if(condition, false, is_false, to);
        self.push(Op::Set { to, from: Source::Constant(1) });
        self.jump(done);

        self.place_label(is_false);
        self.push(Op::Set { to, from: Source::Constant(0) });
        self.place_label(done);
    }

    /// Until a routine is complete, the targets of its jumps are the numbers of labels.
    pub(super) fn resolve_labels(&mut self, entry: Target) {
        for op in &mut self.program.code[entry as usize..] {
            if let Op::Jump { target, .. }
            | Op::JumpIf { target, .. }
            | Op::JumpIfAmong { target, .. }
            | Op::NextTurn { target, .. } = op
            {
                *target = self.labels[*target as usize];
            }
        }
    }
}
