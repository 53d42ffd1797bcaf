//! The table of Graph's and Crt's calls, as routines of the built-in Pascal.

use super::Bindings;
use crate::pascal::calls::declaration::Formal;
use crate::pascal::calls::{Call, Kind, Table, Value, image_bytes};
use crate::pascal::code::error::Fault;
use crate::pascal::code::memory::Pointer;
use crate::pascal::pc::{Pc, Routine};
use std::cell::RefCell;

const PATTERN_BYTES: u16 = 8;
const PALETTE_BYTES: u16 = 17;

/// A call takes its time as it runs.
pub fn headings(table: &Table) -> String {
    table.calls.iter().map(|call| call.pascal_heading() + " external 0;\n").collect()
}

pub fn bindings(table: Table) -> Bindings {
    table.calls.into_iter().map(|call| (call.name, routine(call))).collect()
}

fn routine(call: Call) -> Routine {
    // Each formal is in one register after the result's, except that points follow their count.
    let mut register = 0;
    let mut formals = Vec::new();
    for formal in call.formals() {
        register += if formal.kind == Kind::Points { 2 } else { 1 };
        formals.push((register, formal));
    }

    let buffers = RefCell::new([vec![Value::Number(0); call.parameters.len()], Vec::new()]);
    let binding = Binding { is_function: call.function_type().is_some(), call, formals, buffers };
    Routine::OnPc(Box::new(move |pc, result| binding.perform(pc, result)))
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
    fn perform(&self, pc: &mut Pc, first_register: usize) -> Result<(), Fault> {
        {
            let [arguments, results] = &mut *self.buffers.borrow_mut();
            self.fill(arguments, pc, first_register);

            self.call.perform(&mut pc.layer, arguments, results)?;
            if !results.is_empty() {
                self.deliver(pc, results, first_register);
            }
        }
        pc.wait(pc.layer.meter.scaled(self.call.time))
    }

    fn fill(&self, arguments: &mut [Value], pc: &mut Pc, first_register: usize) {
        for (value, (register, formal)) in arguments.iter_mut().zip(&self.formals) {
            *value = argument(pc, formal, first_register + register);
        }
    }

    fn deliver(&self, pc: &mut Pc, results: &[Value], first_register: usize) {
        let address_in =
            |pc: &Pc, register: usize| Pointer::from(pc.memory.register(first_register + register));
        match &results[0] {
            Value::Number(number) if self.is_function => {
                pc.memory.set_register(first_register, *number)
            }
            Value::Bytes(text) if self.is_function => {
                pc.memory.set_string(address_in(pc, 0), text, u8::MAX)
            }
            _ => {}
        }

        for (register, formal) in &self.formals {
            let variable = address_in(pc, *register);
            match formal.result.and_then(|index| results.get(index)) {
                Some(Value::Number(number)) => pc.bus().set_word(variable, *number as u16),
                Some(Value::Bytes(bytes)) => pc.bus().set_bytes(variable, bytes),
                Some(Value::Image(image)) => pc.bus().set_bytes(variable, &image_bytes(image)),
                None => {}
            }
        }
    }
}

fn argument(pc: &mut Pc, formal: &Formal, register: usize) -> Value {
    let number = pc.memory.register(register);
    let address = Pointer::from(number);
    let bytes = |pc: &mut Pc, count: u16| Value::Bytes(pc.bus().bytes(address, count).into());

    match formal.kind {
        Kind::Number(_) => Value::Number(number),
        Kind::Driver | Kind::Mode => Value::Number(pc.memory.word(address).cast_signed().into()),
        Kind::Text | Kind::Folder => Value::Bytes(pc.bus().string(address).into()),
        Kind::Pattern => bytes(pc, PATTERN_BYTES),
        Kind::Palette | Kind::Record(_) => bytes(pc, PALETTE_BYTES),
        Kind::Points => {
            let count = pc.memory.register(register - 1) as u16;
            bytes(pc, count.saturating_mul(4))
        }
        Kind::Image => {
            let mut bus = pc.bus();
            let [last_column, last_row] = [address, address.plus(2)].map(|at| bus.word(at));
            let size = bus.layer.stored_image_size(last_column, last_row);
            bus.fetch(address, size);
            Value::Image(bus.layer.stored_image(bus.memory.bytes(address, size)))
        }
    }
}
