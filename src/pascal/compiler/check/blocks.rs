//! Which `begin`, `repeat` or `case` lacks its end. The compiler finds out only much later, since
//! each takes the `end` of the one around it. So indentation is the witness.

use super::scopes::Meaning;
use super::{Checked, Checker};
use crate::language::sentence;
use crate::pascal::compiler::syntax::{Position, Refusal, Symbol, TokenKind};

#[derive(Clone, Copy)]
struct Block {
    opener: Symbol,
    position: Position,
    /// Of its line.
    indentation: usize,
}

/// Those of one routine.
#[derive(Default)]
pub struct Blocks {
    open: Vec<Block>,
    /// The first whose `end` stood where that of the block around it belongs.
    suspect: Option<Block>,
}

impl Blocks {
    pub fn is_any_open(&self) -> bool {
        !self.open.is_empty()
    }
}

impl Checker {
    pub(super) fn indentation(&self, position: Position) -> usize {
        let (before, _) = self.sources.line_around(position);
        let blanks = before.chars().take_while(|c| c.is_whitespace());
        blanks.fold(0, |width, c| if c == '\t' { (width / 8 + 1) * 8 } else { width + 1 })
    }

    /// Takes the word that opens one.
    pub(super) fn open_block(&mut self, opener: Symbol) -> Checked<()> {
        let position = self.position();
        let block = Block { opener, position, indentation: self.indentation(position) };
        self.body()?.blocks.open.push(block);
        self.expect(opener)
    }

    /// Takes its `end` or its `until`.
    pub(super) fn close_block(&mut self) -> Checked<()> {
        let indentation = self.indentation(self.position());
        let Blocks { open, suspect } = &mut self.body()?.blocks;

        if let Some(block) = open.pop() {
            let is_outer_end = open.last().is_some_and(|outer| indentation <= outer.indentation);
            if indentation == block.indentation {
                // All inside it was in balance, however it was laid out.
                suspect.take_if(|inner| inner.position.offset > block.position.offset);
            } else if indentation < block.indentation && is_outer_end {
                suspect.get_or_insert(block);
            }
        }
        self.advance()
    }

    /// The error, if the current token cannot stand inside a block, or is the wrong end for it.
    pub(super) fn unclosed_block(&self) -> Option<Refusal> {
        use Symbol::*;
        let Blocks { open, suspect } = &self.bodies.last()?.blocks;
        let innermost = *open.last()?;

        let block = match self.symbol() {
            Some(End) if innermost.opener == Repeat => {
                suspect.filter(|inner| inner.opener == Repeat).unwrap_or(innermost)
            }
            Some(
                Dot | Until | Procedure | Function | Constructor | Destructor | Implementation,
            ) => suspect.unwrap_or(innermost),
            None if self.module.token.kind == TokenKind::EndOfFile => suspect.unwrap_or(innermost),
            Some(Else)
                if open.len() > 1
                    && self.indentation(self.position()) <= innermost.indentation
                    && self.position().line > innermost.position.line =>
            {
                innermost
            }
            _ => return None,
        };
        Some(self.lacks_end(block))
    }

    /// The error, if a statement stands where the label of a `case` belongs.
    pub(super) fn statement_for_choice(&self) -> Option<Refusal> {
        use Symbol::*;
        let is_statement = match self.peek_meaning() {
            Some(Meaning::Routine(_) | Meaning::Method(..) | Meaning::Intrinsic(_)) => true,
            Some(Meaning::Variable(_)) => self
                .sources
                .line_around(self.position())
                .1
                .split(':')
                .nth(1)
                .is_some_and(|rest| rest.starts_with('=')),
            _ => matches!(self.symbol(), Some(Begin | If | Case | While | Repeat | For | With)),
        };
        let case = *self.bodies.last()?.blocks.open.last()?;

        match is_statement {
            true if self.indentation(self.position()) <= case.indentation
                && self.position().line > case.position.line =>
            {
                Some(self.lacks_end(case))
            }
            true => {
                Some(self.position().refuses(sentence!(StatementForChoice, case.position.line)))
            }
            false => self.unclosed_block(),
        }
    }

    fn lacks_end(&self, block: Block) -> Refusal {
        let closer = if block.opener == Symbol::Repeat { Symbol::Until } else { Symbol::End };
        let found = &self.module.token.kind;
        self.position().refuses(sentence!(
            Unclosed,
            block.opener,
            block.position.line,
            closer,
            found.clone()
        ))
    }
}
