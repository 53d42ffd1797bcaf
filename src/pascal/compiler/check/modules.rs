//! Programs, units and `uses`.
//!
//! A unit's interface is read when it is first named. Its implementation waits until no interface
//! is half read, since it may use a unit whose interface uses it.

use super::object_files::Placed;
use super::scopes::{Declared, Home, Meaning, Names, Scope};
use super::{Checked, Checker, advice, intrinsics};
use crate::language::{sentence, translate};
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::program::{RoutineId, SystemNames};
use crate::pascal::compiler::syntax::{
    FileId, Name, Position, Sources, Switches, Symbol, Token, TokenKind, TokenStream,
};
use crate::pascal::compiler::tree::Action;
use crate::pascal::notes::{Note, Remedy};
use std::rc::Rc;

pub const PROGRAM: usize = 0;
const SYSTEM: usize = 1;

/// A source of the user's cannot replace these.
const MAIN_UNITS: [&str; 5] = ["System", "Crt", "Graph", "Dos", "RetroCalls"];
const TURBO_VISION: [&str; 15] = [
    "App", "ColorSel", "Dialogs", "Drivers", "Editors", "HistList", "Memory", "Menus", "MsgBox",
    "Objects", "Outline", "StdDlg", "TextView", "Validate", "Views",
];

/// A program or a unit, as far as it has been read.
pub struct Module {
    pub number: usize,
    pub tokens: TokenStream,
    /// The next token, which has not been taken.
    pub token: Token,
    /// The offset at which the token before it ends.
    pub end_of_taken: u32,
    pub switches: Switches,
    pub scopes: Vec<Scope>,
    pub is_built_in: bool,
    pub is_in_interface: bool,
    pub object_files: Vec<Placed>,
}

pub struct Unit {
    pub name: Name,
    /// `None` until its interface is complete.
    pub exports: Option<Rc<Names>>,
    uses: Vec<usize>,
    unread_implementation: Option<Module>,
    initialization: Option<RoutineId>,
}

impl Module {
    pub fn new(number: usize, file: FileId, sources: &Sources, switches: Switches) -> Self {
        let position = Position { file, line: 1, offset: 0 };
        Self {
            number,
            tokens: TokenStream::new(file, sources, switches),
            token: Token { kind: TokenKind::EndOfFile, position, switches },
            end_of_taken: 0,
            switches,
            scopes: vec![Scope::Declared(Names::new())],
            is_built_in: sources.file(file).is_built_in,
            is_in_interface: false,
            object_files: Vec::new(),
        }
    }
}

impl Checker {
    // program = [ "program" name [ "(" names ")" ] ";" ] uses_clause block "."
    pub(super) fn program(&mut self) -> Checked<()> {
        self.add_unit(Name::new(""));
        self.advance()?;
        self.use_unit(Name::new("System"), self.position())?;
        self.read_implementations()?;

        if self.is_at(Symbol::Unit) {
            return self.lone_unit();
        }
        if self.accept(Symbol::Program)? {
            self.own_name()?;
            if self.is_at(Symbol::Open) {
                self.in_parentheses(|checker| checker.list(Self::name))?;
            }
            self.expect(Symbol::Semicolon)?;
        }
        self.uses_clause()?;
        self.read_implementations()?;

        self.declarations()?;
        if !self.is_at(Symbol::Begin) {
            return Err(self.expected(sentence!(BeginOrDeclaration)));
        }
        self.outermost_block(translate!(self.settings.language, MainProgram).into())?;
        self.end_module(0)?;
        self.check_external_calls()?;

        self.order_start_up(PROGRAM, &mut vec![false; self.units.len()]);
        Ok(())
    }

    fn lone_unit(&mut self) -> Checked<()> {
        if !self.settings.may_be_unit {
            return Err(self.position().refuses(sentence!(UnitForProgram)));
        }
        self.advance()?;
        let (name, _) = self.name()?;
        self.read_interface(&name, Sources::PROGRAM)?;
        self.read_implementations()
    }

    fn add_unit(&mut self, name: Name) -> usize {
        self.units.push(Unit {
            name,
            exports: None,
            uses: Vec::new(),
            unread_implementation: None,
            initialization: None,
        });
        self.units.len() - 1
    }

    fn own_name(&mut self) -> Checked<Name> {
        let (name, _) = self.name()?;
        self.make_visible(Names::from([(name.clone(), Meaning::Unit(self.module.number))]).into());
        Ok(name)
    }

    /// Puts names over those of earlier units, and under the module's own.
    fn make_visible(&mut self, names: Rc<Names>) {
        let scopes = &mut self.module.scopes;
        scopes.retain(|scope| !matches!(scope, Scope::Used(known) if Rc::ptr_eq(known, &names)));
        scopes.insert(scopes.len() - 1, Scope::Used(names));
    }

    // uses_clause = [ "uses" names ";" ]
    fn uses_clause(&mut self) -> Checked<()> {
        if !self.accept(Symbol::Uses)? {
            return Ok(());
        }

        let mut unit_names = Names::new();
        for (name, position) in self.list(Self::name)? {
            unit_names.insert(name.clone(), Meaning::Unit(self.use_unit(name, position)?));
        }
        // A unit's name hides anything of that name which a unit exports.
        self.make_visible(unit_names.into());
        self.expect(Symbol::Semicolon)
    }

    fn use_unit(&mut self, name: Name, position: Position) -> Checked<usize> {
        let number = match self.units.iter().position(|unit| unit.name == name) {
            Some(known) => known,
            None => self.nested(|checker| checker.load_unit(&name, position))?,
        };
        let Some(exports) = self.units[number].exports.clone() else {
            let cause = sentence!(CircularUnits, name);
            return Err(position.refuses(cause));
        };

        self.units[self.module.number].uses.push(number);
        self.make_visible(exports);
        Ok(number)
    }

    pub(super) fn load_unit(&mut self, name: &Name, position: Position) -> Checked<usize> {
        let file = self.find_unit(name, position)?;
        self.read_interface(name, file)
    }

    /// Returns the unit's number.
    fn read_interface(&mut self, name: &Name, file: FileId) -> Checked<usize> {
        let number = self.add_unit(name.clone());
        let switches = if self.sources.file(file).is_built_in {
            Switches::default()
        } else {
            self.settings.switches()
        };

        let user =
            std::mem::replace(&mut self.module, Module::new(number, file, &self.sources, switches));
        self.interface(name)?;
        self.units[number].unread_implementation = Some(std::mem::replace(&mut self.module, user));
        Ok(number)
    }

    /// Borland's main units are always ours. For any other, a source beside the program comes first.
    fn find_unit(&mut self, name: &Name, position: Position) -> Checked<FileId> {
        let file_name = format!("{name}.pas");
        let is_main_unit = MAIN_UNITS.iter().any(|unit| name.is(unit));
        let nearby =
            self.sources.find_nearby(std::slice::from_ref(&file_name)).filter(|_| !is_main_unit);
        if nearby.is_none()
            && let Some(text) = (self.settings.built_in_units)(name)
        {
            return Ok(self.sources.add_built_in(name.as_str(), &text));
        }
        if let Some(path) = nearby.or_else(|| self.sources.find_unit_elsewhere(name.as_str())) {
            let loaded = self.sources.load(path);
            return loaded.map_err(|flaw| position.refuses(sentence!(About, name, flaw)));
        }

        let cause = if TURBO_VISION.iter().any(|unit| name.is(unit)) {
            sentence!(TurboVision, name).into()
        } else if let Some(note) = self.sources.out_of_reach(name.as_str(), ".pas") {
            note
        } else if self.sources.find(&format!("{name}.tpu"), "").is_some() {
            sentence!(OnlyCompiled, name, name).into()
        } else if let Some(advice) = advice::on_foreign_unit(name) {
            advice.into()
        } else {
            Note::from(sentence!(UnitMissing, name, name)).with(Remedy::UnitFolder)
        };
        Err(position.refuses(cause))
    }

    // interface = "unit" name ";" "interface" uses_clause declarations
    fn interface(&mut self, wanted: &Name) -> Checked<()> {
        self.advance()?;
        self.expect(Symbol::Unit)?;
        let position = self.position();
        if self.own_name()? != *wanted {
            return Err(position.refuses(sentence!(OtherUnitName, wanted)));
        }
        self.expect(Symbol::Semicolon)?;
        self.expect(Symbol::Interface)?;

        if self.module.number == SYSTEM {
            self.predeclare();
        } else {
            self.use_unit(Name::new("System"), position)?;
        }
        self.uses_clause()?;

        self.module.is_in_interface = true;
        self.declarations()?;
        self.module.is_in_interface = false;
        self.units[self.module.number].exports = Some(Rc::new(self.innermost_names().clone()));
        Ok(())
    }

    /// What System has that Pascal cannot declare.
    fn predeclare(&mut self) {
        let mut names: Names =
            self.types.predeclared().map(|(name, ty)| (name, Meaning::Type(ty))).collect();
        names.extend(
            intrinsics::all().map(|(name, read)| (Name::new(name), Meaning::Intrinsic(read))),
        );
        names.insert(Name::new("System"), Meaning::Unit(SYSTEM));
        *self.innermost_names() = names;
    }

    fn read_implementations(&mut self) -> Checked<()> {
        while let Some(module) =
            self.units.iter_mut().find_map(|unit| unit.unread_implementation.take())
        {
            let user = std::mem::replace(&mut self.module, module);
            self.nested(Self::implementation)?;
            self.module = user;
        }
        Ok(())
    }

    // implementation = "implementation" uses_clause declarations ( compound_statement | "end" )
    //   "."
    fn implementation(&mut self) -> Checked<()> {
        let number = self.module.number;
        self.expect(Symbol::Implementation)?;
        self.uses_clause()?;
        self.read_implementations()?;
        self.declarations()?;

        if self.is_at(Symbol::Begin) {
            self.outermost_block(translate!(
                self.settings.language,
                TheUnit,
                self.units[number].name.as_str(),
            ))?;
        } else if self.is_at(Symbol::End) {
            self.advance()?;
        } else {
            return Err(self.expected(sentence!(BeginEndOrDeclaration)));
        }

        if number == SYSTEM {
            self.emitter.program.system = self.system_names();
        }
        self.end_module(number)
    }

    fn outermost_block(&mut self, description: String) -> Checked<()> {
        let routine = self.add_outermost_routine(description)?;
        self.units[self.module.number].initialization = Some(routine);

        self.open_body(routine, true);
        self.outline_start()?;
        self.compound_statement()?;
        let exit = self.body()?.exit;
        self.add(Action::Label(exit))?;
        self.outline_end()?;
        self.add(Action::Return(None))?;
        self.close_body()
    }

    /// Nothing after the full stop is read.
    fn end_module(&mut self, number: usize) -> Checked<()> {
        if !self.is_at(Symbol::Dot) && !self.is_at(Symbol::Range) {
            return Err(self.expected(sentence!(FinalDot)));
        }
        self.check_all_defined(number)?;
        self.link_object_files()
    }

    /// A unit starts after those that it uses, unless they use it too.
    fn order_start_up(&mut self, number: usize, is_seen: &mut [bool]) {
        if std::mem::replace(&mut is_seen[number], true) {
            return;
        }
        for used in self.units[number].uses.clone() {
            self.order_start_up(used, is_seen);
        }
        self.emitter.program.start_up.extend(self.units[number].initialization);
    }

    fn system_names(&self) -> SystemNames {
        let address = |name: &str| match self.look_up(&Name::new(name)) {
            Some(Meaning::Variable(Declared { home: Home::Global(offset), .. })) => {
                Pointer::global(offset)
            }
            Some(Meaning::Routine(routine)) => routine.address(),
            _ => unreachable!("system.pas declares {name}"),
        };
        SystemNames {
            exit_proc: address("ExitProc"),
            exit_code: address("ExitCode"),
            error_addr: address("ErrorAddr"),
            in_out_res: address("InOutRes"),
            rand_seed: address("RandSeed"),
            file_mode: address("FileMode"),
            heap_org: address("HeapOrg"),
            heap_ptr: address("HeapPtr"),
            heap_end: address("HeapEnd"),
            heap_error: address("HeapError"),
            input: address("Input"),
            output: address("Output"),
            open_text_file: address("OpenTextFile"),
        }
    }
}
