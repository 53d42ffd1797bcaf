//! A routine's declaration: its frame, what happens as it starts and ends, and its block.
//!
//! From BP upwards a frame has the caller's BP, the return address, Self or the enclosing
//! routine's BP, a constructor's table, the arguments from last to first, and the address for a
//! string result. Below BP are any other result, the copies of large arguments, and the variables.

use super::headings::{Definition, Pushed, RoutineKind};
use super::outlining::Role;
use super::scopes::{Declared, Home, Meaning, Names, Scope};
use super::types::{MemberKind, Parameter, Passing, Type, TypeId};
use super::{Checked, Checker};
use crate::language::sentence;
use crate::pascal::code::built_in::{BuiltIn, USUAL_NANOS};
use crate::pascal::code::integer::Width;
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::program::{Routine, RoutineId};
use crate::pascal::compiler::syntax::{Name, Position, Symbol};
use crate::pascal::compiler::tree::{Action, Expr, Place, Scalar};

/// How deep routines may be declared inside each other.
const MAX_DEPTH: usize = 100;

impl Checker {
    // routine_declaration = routine_kind name [ "." name ] signature ";" definition
    pub(super) fn routine_declaration(&mut self) -> Checked<()> {
        let kind = self.routine_kind()?;
        let (name, position) = self.name()?;
        if self.depth() == MAX_DEPTH {
            return Err(position.refuses(sentence!(RoutinesTooDeep, MAX_DEPTH)));
        }

        let routine = match self.announced(&name, position)? {
            Some(routine) => self.repeated_heading(routine, kind, position)?,
            None if matches!(kind, RoutineKind::Constructor | RoutineKind::Destructor) => {
                return Err(self.expected(sentence!(DotAndMethod)));
            }
            None => {
                let signature = self.signature(kind == RoutineKind::Function)?;
                let routine = self.add_heading(&name, kind, signature, None)?;
                self.declare(name.clone(), Meaning::Routine(routine), position)?;
                routine
            }
        };
        self.expect(Symbol::Semicolon)?;
        self.definition(routine, &name)
    }

    /// The routine that this heading gives a body, if it is a method's or has come before.
    fn announced(&mut self, name: &Name, position: Position) -> Checked<Option<RoutineId>> {
        let is_awaited = |checker: &Self, routine| {
            matches!(checker.heading(routine).definition, Definition::Awaited)
        };

        if self.accept(Symbol::Dot)? {
            let Some(Meaning::Type(object)) = self.look_up(name) else {
                return Err(position.refuses(sentence!(NotObjectType, name)));
            };
            let (method, position) = self.name()?;
            return match self.member(object, &method) {
                Some(MemberKind::Method(routine))
                    if is_awaited(self, routine)
                        && self.heading(routine).object == Some(object)
                        && self.bodies.is_empty() =>
                {
                    Ok(Some(routine))
                }
                _ => Err(position.refuses(sentence!(NotAwaitedMethod, name, method))),
            };
        }

        match self.innermost_names().get(name).cloned() {
            Some(Meaning::Routine(routine))
                if is_awaited(self, routine) && !self.module.is_in_interface =>
            {
                Ok(Some(routine))
            }
            _ => Ok(None),
        }
    }

    /// The parameters may be left out the second time.
    fn repeated_heading(
        &mut self,
        routine: RoutineId,
        kind: RoutineKind,
        position: Position,
    ) -> Checked<RoutineId> {
        let first = self.heading(routine).clone();
        let mut is_alike = first.kind == kind;
        if !self.is_at(Symbol::Semicolon) {
            let again = self.signature(kind == RoutineKind::Function)?;
            is_alike &= self.types.signatures_match(&first.signature, &again);
            self.heading_mut(routine).signature = again.into();
        }

        if !is_alike {
            return Err(position.refuses(sentence!(OtherHeading, first.position.line)));
        }
        Ok(routine)
    }

    /// All that follows a heading's semicolon.
    // definition = ( inline | [ ( "interrupt" | "far" | "near" ) ";" ] ( "external" | "forward"
    //   | "assembler" ";" assembler_body | block ) ) ";"
    fn definition(&mut self, routine: RoutineId, name: &Name) -> Checked<()> {
        if self.module.is_built_in && self.accept_word("external")? {
            return self.native_routine(routine, name);
        }
        if self.module.is_built_in && self.accept_word("hardware")? {
            self.machine_code_body(routine, Self::run_own_code)?;
            self.heading_mut(routine).definition = Definition::Hardware;
            return self.expect(Symbol::Semicolon);
        }
        if self.is_at(Symbol::Inline) {
            self.machine_code_body(routine, Self::inline_body)?;
            return self.expect(Symbol::Semicolon);
        }

        // An interrupt procedure's parameters are the last of the registers, which its caller pushes.
        let is_interrupt = self.accept_word("interrupt")?;
        self.compiled(routine).is_interrupt |= is_interrupt;
        self.has_interrupt_procedure |= is_interrupt;
        let is_far = is_interrupt || self.accept_word("far")?;
        if is_far || self.accept_word("near")? {
            let heading = self.heading_mut(routine);
            heading.is_far = is_far || heading.object.is_some();
            self.expect(Symbol::Semicolon)?;
        }
        if self.module.is_in_interface {
            return Ok(());
        }

        if self.accept_word("external")? {
            self.machine_code_body(routine, Self::run_own_code)?;
            self.heading_mut(routine).definition = Definition::External;
        } else if self.accept_word("assembler")? {
            self.expect(Symbol::Semicolon)?;
            // Programs have these two after it as well.
            if self.is_at_word("far") || self.is_at_word("near") {
                self.heading_mut(routine).is_far |= self.is_at_word("far");
                self.advance()?;
                self.expect(Symbol::Semicolon)?;
            }
            self.machine_code_body(routine, Self::assembler_body)?;
        } else if !self.accept_word("forward")? {
            self.heading_mut(routine).definition = Definition::Pascal;
            self.routine_body(routine, Self::block)?;
        }
        self.expect(Symbol::Semicolon)
    }

    pub(super) fn compiled(&mut self, routine: RoutineId) -> &mut Routine {
        &mut self.emitter.program.routines[usize::from(routine.0)]
    }

    /// Such a routine copies no argument, and its result takes no room among its variables.
    fn machine_code_body(
        &mut self,
        routine: RoutineId,
        read: fn(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        self.heading_mut(routine).definition = Definition::Pascal;
        self.compiled(routine).is_machine_code = true;

        self.routine_body(routine, |checker| {
            read(checker)?;
            if let Some(ty) = checker.heading(routine).signature.result
                && checker.body()?.result.is_none()
            {
                let home = checker.allocate_local(checker.types.size(ty))?;
                checker.body()?.result = Some(Declared::new(ty, home));
            }
            checker.take_result_from_registers()
        })
    }

    // assembler_body = declarations "asm" instructions "end"
    fn assembler_body(&mut self) -> Checked<()> {
        self.declarations()?;
        if !self.is_at(Symbol::Asm) {
            return Err(self.expected(sentence!(AsmOrDeclaration)));
        }
        self.body()?.position = self.position();

        // These need more than a frame as they start and end, and Pascal gives them that.
        let routine = self.body()?.routine;
        if self.compiled(routine).is_interrupt || self.heading(routine).takes_table() {
            return self.assembler_block();
        }
        self.assembler_routine()?;
        self.run_own_code()
    }

    /// For a call from Pascal. If the routine has got no code by then, it is a wild one.
    fn run_own_code(&mut self) -> Checked<()> {
        self.evaluate(Expr::built_in(BuiltIn::RunMachineRoutine, []))
    }

    pub(super) fn set_machine_code(&mut self, routine: RoutineId, address: Pointer) {
        self.compiled(routine).machine_code = Some(address);
        self.emitter.program.in_machine_code.insert(address, routine);
    }

    // block = declarations compound_statement
    fn block(&mut self) -> Checked<()> {
        self.declarations()?;
        if !self.is_at(Symbol::Begin) {
            return Err(self.expected(sentence!(BeginOrDeclaration)));
        }
        self.outline_start()?;
        self.compound_statement()
    }

    /// A built-in unit's routine in Rust. It gets a body too, for calls through its address.
    ///
    /// `external [io] [nanoseconds];`
    fn native_routine(&mut self, routine: RoutineId, name: &Name) -> Checked<()> {
        let checks_io = self.accept_word("io")?;
        let has_time = !self.is_at(Symbol::Semicolon);
        let nanos =
            if has_time { self.whole_constant(TypeId::LONG_INT)? as u32 } else { USUAL_NANOS };
        self.expect(Symbol::Semicolon)?;

        let unit = self.units[self.module.number].name.clone();
        let external = BuiltIn::External { unit, routine: name.clone() };
        self.heading_mut(routine).definition =
            Definition::Native { routine: external.clone(), nanos, checks_io };

        let signature = self.heading(routine).signature.clone();
        self.routine_body(routine, |checker| {
            let mut arguments = Vec::new();
            for (parameter, home) in
                signature.parameters.iter().zip(checker.argument_homes(routine))
            {
                let place = checker.place_of(home);
                match checker.pushed(parameter) {
                    Pushed::Value(scalar) => arguments.push(Expr::Load(place, scalar)),
                    Pushed::Address => arguments.push(place.load_pointer()),
                    Pushed::OpenAddress => arguments
                        .extend([place.clone().load_pointer(), place.plus(-2).load(Width::Word)]),
                }
            }

            let call = Expr::built_in(external, arguments).taking(nanos);
            match checker.result_place()? {
                Some((place, Some(scalar))) => checker.add(Action::Store(place, scalar, call)),
                Some((place, None)) => checker.evaluate(call.storing_in(place)),
                None => checker.evaluate(call),
            }
        })
    }

    /// Opens a routine's frame and scope, lets `read` add its statements, and closes them.
    fn routine_body(
        &mut self,
        routine: RoutineId,
        read: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        let outer_scopes = self.module.scopes.len();
        self.open_body(routine, false);
        self.prologue(routine)?;
        read(self)?;
        self.epilogue(routine)?;
        self.module.scopes.truncate(outer_scopes);
        self.close_body()
    }

    fn in_frame(&self, offset: u16) -> Home {
        Home::Frame { depth: self.bodies.len() - 1, offset: offset.into() }
    }

    /// The offset of Self, or of the enclosing routine's BP.
    fn first_hidden_argument(&self, routine: RoutineId) -> u16 {
        2 + self.heading(routine).return_size()
    }

    /// The offset just above the hidden arguments, where the last declared one is.
    fn last_argument(&self, routine: RoutineId) -> u16 {
        let heading = self.heading(routine);
        let hidden = match heading.object {
            Some(_) if heading.takes_table() => 6,
            Some(_) => 4,
            None if heading.depth > 0 => 2,
            None => 0,
        };
        self.first_hidden_argument(routine) + hidden
    }

    /// The offset just above the first declared argument.
    fn end_of_arguments(&self, routine: RoutineId) -> u16 {
        let parameters = &self.heading(routine).signature.parameters;
        self.last_argument(routine)
            + parameters.iter().map(|parameter| self.pushed(parameter).size()).sum::<u16>()
    }

    fn argument_homes(&self, routine: RoutineId) -> Vec<Home> {
        let mut offset = self.end_of_arguments(routine);
        let home = |parameter| {
            let pushed = self.pushed(parameter);
            offset -= pushed.size();
            self.in_frame(if pushed == Pushed::OpenAddress { offset + 2 } else { offset })
        };
        self.heading(routine).signature.parameters.iter().map(home).collect()
    }

    fn prologue(&mut self, routine: RoutineId) -> Checked<()> {
        let heading = self.heading(routine).clone();
        let end_of_arguments = self.end_of_arguments(routine);
        let returns_string = self.returns_string(&heading.signature);
        let argument_size = end_of_arguments + if returns_string { 4 } else { 0 }
            - self.first_hidden_argument(routine);
        let compiled = self.compiled(routine);
        let is_machine_code = compiled.is_machine_code;
        compiled.return_size = heading.return_size();
        compiled.argument_size = argument_size;
        compiled.returns_string = returns_string;
        let is_interrupt = compiled.is_interrupt;

        self.body()?.result = match heading.signature.result {
            Some(ty) if returns_string => {
                Some(Declared::new(ty, self.in_frame(end_of_arguments)).by_reference())
            }
            Some(ty) if !is_machine_code => {
                Some(Declared::new(ty, self.allocate_local(self.types.size(ty))?))
            }
            _ => None,
        };

        let mut names = Names::new();
        if let Some(ty) = heading.object {
            let object = Declared::new(ty, self.in_frame(self.first_hidden_argument(routine)))
                .by_reference();
            self.body()?.object = Some(object);
            self.module.scopes.push(Scope::With(object));
            names.insert(Name::new("Self"), Meaning::Variable(object));
        }
        self.module.scopes.push(Scope::Declared(names));

        for (parameter, home) in
            heading.signature.parameters.iter().zip(self.argument_homes(routine))
        {
            let declared = match self.pushed(parameter) {
                Pushed::Address | Pushed::OpenAddress if is_machine_code => {
                    Declared::new(parameter.ty, home).by_reference()
                }
                _ => self.receive(parameter, home)?,
            };
            // An interrupt procedure's parameters go back into the registers.
            if parameter.passing == Passing::Value && !is_interrupt {
                self.note_value_parameter(&parameter.name, declared)?;
            }
            self.outline_variable(Role::Parameter, &parameter.name, declared);
            self.declare(parameter.name.clone(), Meaning::Variable(declared), heading.position)?;
        }

        if heading.kind == RoutineKind::Constructor {
            let constructed = Expr::built_in(BuiltIn::Construct, self.object_arguments(routine));
            let exit = self.body()?.exit;
            self.add(Action::GotoIf(constructed.negated(), exit))?;
        }
        Ok(())
    }

    /// The variable that a parameter is. A large one that is passed by value is copied here.
    fn receive(&mut self, parameter: &Parameter, home: Home) -> Checked<Declared> {
        let ty = parameter.ty;
        let arrived = Declared {
            is_read_only: parameter.passing == Passing::Const,
            ..Declared::new(ty, home)
        };
        let pointer = self.place_of(home);
        let is_set = matches!(self.types[ty], Type::Set(_));

        match (self.pushed(parameter), parameter.passing) {
            (Pushed::Value(_), _) => Ok(arrived),
            (Pushed::OpenAddress, passing) => {
                if let (Passing::Value, Type::OpenArray(element)) = (passing, &self.types[ty]) {
                    let high = pointer.clone().plus(-2).load(Width::Word);
                    let copy = Expr::built_in(
                        BuiltIn::CopyToStack,
                        [pointer.clone().load_pointer(), high, self.types.size(*element).into()],
                    );
                    self.add(Action::Store(pointer, Scalar::POINTER, copy))?;
                }
                Ok(Declared { is_open: true, ..arrived.by_reference() })
            }
            (_, Passing::Var) => Ok(arrived.by_reference()),
            (_, Passing::Const) if !is_set => Ok(arrived.by_reference()),
            _ => {
                let copy = Declared { home: self.allocate_local(self.types.size(ty))?, ..arrived };
                self.copy_argument(ty, pointer.load_pointer(), self.place_of(copy.home))?;
                Ok(copy)
            }
        }
    }

    fn copy_argument(&mut self, ty: TypeId, address: Expr, copy: Place) -> Checked<()> {
        let position = self.position();
        let argument = match self.types[ty] {
            Type::Set(_) => position.value(ty, address),
            _ => position.variable(ty, Place::at(address)),
        };
        self.assign(position.variable(ty, copy.clone()), argument)?;

        // A descendant's copy is of the parameter's own type.
        if let Some(object) = self.types.record(ty)
            && let Some(field) = object.table_field
        {
            self.add(Action::Store(copy.plus(field.into()), Scalar::WORD, object.table.into()))?;
        }
        Ok(())
    }

    fn epilogue(&mut self, routine: RoutineId) -> Checked<()> {
        let exit = self.body()?.exit;
        self.add(Action::Label(exit))?;
        self.warn_of_unread_parameters()?;
        self.guard_result()?;
        self.outline_end()?;

        let result = match (self.heading(routine).kind, self.result_place()?) {
            (RoutineKind::Constructor, _) => {
                Some(Place::Local(self.first_hidden_argument(routine).into()).load_pointer())
            }
            (RoutineKind::Destructor, _) => {
                Some(Expr::built_in(BuiltIn::Destroy, self.object_arguments(routine)))
            }
            (_, Some((place, Some(scalar)))) => Some(Expr::Load(place, scalar)),
            (_, Some((place, None))) => Some(place.address()),
            (_, None) => None,
        };
        self.add(Action::Return(result))
    }

    /// Where a function's result is, and how it is stored unless it is a string.
    pub(super) fn result_place(&mut self) -> Checked<Option<(Place, Option<Scalar>)>> {
        let Some(result) = self.body()?.result else { return Ok(None) };
        let place = self.place_of_variable(self.operand_of(result, self.position()))?;
        Ok(Some((place, self.types.scalar(result.ty))))
    }

    /// What constructing, destroying and Fail need: where the hidden arguments are, and where the
    /// object has its table.
    pub(super) fn object_arguments(&self, method: RoutineId) -> [Expr; 2] {
        let object = self.heading(method).object.and_then(|ty| self.types.record(ty));
        let table_field = object.and_then(|object| object.table_field).unwrap_or_default();
        [Place::Local(self.first_hidden_argument(method).into()).address(), table_field.into()]
    }
}
