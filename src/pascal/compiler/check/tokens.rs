//! Taking tokens, and saying which one was expected.

use super::{Checked, Checker, effort};
use crate::language::{Message, Part, sentence};
use crate::pascal::compiler::syntax::{Name, Position, Refusal, Switch, Symbol, TokenKind};

impl Checker {
    pub(super) fn advance(&mut self) -> Checked<()> {
        self.spend(effort::TOKEN)?;
        let module = &mut self.module;
        module.switches = module.token.switches;
        module.end_of_taken = module.tokens.offset();
        module.token = module.tokens.next_token(&mut self.sources)?;
        self.stop_at_probe()
    }

    pub(super) fn position(&self) -> Position {
        self.module.token.position
    }

    /// As of the last token that was taken, so that in `Reset(F) {$I+};` the directive comes late.
    pub(super) fn is_on(&self, switch: Switch) -> bool {
        self.module.switches.has(switch)
    }

    pub(super) fn symbol(&self) -> Option<Symbol> {
        if let TokenKind::Symbol(symbol) = self.module.token.kind { Some(symbol) } else { None }
    }

    pub(super) fn is_at(&self, symbol: Symbol) -> bool {
        self.symbol() == Some(symbol)
    }

    pub(super) fn is_at_name(&self) -> bool {
        matches!(self.module.token.kind, TokenKind::Name(_))
    }

    /// For words such as `far`, which are not reserved.
    pub(super) fn is_at_word(&self, word: &str) -> bool {
        matches!(&self.module.token.kind, TokenKind::Name(name) if name.is(word))
    }

    pub(super) fn accept(&mut self, symbol: Symbol) -> Checked<bool> {
        let is_there = self.is_at(symbol);
        if is_there {
            self.advance()?;
        }
        Ok(is_there)
    }

    pub(super) fn accept_word(&mut self, word: &str) -> Checked<bool> {
        let is_there = self.is_at_word(word);
        if is_there {
            self.advance()?;
        }
        Ok(is_there)
    }

    pub(super) fn expect(&mut self, symbol: Symbol) -> Checked<()> {
        if self.accept(symbol)? { Ok(()) } else { Err(self.expected(symbol.to_message())) }
    }

    pub(super) fn expected(&self, what: Message) -> Refusal {
        let advice = self.advice_on_sign().unwrap_or_else(|| "".to_message());
        self.position().refuses(sentence!(ExpectedButFound, what, self.module.token.kind, advice))
    }

    pub(super) fn name(&mut self) -> Checked<(Name, Position)> {
        let position = self.position();
        match self.module.token.kind.clone() {
            TokenKind::Name(name) => {
                self.note_place(&name, position);
                self.advance()?;
                Ok((name, position))
            }
            _ => Err(self.expected(sentence!(AName))),
        }
    }

    /// One or more of something, with commas between them.
    pub(super) fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Checked<T>,
    ) -> Checked<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.accept(Symbol::Comma)? {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub(super) fn in_parentheses<T>(
        &mut self,
        inside: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        self.expect(Symbol::Open)?;
        let inside = inside(self)?;
        self.expect(Symbol::Close)?;
        Ok(inside)
    }
}
