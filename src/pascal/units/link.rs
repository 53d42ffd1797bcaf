//! Finds the Rust function for each built-in routine that a program names.

use super::heap::{Heap, on_heap};
use super::native::native;
use super::{
    Bindings, crt, dos, files, memory, numerals, objects, random, sets, strings, system,
    table_calls, text_files, text_reading, text_writing, zero_ended,
};
use crate::pascal::calls;
use crate::pascal::code::built_in::{BuiltIn, Event};
use crate::pascal::code::program::Program;
use crate::pascal::code::source::Name;
use crate::pascal::pc::{Pc, Routine, ports, x86};
use std::collections::HashMap;
use std::rc::Rc;

/// In the order of `Program::built_ins`. The debugger's come from `on_event`.
pub fn link(program: &Program, on_event: impl Fn(Event) -> Routine) -> Vec<Routine> {
    let heap = &Rc::new(Heap::new(program.system));
    let system = program.system;
    let mut units: HashMap<Name, Bindings> = HashMap::new();

    let routine = |built_in: &BuiltIn| match built_in.clone() {
        BuiltIn::External { unit, routine } => {
            let bindings = units.entry(unit).or_insert_with_key(|unit| bindings_of(unit, heap));
            let index = bindings.iter().position(|(name, _)| routine.is(name));
            bindings.swap_remove(index.expect("a test links every built-in unit")).1
        }
        BuiltIn::Event(event) => on_event(event),

        BuiltIn::StoreString => native(strings::store),
        BuiltIn::StringOfChar => native(strings::of_char),
        BuiltIn::StringOfArray => native(strings::of_array),
        BuiltIn::AppendString => native(strings::append),
        BuiltIn::DuplicateString => native(strings::duplicate),
        BuiltIn::CompareStrings => native(strings::compare),
        BuiltIn::StringOfPChar => native(zero_ended::str_pas),
        BuiltIn::StoreZeroEnded => native(zero_ended::str_p_copy),

        BuiltIn::CopyBytes => native(memory::copy),
        BuiltIn::FillBytes => native(memory::fill),
        BuiltIn::CopyToStack => native(memory::copy_to_stack),
        BuiltIn::CheckIndex => native(memory::check_index),
        BuiltIn::Allocate => on_heap!(heap, |pc: &mut Pc, size| heap.allocate(pc, size)),
        BuiltIn::Free => {
            on_heap!(heap, |pc: &mut Pc, block, size| heap.free(pc, block, size))
        }
        BuiltIn::CopyObject => native(objects::copy),
        BuiltIn::Construct => on_heap!(heap, |pc: &mut Pc, hidden, field| objects::construct(
            &heap, pc, hidden, field
        )),
        BuiltIn::Destroy => {
            on_heap!(heap, |pc: &mut Pc, hidden, field| objects::destroy(&heap, pc, hidden, field))
        }

        BuiltIn::MixSets(mix) => native(sets::mixer(mix)),
        BuiltIn::AddRangeToSet => native(sets::add_range),
        BuiltIn::AddToSet => native(sets::add_element),
        BuiltIn::ExpandSet => native(sets::expand),
        BuiltIn::SetContains => native(sets::contains),
        BuiltIn::SetIsEmpty => native(sets::is_empty),
        BuiltIn::ChangeSet => native(sets::change),

        BuiltIn::Swap => native(u16::swap_bytes),
        BuiltIn::RandomFraction => native(random::random_fraction(system.rand_seed)),
        BuiltIn::RandomBelow => native(random::random_below(system.rand_seed)),
        BuiltIn::StrInteger => native(numerals::str_integer),
        BuiltIn::StrReal => native(numerals::str_real),
        BuiltIn::ValInteger => native(numerals::val_integer),
        BuiltIn::ValReal => native(numerals::val_real),

        BuiltIn::CheckIoResult => native(files::check_result),
        BuiltIn::AssignFile => native(files::assign),
        BuiltIn::RenameFile => native(files::rename),
        BuiltIn::ResetFile => native(files::reset),
        BuiltIn::RewriteFile => native(files::rewrite),
        BuiltIn::CloseFile => native(files::close),
        BuiltIn::EofOfFile => native(files::eof),
        BuiltIn::BlockRead => native(files::block_read),
        BuiltIn::BlockWrite => native(files::block_write),

        BuiltIn::AssignText => native(text_files::assign),
        BuiltIn::ResetText => native(text_files::reset),
        BuiltIn::RewriteText => native(text_files::rewrite),
        BuiltIn::CloseText => native(text_files::close),
        BuiltIn::SetTextBuffer => native(text_files::set_buffer),
        BuiltIn::EndTextStatement => native(text_files::end_statement),
        BuiltIn::EofOfText => native(text_reading::eof),
        BuiltIn::Eoln => native(text_reading::eoln),
        BuiltIn::SeekEof => native(text_reading::seek_eof),
        BuiltIn::SeekEoln => native(text_reading::seek_eoln),
        BuiltIn::SkipLine => native(text_reading::skip_line),
        BuiltIn::ReadInteger => native(text_reading::integer),
        BuiltIn::ReadChar => native(text_reading::character),
        BuiltIn::ReadReal => native(text_reading::real),
        BuiltIn::ReadString => native(text_reading::string),
        BuiltIn::ReadZeroEnded => native(text_reading::zero_ended),
        BuiltIn::WriteLineEnd => native(text_writing::end_line),
        BuiltIn::WriteInteger => native(text_writing::integer),
        BuiltIn::WriteChar => native(text_writing::character),
        BuiltIn::WriteBoolean => native(text_writing::boolean),
        BuiltIn::WriteReal => native(text_writing::real),
        BuiltIn::WriteString => native(text_writing::string),
        BuiltIn::WriteZeroEnded => native(text_writing::zero_ended),

        BuiltIn::Halt => native(system::halt),
        BuiltIn::RunError => native(system::run_error),

        BuiltIn::ReadPort => native(ports::read),
        BuiltIn::ReadPortWord => native(ports::read_word),
        BuiltIn::WritePort => native(ports::write),
        BuiltIn::WritePortWord => native(ports::write_word),
        BuiltIn::RunMachineCode => native(x86::run_block),
        BuiltIn::RunMachineRoutine => native(x86::run_routine),
        BuiltIn::RunInlineRoutine => native(x86::run_on_arguments),
        BuiltIn::WholeResultOfCode => native(x86::whole_result),
        BuiltIn::StoreRealResultOfCode => native(x86::store_real_result),
    };
    program.built_ins.iter().map(routine).collect()
}

/// The routines that a built-in unit marks as `external`.
fn bindings_of(unit: &Name, heap: &Rc<Heap>) -> Bindings {
    match unit.as_str().to_lowercase().as_str() {
        "crt" => crt::bindings(),
        "dos" => dos::bindings(),
        "graph" => table_calls::bindings(calls::of_graph()),
        "retrocalls" => table_calls::bindings(calls::of_crt()),
        "strings" => zero_ended::bindings(),
        _ => system::bindings(heap),
    }
}
