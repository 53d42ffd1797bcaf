//! Makes a routine of the PC's out of an ordinary typed function. Its first parameter says which
//! part of the PC it needs, if any, and the others are its arguments.

use crate::pascal::code::error::{Fault, RunError};
use crate::pascal::code::memory::{Memory, Pointer};
use crate::pascal::pc::{Bus, Dos, Pc, Routine};

pub fn native<Signature>(function: impl NativeFunction<Signature>) -> Routine {
    function.into_routine()
}

/// A copy of a Pascal string's characters.
pub struct Text(pub Vec<u8>);

pub trait Argument {
    fn read(pc: &mut Pc, register: usize) -> Self;
}

pub trait Outcome {
    fn deliver(self, pc: &mut Pc, register: usize) -> Result<(), Fault>;
}

/// Makes a type that fits a whole-number register an argument and a result.
macro_rules! whole_number {
    ($($Type:ty = $from_register:expr;)*) => {$(
        impl Argument for $Type {
            fn read(pc: &mut Pc, register: usize) -> Self {
                ($from_register)(pc.memory.register(register))
            }
        }

        impl Outcome for $Type {
            fn deliver(self, pc: &mut Pc, register: usize) -> Result<(), Fault> {
                pc.memory.set_register(register, self.into());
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
    fn read(pc: &mut Pc, register: usize) -> Self {
        pc.memory.real_register(register)
    }
}

impl Outcome for f64 {
    fn deliver(self, pc: &mut Pc, register: usize) -> Result<(), Fault> {
        pc.memory.set_real_register(register, self);
        Ok(())
    }
}

impl Argument for Text {
    fn read(pc: &mut Pc, register: usize) -> Self {
        let string = Pointer::read(pc, register);
        Self(pc.bus().string(string).into())
    }
}

/// The result's register already holds the address of a string to store it in.
impl Outcome for Text {
    fn deliver(self, pc: &mut Pc, register: usize) -> Result<(), Fault> {
        let string = Pointer::read(pc, register);
        pc.memory.set_string(string, &self.0, u8::MAX);
        Ok(())
    }
}

impl Outcome for () {
    fn deliver(self, _: &mut Pc, _: usize) -> Result<(), Fault> {
        Ok(())
    }
}

impl<T: Outcome> Outcome for Result<T, Fault> {
    fn deliver(self, pc: &mut Pc, register: usize) -> Result<(), Fault> {
        self?.deliver(pc, register)
    }
}

impl<T: Outcome> Outcome for Result<T, RunError> {
    fn deliver(self, pc: &mut Pc, register: usize) -> Result<(), Fault> {
        self?.deliver(pc, register)
    }
}

/// `Signature` is a tuple of the part that it needs, its result and its arguments.
pub trait NativeFunction<Signature> {
    fn into_routine(self) -> Routine;
}

/// Each stands for a part in a signature.
pub struct NeedsNothing;
pub struct NeedsMemory;
pub struct NeedsBus;
pub struct NeedsDos;
pub struct NeedsPc;

/// For one part, which `$lend` takes from `$pc`, and one number of arguments.
macro_rules! native_function {
    ($Needs:ident, |$pc:ident| $($lend:expr => $Part:ty)?; $($Argument:ident $place:literal),*) => {
        impl<F, R: Outcome, $($Argument: Argument),*> NativeFunction<($Needs, R, $($Argument,)*)> for F
        where
            F: Fn($($Part,)? $($Argument),*) -> R + 'static,
        {
            #[allow(non_snake_case, reason = "each argument is named after its type")]
            fn into_routine(self) -> Routine {
                Box::new(move |$pc: &mut Pc, result: usize| {
                    $(let $Argument = $Argument::read($pc, result + $place);)*
                    self($($lend,)? $($Argument),*).deliver($pc, result)
                })
            }
        }
    };
}

macro_rules! for_each_part {
    ($($arguments:tt)*) => {
        native_function!(NeedsNothing, |pc|; $($arguments)*);
        native_function!(NeedsMemory, |pc| &mut pc.memory => &mut Memory; $($arguments)*);
        native_function!(NeedsBus, |pc| &mut pc.bus() => &mut Bus; $($arguments)*);
        native_function!(NeedsDos, |pc| &mut pc.dos() => &mut Dos; $($arguments)*);
        native_function!(NeedsPc, |pc| pc => &mut Pc; $($arguments)*);
    };
}

for_each_part!();
for_each_part!(A 1);
for_each_part!(A 1, B 2);
for_each_part!(A 1, B 2, C 3);
for_each_part!(A 1, B 2, C 3, D 4);
for_each_part!(A 1, B 2, C 3, D 4, E 5);
