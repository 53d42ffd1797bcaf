//! `asm` blocks. They become real machine code among the literals, so that `db`, `inline` and
//! data between instructions need nothing of their own. `pc::x86` runs it.

mod encode;
mod expressions;
mod inline;
mod operand;

use super::scopes::Meaning;
use super::{Checked, Checker, effort};
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::memory::Pointer;
use crate::pascal::compiler::sentences::{Message, sentence};
use crate::pascal::compiler::syntax::{AsmToken, Name, Position, Refusal};
use crate::pascal::compiler::tree::{Action, Expr, Label};
use encode::{Encoder, Layout};
use operand::Operand;
use std::collections::HashMap;

const MAX_CODE_BYTES: usize = 65000;

struct Instruction {
    /// In lower case. A prefix such as `rep` is an instruction of its own.
    mnemonic: String,
    operands: Vec<Operand>,
    position: Position,
    /// A jump starts short, and grows if that does not reach.
    is_long: bool,
}

impl Instruction {
    fn is_data(&self) -> bool {
        ["db", "dw", "dd"].contains(&self.mnemonic.as_str())
    }
}

/// A block that is being read.
struct Block<'a> {
    checker: &'a mut Checker,
    token: AsmToken,
    position: Position,
    /// The line of the token before, since a line's end also ends an instruction.
    last_line: u32,
    instructions: Vec<Instruction>,
    label_numbers: HashMap<Name, usize>,
    /// For each label, the instruction that it marks, and where it was first named.
    labels: Vec<(Option<usize>, Position)>,
}

impl Checker {
    /// From `asm` to its `end`.
    pub(super) fn assembler_block(&mut self) -> Checked<()> {
        self.forget_value_parameters();
        let start = self.position();
        let mut block = Block {
            checker: self,
            token: AsmToken::Mark(';'),
            position: start,
            last_line: start.line,
            instructions: Vec::new(),
            label_numbers: HashMap::new(),
            labels: Vec::new(),
        };
        while !block.is_at_word("end") {
            block.statement()?;
        }

        let exits = block.add_exits()?;
        let mut layout = block.lay_out()?;
        let size = layout.size;
        let segment = block.checker.reserve_code(size)?;
        layout.segment = segment;
        let code = block.encode(&layout)?.concat();
        let is_data = block.instructions.iter().all(Instruction::is_data) && size > 0;
        self.storage.memory.set_bytes(Pointer::new(segment, 0), &code);

        // Programs kept large tables in an `assembler` routine, to spare the data segment.
        let routine = self.body()?.routine;
        if is_data && self.compiled(routine).is_machine_code {
            self.heading_mut(routine).data = Some(Pointer::new(segment, 0));
        }

        let exit_count = exits.len() as u16;
        let run = Expr::built_in(
            BuiltIn::RunMachineCode,
            [segment, size as u16 - exit_count, exit_count].map(Expr::from),
        );
        let cases = (1..).zip(exits).map(|(number, label)| ((number, number), label));
        self.add(Action::Switch(run, cases.collect()))?;
        self.advance()
    }

    /// Each piece of code starts a segment.
    fn reserve_code(&mut self, size: usize) -> Checked<u16> {
        if size > MAX_CODE_BYTES {
            return Err(self.position().refuses(sentence!(TooMuchCode, MAX_CODE_BYTES)));
        }
        Ok(self.reserve(size + 15)?.linear().div_ceil(16) as u16)
    }
}

impl Block<'_> {
    fn advance(&mut self) -> Checked<()> {
        self.checker.spend(effort::TOKEN)?;
        self.last_line = self.position.line;
        (self.token, self.position) =
            self.checker.module.lexer.next_asm_token(&mut self.checker.sources)?;
        Ok(())
    }

    fn is_at_word(&self, word: &str) -> bool {
        matches!(&self.token, AsmToken::Word(name) if name.is(word))
    }

    fn is_at_end_of_instruction(&self) -> bool {
        self.position.line != self.last_line
            || self.token == AsmToken::Mark(';')
            || self.is_at_word("end")
    }

    fn accept(&mut self, mark: char) -> Checked<bool> {
        let is_there = self.token == AsmToken::Mark(mark);
        if is_there {
            self.advance()?;
        }
        Ok(is_there)
    }

    fn expected(&self, what: Message) -> Refusal {
        self.position.refuses(sentence!(Expected, what))
    }

    fn label(&mut self, name: Name, position: Position) -> usize {
        *self.label_numbers.entry(name).or_insert_with(|| {
            self.labels.push((None, position));
            self.labels.len() - 1
        })
    }

    /// A label, a prefix, or an instruction.
    fn statement(&mut self) -> Checked<()> {
        if self.accept(';')? {
            return Ok(());
        }
        let position = self.position;
        let AsmToken::Word(name) = self.token.clone() else {
            return Err(self.expected(sentence!(AnInstruction)));
        };
        self.advance()?;

        if self.accept(':')? {
            let label = self.label(name, position);
            return match self.labels[label].0.replace(self.instructions.len()) {
                Some(_) => Err(position.refuses(sentence!(AsmLabelTwice))),
                None => Ok(()),
            };
        }

        let mnemonic = name.as_str().to_lowercase();
        let mut operands = Vec::new();
        if !encode::is_prefix(&mnemonic) && !self.is_at_end_of_instruction() {
            operands.push(self.operand()?);
            while self.accept(',')? {
                operands.push(self.operand()?);
            }
            if !self.is_at_end_of_instruction() {
                return Err(self.expected(sentence!(CommaOrEndOfInstruction)));
            }
        }
        self.checker.spend(effort::STATEMENT)?;
        self.instructions.push(Instruction { mnemonic, operands, position, is_long: false });
        Ok(())
    }

    /// A jump to one of Pascal's labels outside the block lands some bytes past its end. How many
    /// says which label it was.
    fn add_exits(&mut self) -> Checked<Vec<Label>> {
        let mut unmarked: Vec<_> = self
            .label_numbers
            .iter()
            .filter(|(_, number)| self.labels[**number].0.is_none())
            .collect();
        unmarked.sort_by_key(|(_, number)| **number);

        let mut exits = Vec::new();
        for (name, &number) in unmarked {
            let position = self.labels[number].1;
            let Some(Meaning::Label(label, _)) = self.checker.look_up(name) else {
                return Err(position.refuses(sentence!(AsmLabelMissing)));
            };
            self.instructions.push(Instruction {
                mnemonic: "nop".into(),
                operands: Vec::new(),
                position,
                is_long: false,
            });
            self.labels[number].0 = Some(self.instructions.len());
            self.checker.body()?.gotos.push((label, position));
            exits.push(label);
        }
        Ok(exits)
    }

    /// Finds each instruction's address. Jumps grow until all of them reach.
    fn lay_out(&mut self) -> Checked<Layout> {
        let mut layout = Layout::default();
        loop {
            let mut size = 0;
            let mut starts = vec![0];
            for bytes in self.encode(&layout)? {
                size += bytes.len();
                starts.push(size as i32);
            }
            self.checker.spend(4 * self.instructions.len() + self.labels.len() + size)?;
            let labels =
                self.labels.iter().map(|(marked, _)| starts[marked.unwrap_or(0)]).collect();
            layout = Layout { starts, labels, size, segment: 0 };

            let mut has_grown = false;
            for (index, instruction) in self.instructions.iter_mut().enumerate() {
                if !instruction.is_long && layout.is_out_of_reach(index, instruction) {
                    instruction.is_long = true;
                    has_grown = true;
                }
            }
            if !has_grown || size > MAX_CODE_BYTES {
                return Ok(layout);
            }
        }
    }

    fn encode(&self, layout: &Layout) -> Checked<Vec<Vec<u8>>> {
        let encode = |(index, instruction): (usize, &Instruction)| {
            Encoder::new(layout, index).instruction(instruction).ok_or_else(|| {
                let name = &instruction.mnemonic;
                instruction.position.refuses(sentence!(BadInstruction, name))
            })
        };
        self.instructions.iter().enumerate().map(encode).collect()
    }
}
