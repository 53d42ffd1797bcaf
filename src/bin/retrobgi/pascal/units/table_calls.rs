//! The table of Graph's and Crt's calls, as routines of the built-in Pascal.

use crate::calls::declaration::Formal;
use crate::calls::{Call, Kind, Table, Value, image_bytes};
use crate::pascal::syntax::Name;
use crate::pascal::vm::Vm;
use crate::pascal::vm::error::Fault;
use crate::pascal::vm::memory::Pointer;
use crate::pascal::vm::native::Native;
use std::cell::RefCell;
use std::rc::Rc;

const PATTERN_BYTES: u16 = 8;
const PALETTE_BYTES: u16 = 17;

pub fn headings(table: &Table) -> String {
    table.calls.iter().map(|call| call.pascal_heading() + " external;\n").collect()
}

pub fn native(table: Table, name: &Name) -> Option<Native> {
    let call = table.calls.into_iter().find(|call| name.is(call.name))?;

    // Each formal is in one register after the result's, except that points follow their count.
    let mut register = 0;
    let mut formals = Vec::new();
    for formal in call.formals() {
        register += if formal.kind == Kind::Points { 2 } else { 1 };
        formals.push((register, formal));
    }

    let buffers = RefCell::new([vec![Value::Number(0); call.parameters.len()], Vec::new()]);
    let binding = Binding { is_function: call.function_type().is_some(), call, formals, buffers };
    let body = move |vm: &mut Vm, result: usize| binding.perform(vm, result);
    Some(Native {
        body: Rc::new(body),
        argument_count: register,
        nanos: 0,
        is_put_pixel: name.is("PutPixel"),
    })
}

struct Binding {
    call: Call,
    is_function: bool,
    /// Each with its register, counted from the result's.
    formals: Vec<(usize, Formal)>,
    /// For the arguments and the results, so that a call allocates nothing.
    buffers: RefCell<[Vec<Value>; 2]>,
}

impl Binding {
    fn perform(&self, vm: &mut Vm, first_register: usize) -> Result<(), Fault> {
        {
            let [arguments, results] = &mut *self.buffers.borrow_mut();
            self.fill(arguments, vm, first_register);

            self.call.perform(&mut vm.units, arguments, results)?;
            if !results.is_empty() {
                self.deliver(vm, results, first_register);
            }
        }
        vm.wait(vm.units.on_this_pc(self.call.time))
    }

    fn fill(&self, arguments: &mut [Value], vm: &Vm, first_register: usize) {
        for (value, (register, formal)) in arguments.iter_mut().zip(&self.formals) {
            *value = argument(vm, formal, first_register + register);
        }
    }

    fn deliver(&self, vm: &mut Vm, results: &[Value], first_register: usize) {
        let address_in = |vm: &Vm, register: usize| {
            Pointer::from(vm.processor.integers[first_register + register])
        };
        match &results[0] {
            Value::Number(number) if self.is_function => {
                vm.processor.integers[first_register] = *number
            }
            Value::Bytes(text) if self.is_function => {
                vm.memory.set_string(address_in(vm, 0), text, u8::MAX)
            }
            _ => {}
        }

        for (register, formal) in &self.formals {
            let variable = address_in(vm, *register);
            match formal.result.and_then(|index| results.get(index)) {
                Some(Value::Number(number)) => vm.memory.set_word(variable, *number as u16),
                Some(Value::Bytes(bytes)) => vm.memory.set_bytes(variable, bytes),
                Some(Value::Image(image)) => vm.memory.set_bytes(variable, &image_bytes(image)),
                None => {}
            }
        }
    }
}

fn argument(vm: &Vm, formal: &Formal, register: usize) -> Value {
    let number = vm.processor.integers[register];
    let address = Pointer::from(number);
    let bytes = |count: u16| Value::Bytes(vm.memory.bytes(address, count).into());

    match formal.kind {
        Kind::Number(_) => Value::Number(number),
        Kind::Driver | Kind::Mode => Value::Number(vm.memory.word(address).cast_signed().into()),
        Kind::Text | Kind::Folder => Value::Bytes(vm.memory.string(address).into()),
        Kind::Pattern => bytes(PATTERN_BYTES),
        Kind::Palette | Kind::Record(_) => bytes(PALETTE_BYTES),
        Kind::Points => bytes((vm.processor.integers[register - 1] as u16).saturating_mul(4)),
        Kind::Image => {
            let size = vm
                .units
                .stored_image_size(vm.memory.word(address), vm.memory.word(address.plus(2)));
            Value::Image(vm.units.stored_image(vm.memory.bytes(address, size)))
        }
    }
}
