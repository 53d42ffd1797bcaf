//! Compiles up to a place in a source, and stops there to be asked what is known. An editor's source
//! is unfinished, so on the way a statement or a declaration with an error is skipped.

use super::{Checked, Checker, STACK_BYTES, Settings};
use crate::language::{Message, sentence};
use crate::pascal::compiler::syntax::{Name, Position, Sources, Symbol, TokenKind, TokenStream};
use crate::stack;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub struct Probe {
    path: PathBuf,
    offset: u32,
    is_reached: bool,
    /// Where each name was read, by the address of its spelling, which is held so that it stays.
    places: HashMap<*const u8, (Name, Position)>,
}

/// Gives `ask` the compiler as it is just before the token at `offset`, or as near as it can get.
pub(super) fn ask_at<T>(
    sources: Sources,
    settings: Settings,
    (path, offset): (&Path, u32),
    ask: impl FnOnce(&mut Checker) -> T,
) -> T {
    let mut checker = Checker::new(sources, settings);
    let places = HashMap::new();
    checker.probe = Some(Probe { path: path.into(), offset, is_reached: false, places });

    stack::with_room(STACK_BYTES, move || {
        // Nothing is undone after an error, so all scopes are still open.
        let _ = checker.program();
        ask(&mut checker)
    })
}

impl Checker {
    pub(super) fn stop_at_probe(&mut self) -> Checked<()> {
        let position = self.position();
        let Some(probe) = &mut self.probe else { return Ok(()) };
        let file = self.sources.file(position.file);
        if position.offset < probe.offset || file.is_built_in || file.path != probe.path {
            return Ok(());
        }
        probe.is_reached = true;
        Err(position.refuses(Message::NONE))
    }

    fn is_on_way_to_probe(&self) -> bool {
        self.probe.as_ref().is_some_and(|probe| !probe.is_reached)
    }

    pub(super) fn may_lack_semicolon(&self) -> bool {
        self.is_on_way_to_probe() && self.is_at_name()
    }

    /// Reads a statement or a declaration. On the way to a probe, one with an error is skipped.
    pub(super) fn forgiving(&mut self, read: impl FnOnce(&mut Self) -> Checked<()>) -> Checked<()> {
        let (module, scopes) = (self.module.number, self.module.scopes.len());
        match read(self) {
            Err(_) if self.is_on_way_to_probe() && self.module.number == module => {
                self.module.scopes.truncate(scopes);
                self.skip_to_separator()
            }
            outcome => outcome,
        }
    }

    fn skip_to_separator(&mut self) -> Checked<()> {
        use Symbol::{Begin, Case, End, Record, Repeat, Semicolon, Until};
        let mut depth = 0;
        loop {
            match self.symbol() {
                Some(Semicolon | End | Until) if depth == 0 => return Ok(()),
                Some(Begin | Case | Record | Repeat) => depth += 1,
                Some(End | Until) => depth -= 1,
                _ if self.module.token.kind == TokenKind::EndOfFile => {
                    return Err(self.expected(sentence!(AStatement)));
                }
                _ => {}
            }
            self.advance()?;
        }
    }

    pub(super) fn note_place(&mut self, name: &Name, position: Position) {
        if let Some(probe) = &mut self.probe {
            probe.places.insert(name.as_str().as_ptr(), (name.clone(), position));
        }
    }

    /// For a name as a scope or a record has it.
    pub(super) fn place_of_declaration(&self, name: &Name) -> Option<Position> {
        Some(self.probe.as_ref()?.places.get(&name.as_str().as_ptr())?.1)
    }

    /// Reads all of `text` as if it stood at the probe.
    pub(super) fn read_text<T>(
        &mut self,
        text: &str,
        read: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        let file = self.sources.add_built_in("", text);
        self.module.tokens = TokenStream::new(file, &self.sources, self.module.switches);
        self.module.token.switches = self.module.switches;
        self.operators = 0;
        self.advance()?;

        let read = read(self)?;
        if self.module.token.kind != TokenKind::EndOfFile {
            return Err(self.expected(sentence!(WatchEnd)));
        }
        Ok(read)
    }
}
