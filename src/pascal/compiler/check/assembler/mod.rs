//! `asm` blocks. They become the bytes that Turbo Pascal made of them, so that `db`, `inline`, data
//! between instructions and code that patches itself need nothing of their own. `pc::x86` runs them.

mod encode;
mod expressions;
mod frame;
mod inline;
mod operand;

use super::scopes::Meaning;
use super::storage::MAX_SEGMENT;
use super::types::TypeId;
use super::{Checked, Checker, effort};
use crate::language::{Message, sentence};
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::machine_code;
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::program::RoutineId;
use crate::pascal::compiler::syntax::{AsmToken, Name, Position, Refusal};
use crate::pascal::compiler::tree::{Action, Expr, Label};
use encode::{Encoder, Encoding};
use operand::{Operand, Reach, Value};
use std::collections::HashMap;

/// The label of a whole routine's first byte. No source can spell it.
const OWN_START: &str = "@ start";

struct Instruction {
    /// In lower case. A prefix such as `rep` is an instruction of its own.
    mnemonic: String,
    operands: Vec<Operand>,
    position: Position,
    /// A jump starts short, and grows if that does not reach.
    is_long: bool,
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
    /// The routine, if the block is all of one.
    whole_routine: Option<RoutineId>,
    /// After a dot, the type whose fields are known by their names.
    record: Option<TypeId>,
}

impl Checker {
    /// From `asm` to its `end`, among Pascal's statements.
    pub(super) fn assembler_block(&mut self) -> Checked<()> {
        let mut block = Block::new(self, None);
        block.read()?;
        let entrances = block.entrances()?;
        block.add_bytes(machine_code::exit(0));
        let exits = block.add_exits()?;
        let (start, layout) = block.place()?;

        let run_from = |offset: i32| {
            let run = Expr::built_in(
                BuiltIn::RunMachineCode,
                [Pointer::new(start.segment, offset as u16).into()],
            );
            Action::Switch(
                run,
                (1..).zip(&exits).map(|(number, &label)| ((number, number), label)).collect(),
            )
        };
        self.add(run_from(start.offset.into()))?;

        let done = self.emitter.new_label();
        for (label, number) in entrances {
            self.add(Action::Goto(done))?;
            self.add(Action::Label(label))?;
            self.add(run_from(layout.labels[number]))?;
        }
        self.add(Action::Label(done))?;
        self.advance()
    }

    /// The same for the body of an `assembler` routine, which gets its frame and its return.
    pub(super) fn assembler_routine(&mut self) -> Checked<()> {
        let routine = self.body()?.routine;
        let (opening, closing) = self.frame_code(routine)?;
        let mut block = Block::new(self, Some(routine));
        block.mark(Name::new(OWN_START), block.position)?;
        block.add_bytes(opening);
        block.read()?;
        block.add_bytes(closing);
        if let Some(&(_, position)) = block.labels.iter().find(|(marked, _)| marked.is_none()) {
            return Err(position.refuses(sentence!(AsmLabelMissing)));
        }

        let (start, _) = block.place()?;
        self.set_machine_code(routine, start);
        self.advance()
    }
}

impl<'a> Block<'a> {
    fn new(checker: &'a mut Checker, whole_routine: Option<RoutineId>) -> Self {
        checker.forget_value_parameters();
        let position = checker.position();
        Self {
            checker,
            token: AsmToken::Mark(';'),
            position,
            last_line: position.line,
            instructions: Vec::new(),
            label_numbers: HashMap::new(),
            labels: Vec::new(),
            whole_routine,
            record: None,
        }
    }

    fn read(&mut self) -> Checked<()> {
        while !self.is_at_word("end") {
            self.statement()?;
        }
        Ok(())
    }

    fn add_bytes(&mut self, bytes: Vec<u8>) {
        let operands = vec![Operand::Value(Value { text: Some(bytes), ..Value::default() })];
        self.instructions.push(Instruction {
            mnemonic: "db".into(),
            operands,
            position: self.position,
            is_long: false,
        });
    }

    fn mark(&mut self, name: Name, position: Position) -> Checked<()> {
        let label = self.label(name, position);
        match self.labels[label].0.replace(self.instructions.len()) {
            Some(_) => Err(position.refuses(sentence!(AsmLabelTwice))),
            None => Ok(()),
        }
    }

    fn advance(&mut self) -> Checked<()> {
        self.checker.spend(effort::TOKEN)?;
        self.last_line = self.position.line;
        (self.token, self.position) =
            self.checker.module.tokens.next_asm_token(&mut self.checker.sources)?;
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
            return self.mark(name, position);
        }

        let mut mnemonic = name.as_str().to_lowercase();
        if mnemonic == "ret" {
            let routine = self.checker.body()?.routine;
            let is_far =
                !self.checker.body()?.is_outermost && self.checker.reach_of(routine) == Reach::Far;
            mnemonic.push(if is_far { 'f' } else { 'n' });
        }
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

    /// Each label's name and number, in the order of those.
    fn labels_by_name(&self) -> Vec<(Name, usize)> {
        let mut all: Vec<_> =
            self.label_numbers.iter().map(|(name, &number)| (name.clone(), number)).collect();
        all.sort_by_key(|&(_, number)| number);
        all
    }

    /// Pascal's labels that are marked in the block, by which a `goto` or another block comes in.
    fn entrances(&mut self) -> Checked<Vec<(Label, usize)>> {
        let mut entrances = Vec::new();
        for (name, number) in self.labels_by_name() {
            if self.labels[number].0.is_some()
                && let Some(Meaning::Label(label, depth)) = self.checker.look_up(&name)
                && depth == self.checker.depth()
                && self.checker.body()?.placed_labels.insert(label)
            {
                entrances.push((label, number));
            }
        }
        Ok(entrances)
    }

    /// Each of Pascal's labels outside the block gets an exit, and those are numbered from 1.
    fn add_exits(&mut self) -> Checked<Vec<Label>> {
        let mut exits = Vec::new();
        for (name, number) in self.labels_by_name() {
            let (None, position) = self.labels[number] else { continue };
            let Some(Meaning::Label(label, _)) = self.checker.look_up(&name) else {
                return Err(position.refuses(sentence!(AsmLabelMissing)));
            };
            self.mark(name, position)?;
            self.checker.body()?.gotos.push((label, position));
            exits.push(label);
            self.add_bytes(machine_code::exit(exits.len() as u16));
        }
        Ok(exits)
    }

    /// Adds the block to the module's machine code.
    fn place(mut self) -> Checked<(Pointer, Encoding)> {
        let mut start = self.checker.next_code(0)?;
        loop {
            let layout = self.lay_out(start)?;
            // It moves at most once, to a new segment.
            if start == self.checker.next_code(layout.size)? {
                let code = self.encode(&layout)?.concat();
                return Ok((self.checker.add_code(&code)?, layout));
            }
            start = self.checker.next_code(0)?;
        }
    }

    /// Finds each instruction's address. Jumps grow until all of them reach.
    fn lay_out(&mut self, start: Pointer) -> Checked<Encoding> {
        let mut layout = Encoding { segment: start.segment, ..Encoding::default() };
        loop {
            let mut size = 0;
            let mut starts = vec![start.offset.into()];
            for bytes in self.encode(&layout)? {
                size += bytes.len();
                starts.push(starts[0] + size as i32);
            }
            self.checker.spend(4 * self.instructions.len() + self.labels.len() + size)?;
            let labels =
                self.labels.iter().map(|(marked, _)| starts[marked.unwrap_or(0)]).collect();
            layout = Encoding { starts, labels, size, ..layout };

            let mut has_grown = false;
            for (index, instruction) in self.instructions.iter_mut().enumerate() {
                if !instruction.is_long && layout.is_out_of_reach(index, instruction) {
                    instruction.is_long = true;
                    has_grown = true;
                }
            }
            if !has_grown || size > MAX_SEGMENT as usize {
                return Ok(layout);
            }
        }
    }

    fn encode(&self, layout: &Encoding) -> Checked<Vec<Vec<u8>>> {
        let encode = |(index, instruction): (usize, &Instruction)| {
            Encoder::new(layout, index).instruction(instruction).ok_or_else(|| {
                let name = &instruction.mnemonic;
                instruction.position.refuses(sentence!(BadInstruction, name))
            })
        };
        self.instructions.iter().enumerate().map(encode).collect()
    }
}
