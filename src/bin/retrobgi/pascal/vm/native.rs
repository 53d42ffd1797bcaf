//! Routines that are written in Rust. Each is an ordinary typed function of the machine.

use super::Vm;
use super::error::{Fault, RunError};
use super::memory::Pointer;
use std::rc::Rc;

/// What a routine takes unless it says otherwise: the recorded time of Random.
const USUAL_NANOS: u32 = 12_000;

/// It is given the register for its result. Its arguments are in the registers after that.
type Body = dyn Fn(&mut Vm, usize) -> Result<(), Fault>;

#[derive(Clone)]
pub struct Native {
    pub body: Rc<Body>,
    pub argument_count: usize,
    /// How long it takes on 3,000 cycles.
    pub nanos: u32,
    /// That one has an instruction of its own.
    pub is_put_pixel: bool,
}

impl Native {
    pub fn of<Arguments>(function: impl NativeFunction<Arguments>) -> Self {
        function.into_native()
    }

    pub fn taking(self, nanos: u32) -> Self {
        Self { nanos, ..self }
    }
}

/// A copy of a Pascal string's characters.
pub struct Text(pub Vec<u8>);

pub trait Argument {
    fn read(vm: &Vm, register: usize) -> Self;
}

pub trait Outcome {
    fn deliver(self, vm: &mut Vm, register: usize) -> Result<(), Fault>;
}

/// Makes a type that fits a whole-number register an argument and a result.
macro_rules! whole_number {
    ($($Type:ty = $from_register:expr;)*) => {$(
        impl Argument for $Type {
            fn read(vm: &Vm, register: usize) -> Self {
                ($from_register)(vm.processor.integers[register])
            }
        }

        impl Outcome for $Type {
            fn deliver(self, vm: &mut Vm, register: usize) -> Result<(), Fault> {
                vm.processor.integers[register] = self.into();
                Ok(())
            }
        }
    )*};
}

whole_number! {
    bool = |value| value != 0;
    u8 = |value| value as u8;
    i16 = |value| value as i16;
    u16 = |value| value as u16;
    i32 = |value| value;
    Pointer = Pointer::from;
}

impl Argument for f64 {
    fn read(vm: &Vm, register: usize) -> Self {
        vm.processor.reals[register]
    }
}

impl Outcome for f64 {
    fn deliver(self, vm: &mut Vm, register: usize) -> Result<(), Fault> {
        vm.processor.reals[register] = self;
        Ok(())
    }
}

impl Argument for Text {
    fn read(vm: &Vm, register: usize) -> Self {
        Self(vm.memory.string(Pointer::read(vm, register)).into())
    }
}

/// The result's register already holds the address of a string to store it in.
impl Outcome for Text {
    fn deliver(self, vm: &mut Vm, register: usize) -> Result<(), Fault> {
        vm.memory.set_string(Pointer::read(vm, register), &self.0, u8::MAX);
        Ok(())
    }
}

impl Outcome for () {
    fn deliver(self, _: &mut Vm, _: usize) -> Result<(), Fault> {
        Ok(())
    }
}

impl<T: Outcome> Outcome for Result<T, Fault> {
    fn deliver(self, vm: &mut Vm, register: usize) -> Result<(), Fault> {
        self?.deliver(vm, register)
    }
}

impl<T: Outcome> Outcome for Result<T, RunError> {
    fn deliver(self, vm: &mut Vm, register: usize) -> Result<(), Fault> {
        self?.deliver(vm, register)
    }
}

/// A function of the machine and of the `Arguments` in a tuple.
pub trait NativeFunction<Arguments> {
    fn into_native(self) -> Native;
}

macro_rules! native_function {
    ($count:literal: $($Argument:ident $place:literal),*) => {
        impl<F, R: Outcome, $($Argument: Argument),*> NativeFunction<(R, $($Argument,)*)> for F
        where
            F: Fn(&mut Vm, $($Argument),*) -> R + 'static,
        {
            #[allow(non_snake_case, reason = "each argument is named after its type")]
            fn into_native(self) -> Native {
                let body = move |vm: &mut Vm, result: usize| {
                    $(let $Argument = $Argument::read(vm, result + $place);)*
                    self(vm, $($Argument),*).deliver(vm, result)
                };
                let body = Rc::new(body);
                Native { body, argument_count: $count, nanos: USUAL_NANOS, is_put_pixel: false }
            }
        }
    };
}

native_function!(0:);
native_function!(1: A 1);
native_function!(2: A 1, B 2);
native_function!(3: A 1, B 2, C 3);
native_function!(4: A 1, B 2, C 3, D 4);
native_function!(5: A 1, B 2, C 3, D 4, E 5);
