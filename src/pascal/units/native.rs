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

/// A string of one.
pub struct Character(pub u8);

pub struct Characters {
    pub start: Pointer,
    pub count: u8,
}

pub trait Argument {
    fn read(bus: &mut Bus, register: usize) -> Self;
}

/// What a routine can store as its result.
pub trait Value {
    fn store(self, bus: &mut Bus, register: usize);
}

/// A value, or a reason why there is none.
pub trait Outcome {
    type Failure: Failure;
    fn deliver(self, bus: &mut Bus, register: usize) -> Result<(), Self::Failure>;
}

/// Only a routine that can end with a [`Fault`] can wait.
pub trait Failure: Into<Fault> + Sized {
    fn routine(body: impl Fn(&mut Bus, usize) -> Result<(), Self> + 'static) -> Routine;
}

impl Failure for RunError {
    fn routine(body: impl Fn(&mut Bus, usize) -> Result<(), Self> + 'static) -> Routine {
        // This closure's name tells `browser/build.sh` that the routine never rests.
        Routine::OnBus(Box::new(move |bus, result| body(bus, result)))
    }
}

impl Failure for Fault {
    fn routine(body: impl Fn(&mut Bus, usize) -> Result<(), Self> + 'static) -> Routine {
        Routine::OnPc(Box::new(move |pc, result| body(&mut pc.bus(), result)))
    }
}

/// Makes a type that fits a whole-number register an argument and a result.
macro_rules! whole_number {
    ($($Type:ty = $from_register:expr;)*) => {$(
        impl Argument for $Type {
            fn read(bus: &mut Bus, register: usize) -> Self {
                ($from_register)(bus.memory.register(register))
            }
        }

        impl Value for $Type {
            fn store(self, bus: &mut Bus, register: usize) {
                bus.memory.set_register(register, self.into());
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
    fn read(bus: &mut Bus, register: usize) -> Self {
        bus.memory.real_register(register)
    }
}

impl Value for f64 {
    fn store(self, bus: &mut Bus, register: usize) {
        bus.memory.set_real_register(register, self);
    }
}

impl Argument for Text {
    fn read(bus: &mut Bus, register: usize) -> Self {
        let string = Pointer::read(bus, register);
        Self(bus.string(string).into())
    }
}

/// The result's register already holds the address of a string to store it in.
impl Value for Text {
    fn store(self, bus: &mut Bus, register: usize) {
        let string = Pointer::read(bus, register);
        bus.memory.set_string(string, &self.0, u8::MAX);
    }
}

/// The same for characters that are in memory already, and so need no copy on the way.
impl Value for Characters {
    fn store(self, bus: &mut Bus, register: usize) {
        let string = Pointer::read(bus, register);
        bus.memory.copy_string(self.start, string, self.count);
    }
}

impl Value for Character {
    fn store(self, bus: &mut Bus, register: usize) {
        let string = Pointer::read(bus, register);
        bus.memory.set_word(string, u16::from_le_bytes([1, self.0]));
    }
}

impl Value for () {
    fn store(self, _: &mut Bus, _: usize) {}
}

impl<T: Value> Outcome for T {
    type Failure = RunError;
    fn deliver(self, bus: &mut Bus, register: usize) -> Result<(), RunError> {
        self.store(bus, register);
        Ok(())
    }
}

impl<T: Value, F: Failure> Outcome for Result<T, F> {
    type Failure = F;
    fn deliver(self, bus: &mut Bus, register: usize) -> Result<(), F> {
        self.map(|value| value.store(bus, register))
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

/// For a part of the bus, which `$lend` takes from `$bus`, and one number of arguments.
macro_rules! on_bus {
    ($Needs:ident, |$bus:ident| $($lend:expr => $Part:ty)?; $($Argument:ident $place:literal),*) => {
        impl<F, R: Outcome, $($Argument: Argument),*> NativeFunction<($Needs, R, $($Argument,)*)> for F
        where
            F: Fn($($Part,)? $($Argument),*) -> R + 'static,
        {
            #[allow(non_snake_case, reason = "each argument is named after its type")]
            fn into_routine(self) -> Routine {
                R::Failure::routine(move |$bus: &mut Bus, result: usize| {
                    $(let $Argument = $Argument::read($bus, result + $place);)*
                    self($($lend,)? $($Argument),*).deliver($bus, result)
                })
            }
        }
    };
}

/// The same for a part of the PC.
macro_rules! on_pc {
    ($Needs:ident, |$pc:ident| $lend:expr => $Part:ty; $($Argument:ident $place:literal),*) => {
        impl<F, R: Outcome, $($Argument: Argument),*> NativeFunction<($Needs, R, $($Argument,)*)> for F
        where
            F: Fn($Part, $($Argument),*) -> R + 'static,
        {
            #[allow(non_snake_case, reason = "each argument is named after its type")]
            fn into_routine(self) -> Routine {
                Routine::OnPc(Box::new(move |$pc: &mut Pc, result: usize| {
                    $(let $Argument = $Argument::read(&mut $pc.bus(), result + $place);)*
                    self($lend, $($Argument),*).deliver(&mut $pc.bus(), result).map_err(Into::into)
                }))
            }
        }
    };
}

macro_rules! for_each_part {
    ($($arguments:tt)*) => {
        on_bus!(NeedsNothing, |bus|; $($arguments)*);
        on_bus!(NeedsMemory, |bus| bus.memory => &mut Memory; $($arguments)*);
        on_bus!(NeedsBus, |bus| bus => &mut Bus; $($arguments)*);
        on_pc!(NeedsDos, |pc| &mut pc.dos() => &mut Dos; $($arguments)*);
        on_pc!(NeedsPc, |pc| pc => &mut Pc; $($arguments)*);
    };
}

for_each_part!();
for_each_part!(A 1);
for_each_part!(A 1, B 2);
for_each_part!(A 1, B 2, C 3);
for_each_part!(A 1, B 2, C 3, D 4);
for_each_part!(A 1, B 2, C 3, D 4, E 5);
