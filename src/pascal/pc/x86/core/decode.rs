//! From bytes to an [`Instruction`]. iced reads them, and this chooses the function.

use super::operands::{Address, AnyForm, Execute, Instruction, Known, NO_OPERAND, Operand, Size};
use super::{Pause, Register, arithmetic, jumps, moves, strings};
use crate::pascal::code::machine_code::exit_at;
use iced_x86::Mnemonic::*;
use iced_x86::{
    ConditionCode, Decoder, DecoderOptions, Instruction as Decoded, MemorySize, OpKind,
};

pub const LONGEST: u16 = 15;

pub fn decode(bytes: &[u8]) -> Instruction {
    if let Some((number, length)) = exit_at(bytes) {
        let execute: Execute = |_, exit| Err(Pause::Exit(exit.immediate as u16));
        return Instruction { execute, length, immediate: number.into(), ..Instruction::UNKNOWN };
    }

    let decoded = Decoder::new(16, bytes, DecoderOptions::NONE).decode();
    let mut instruction = Instruction {
        length: decoded.len().max(1) as u8,
        address: address(&decoded),
        immediate: immediate(&decoded),
        ..Instruction::UNKNOWN
    };
    for (index, place) in (0..decoded.op_count()).zip(&mut instruction.operands) {
        *place = operand(&decoded, index);
    }
    instruction.size = match decoded.mnemonic() {
        Push | Pop | Pushf | Pushfd | Popf | Popfd => {
            size_of(decoded.stack_pointer_increment().unsigned_abs() as usize)
        }
        _ if is_string(&decoded) => size_of(decoded.memory_size().size()),
        _ => instruction.operands[0].size,
    };
    instruction.execute = function(&decoded, &instruction).unwrap_or(instruction.execute);
    instruction
}

fn size_of(bytes: usize) -> Size {
    match bytes {
        1 => Size::Byte,
        2 => Size::Word,
        _ => Size::Long,
    }
}

fn register(register: iced_x86::Register) -> Operand {
    use iced_x86::Register::{AH, AL, AX, EAX, ES};
    let among = |first: iced_x86::Register, all: &[Register]| {
        all.get((register as usize).wrapping_sub(first as usize)).copied()
    };
    let kinds = [
        (among(AL, &Register::GENERAL[..4]), 0, Size::Byte),
        (among(AH, &Register::GENERAL[..4]), 8, Size::Byte),
        (among(AX, &Register::GENERAL), 0, Size::Word),
        (among(EAX, &Register::GENERAL), 0, Size::Long),
        (among(ES, &Register::SEGMENTS), 0, Size::Word),
    ];
    let found = kinds.into_iter().find_map(|(register, shift, size)| {
        Some(Operand { is_memory: false, register: register?, shift, size })
    });
    found.unwrap_or(Instruction::UNKNOWN.operands[0])
}

fn operand(decoded: &Decoded, index: u32) -> Operand {
    let none = Instruction::UNKNOWN.operands[0];
    match decoded.op_kind(index) {
        OpKind::Register => register(decoded.op_register(index)),
        OpKind::Memory if decoded.mnemonic() == Lea => {
            let sizes =
                [decoded.memory_base(), decoded.memory_index()].map(|part| register(part).size);
            Operand {
                size: if sizes.contains(&Size::Long) { Size::Long } else { Size::Word },
                ..none
            }
        }
        OpKind::Memory => {
            Operand { is_memory: true, size: size_of(decoded.memory_size().size()), ..none }
        }
        _ => Operand { register: Register::Immediate, ..none },
    }
}

fn address(decoded: &Decoded) -> Address {
    Address {
        segment: register(decoded.memory_segment()).register,
        base: register(decoded.memory_base()).register,
        index: register(decoded.memory_index()).register,
        scale: decoded.memory_index_scale() as u8,
        displacement: decoded.memory_displacement32() as u16,
    }
}

fn is_string(decoded: &Decoded) -> bool {
    use OpKind::{MemoryESDI, MemoryESEDI, MemorySegESI, MemorySegSI};
    decoded
        .op_kinds()
        .any(|kind| matches!(kind, MemorySegSI | MemorySegESI | MemoryESDI | MemoryESEDI))
}

/// The number that a conditional jump has for it.
fn condition(decoded: &Decoded) -> Option<usize> {
    (decoded.condition_code() as usize).checked_sub(ConditionCode::o as usize)
}

fn immediate(decoded: &Decoded) -> u32 {
    match decoded.op0_kind() {
        _ if is_string(decoded) && decoded.has_repe_prefix() => strings::WHILE_EQUAL,
        _ if is_string(decoded) && decoded.has_repne_prefix() => strings::WHILE_DIFFERENT,
        _ if is_string(decoded) => strings::ONCE,
        _ if decoded.mnemonic() == Lea => decoded.memory_displacement32(),
        OpKind::NearBranch16 | OpKind::NearBranch32 => {
            decoded.near_branch_target().wrapping_sub(decoded.next_ip()) as u32
        }
        OpKind::FarBranch16 => {
            u32::from(decoded.far_branch_selector()) << 16 | u32::from(decoded.far_branch16())
        }
        _ if let Some(condition) = condition(decoded) => condition as u32,
        _ => (0..decoded.op_count())
            .find_map(|index| decoded.try_immediate(index).ok())
            .unwrap_or(0) as u32,
    }
}

/// `None` for what this PC lacks, such as the coprocessor's instructions.
fn function(decoded: &Decoded, instruction: &Instruction) -> Option<Execute> {
    let in_memory = instruction.operands.iter().position(|operand| operand.is_memory);
    macro_rules! by_form {
        ($module:ident::$function:ident) => {
            match (instruction.size, in_memory) {
                (Size::Byte, None) => $module::$function::<Known<true, NO_OPERAND>>,
                (Size::Byte, Some(0)) => $module::$function::<Known<true, 0>>,
                (Size::Byte, Some(1)) => $module::$function::<Known<true, 1>>,
                (Size::Word, None) => $module::$function::<Known<false, NO_OPERAND>>,
                (Size::Word, Some(0)) => $module::$function::<Known<false, 0>>,
                (Size::Word, Some(1)) => $module::$function::<Known<false, 1>>,
                _ => $module::$function::<AnyForm>,
            }
        };
    }

    let is_lacking = |index| {
        decoded.op_kind(index) == OpKind::Register
            && register(decoded.op_register(index)).register == Register::Zero
    };
    if (0..decoded.op_count()).any(is_lacking) {
        return None;
    }

    let is_to_segment = Register::SEGMENTS.contains(&instruction.operands[0].register);
    Some(match decoded.mnemonic() {
        Mov if is_to_segment => moves::copy_to_segment,
        Mov => by_form!(moves::copy),
        Pop if is_to_segment => moves::pop_segment,
        Pop => by_form!(moves::pop),
        Push => by_form!(moves::push),
        Xchg => by_form!(moves::exchange),

        Add => by_form!(arithmetic::add),
        Adc => by_form!(arithmetic::add_with_carry),
        Sub => by_form!(arithmetic::subtract),
        Sbb => by_form!(arithmetic::subtract_with_borrow),
        And => by_form!(arithmetic::and),
        Or => by_form!(arithmetic::or),
        Xor => by_form!(arithmetic::xor),
        Cmp => by_form!(arithmetic::compare),
        Test => by_form!(arithmetic::test),
        Inc => by_form!(arithmetic::increase),
        Dec => by_form!(arithmetic::decrease),
        Shl | Sal => by_form!(arithmetic::shift_left),
        Shr => by_form!(arithmetic::shift_right),
        Sar => by_form!(arithmetic::shift_right_signed),

        Movsb | Movsw | Movsd => by_form!(strings::copy),
        Stosb | Stosw | Stosd => by_form!(strings::store),
        Lodsb | Lodsw | Lodsd => by_form!(strings::load),
        _ => calculation(decoded).or_else(|| other_move(decoded)).or_else(|| jump(decoded))?,
    })
}

fn calculation(decoded: &Decoded) -> Option<Execute> {
    use arithmetic::*;
    Some(match decoded.mnemonic() {
        Neg => negate::<AnyForm>,
        Not => invert::<AnyForm>,
        Rol => rotate_left::<AnyForm>,
        Ror => rotate_right::<AnyForm>,
        Rcl => rotate_left_through_carry::<AnyForm>,
        Rcr => rotate_right_through_carry::<AnyForm>,
        Shld => shift_pair::<true>,
        Shrd => shift_pair::<false>,

        Mul => multiply::<false>,
        Imul if decoded.op_count() == 1 => multiply::<true>,
        Imul if decoded.op_count() == 2 => multiply_into::<0>,
        Imul => multiply_into::<2>,
        Div => divide::<false>,
        Idiv => divide::<true>,
        Cbw => |cpu, _| extend_sign(cpu, Size::Byte, true),
        Cwde => |cpu, _| extend_sign(cpu, Size::Word, true),
        Cwd => |cpu, _| extend_sign(cpu, Size::Word, false),
        Cdq => |cpu, _| extend_sign(cpu, Size::Long, false),

        Bt => |cpu, it| test_bit(cpu, it, None),
        Bts => |cpu, it| test_bit(cpu, it, Some(|value, bit| value | bit)),
        Btr => |cpu, it| test_bit(cpu, it, Some(|value, bit| value & !bit)),
        Btc => |cpu, it| test_bit(cpu, it, Some(|value, bit| value ^ bit)),
        Bsf => |cpu, it| scan_bits(cpu, it, u32::trailing_zeros),
        Bsr => |cpu, it| scan_bits(cpu, it, u32::ilog2),

        Daa => adjust_packed::<1>,
        Das => adjust_packed::<-1>,
        Aaa => adjust_digit::<1>,
        Aas => adjust_digit::<-1>,
        Aam => split_digits,
        Aad => join_digits,
        Cmpsb | Cmpsw | Cmpsd => strings::compare::<false>,
        Scasb | Scasw | Scasd => strings::compare::<true>,
        _ => return None,
    })
}

fn other_move(decoded: &Decoded) -> Option<Execute> {
    use moves::*;
    Some(match decoded.mnemonic() {
        Movzx => widen::<false>,
        Movsx => widen::<true>,
        Lea => load_address,
        Les => |cpu, it| load_pointer(cpu, it, Register::Es),
        Lds => |cpu, it| load_pointer(cpu, it, Register::Ds),
        Lss => |cpu, it| load_pointer(cpu, it, Register::Ss),
        Lfs => |cpu, it| load_pointer(cpu, it, Register::Fs),
        Lgs => |cpu, it| load_pointer(cpu, it, Register::Gs),
        Xlatb => translate,
        Seto | Setno | Setb | Setae | Sete | Setne | Setbe | Seta | Sets | Setns | Setp | Setnp
        | Setl | Setge | Setle | Setg => set_if,

        Pusha => |cpu, _| push_all(cpu, Size::Word),
        Pushad => |cpu, _| push_all(cpu, Size::Long),
        Popa => |cpu, _| pop_all(cpu, Size::Word),
        Popad => |cpu, _| pop_all(cpu, Size::Long),
        Enter => enter,
        Leave => leave,

        Pushf | Pushfd => push_flags,
        Popf | Popfd => pop_flags,
        Lahf => load_flags,
        Sahf => store_flags,
        Clc => |cpu, _| change_flags(cpu, |flags| flags.carry = false),
        Stc => |cpu, _| change_flags(cpu, |flags| flags.carry = true),
        Cmc => |cpu, _| change_flags(cpu, |flags| flags.carry = !flags.carry),
        Cld => |cpu, _| change_flags(cpu, |flags| flags.downwards = false),
        Std => |cpu, _| change_flags(cpu, |flags| flags.downwards = true),
        Cli => |cpu, _| change_flags(cpu, |flags| flags.are_interrupts_off = true),
        Sti => |cpu, _| change_flags(cpu, |flags| flags.are_interrupts_off = false),

        In => input,
        Out => output,
        Insb | Insw | Insd => strings::input,
        Outsb | Outsw | Outsd => strings::output,
        _ => return None,
    })
}

fn jump(decoded: &Decoded) -> Option<Execute> {
    use jumps::*;
    let is_direct = matches!(decoded.op0_kind(), OpKind::NearBranch16 | OpKind::NearBranch32);
    let is_far =
        decoded.op0_kind() == OpKind::FarBranch16 || decoded.memory_size() == MemorySize::SegPtr16;
    Some(match decoded.mnemonic() {
        Jmp if is_direct => jump,
        Jmp if is_far => go_far::<false>,
        Jmp => go_through::<false>,
        Call if is_direct => call,
        Call if is_far => go_far::<true>,
        Call => go_through::<true>,
        Ret => return_near,
        Retf => return_far::<false>,
        Iret => return_far::<true>,

        Loop => |cpu, it| count_down(cpu, it, None),
        Loope => |cpu, it| count_down(cpu, it, Some(true)),
        Loopne => |cpu, it| count_down(cpu, it, Some(false)),
        Jcxz => |cpu, it| jump_if_no_count(cpu, it, Size::Word),
        Jecxz => |cpu, it| jump_if_no_count(cpu, it, Size::Long),
        _ if is_direct => *CONDITIONAL.get(condition(decoded)?)?,

        Int => |_, it| Err(Pause::Interrupt(it.immediate as u8)),
        Int3 => |_, _| Err(Pause::Interrupt(3)),
        Into => |cpu, _| if cpu.state.flags.overflow { Err(Pause::Interrupt(4)) } else { Ok(()) },
        Hlt => |_, _| Err(Pause::Halt),
        Nop | Wait => |_, _| Ok(()),
        _ => return None,
    })
}
