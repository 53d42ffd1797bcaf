//! The 286's instructions as bytes.

use super::Instruction;
use super::operand::{BP, BX, CL, DI, DS, DX, Operand, Reach, SI, SS, Value};
use Operand::{Register, Segment};

const PREFIXES: [(&str, u8); 10] = [
    ("lock", 0xF0),
    ("rep", 0xF3),
    ("repe", 0xF3),
    ("repz", 0xF3),
    ("repne", 0xF2),
    ("repnz", 0xF2),
    ("seges", 0x26),
    ("segcs", 0x2E),
    ("segss", 0x36),
    ("segds", 0x3E),
];

/// Instructions that need no operand, in runs whose codes follow each other. `-` skips a code.
const PLAIN: [(u8, &str); 14] = [
    (0x27, "daa"),
    (0x2F, "das"),
    (0x37, "aaa"),
    (0x3F, "aas"),
    (0x60, "pusha popa"),
    (0x6C, "insb insw outsb outsw"),
    (0x90, "nop"),
    (0x98, "cbw cwd - wait pushf popf sahf lahf"),
    (0xA4, "movsb movsw cmpsb cmpsw - - stosb stosw lodsb lodsw scasb scasw"),
    (0xC3, "retn"),
    (0xC9, "leave - retf - - into iret"),
    (0xD7, "xlat/xlatb"),
    (0xF4, "hlt cmc"),
    (0xF8, "clc stc cli sti cld std"),
];

// Families of instructions, each in the order of the number that tells them apart.
const ARITHMETIC: &str = "add or adc sbb and sub xor cmp";
const SHIFTS: &str = "rol ror rcl rcr shl/sal shr - sar";
const UNARY: &str = "- - not neg mul imul div idiv";
const LOOPS: &str = "loopne/loopnz loope/loopz loop jcxz";
const CONDITIONAL: &str = "jo jno jb/jc/jnae jae/jnb/jnc je/jz jne/jnz jbe/jna ja/jnbe \
    js jns jp/jpe jnp/jpo jl/jnge jge/jnl jle/jng jg/jnle";

fn number_in(family: &str, mnemonic: &str) -> Option<u8> {
    family
        .split(' ')
        .position(|names| names.split('/').any(|name| name == mnemonic))
        .map(|number| number as u8)
}

pub fn is_prefix(mnemonic: &str) -> bool {
    PREFIXES.iter().any(|&(name, _)| name == mnemonic)
}

/// Where a block's parts lie. It is empty at the first try.
#[derive(Default)]
pub struct Encoding {
    /// These two are offsets in the segment.
    pub starts: Vec<i32>,
    pub labels: Vec<i32>,
    pub size: usize,
    pub segment: u16,
}

impl Encoding {
    fn number(&self, value: &Value) -> i32 {
        let label = value.label.and_then(|label| self.labels.get(label)).unwrap_or(&0);
        let segment = if value.adds_code_segment { self.segment.into() } else { 0 };
        value.number.wrapping_add(label + segment)
    }

    /// From the end of an instruction to its target.
    fn distance(&self, index: usize, target: &Value) -> i32 {
        self.number(target).wrapping_sub(*self.starts.get(index + 1).unwrap_or(&0))
    }

    pub(super) fn is_out_of_reach(&self, index: usize, jump: &Instruction) -> bool {
        let target = jump.operands.first().and_then(Operand::target);
        target.is_some_and(|target| i8::try_from(self.distance(index, target)).is_err())
    }
}

/// Its methods give `None` for operands that the instruction does not take.
pub struct Encoder<'a> {
    layout: &'a Encoding,
    index: usize,
}

type Bytes = Option<Vec<u8>>;

impl<'a> Encoder<'a> {
    pub fn new(layout: &'a Encoding, index: usize) -> Self {
        Self { layout, index }
    }

    pub(super) fn instruction(&self, instruction: &Instruction) -> Bytes {
        let name = instruction.mnemonic.as_str();
        match (name, &instruction.operands[..]) {
            ("aam", []) => Some(vec![0xD4, 10]),
            ("aad", []) => Some(vec![0xD5, 10]),
            (_, []) => {
                let prefix = PREFIXES.iter().find(|prefix| prefix.0 == name).map(|prefix| prefix.1);
                let plain =
                    PLAIN.iter().find_map(|(first, run)| Some(first + number_in(run, name)?));
                Some(vec![prefix.or(plain)?])
            }
            ("db", items) => self.data(items, 1),
            ("dw", items) => self.data(items, 2),
            ("dd", items) => self.data(items, 4),
            (_, [operand]) => match operand.target() {
                Some(target) if name.starts_with(['j', 'l', 'c']) => {
                    self.jump(name, target, instruction.is_long)
                }
                _ => self.with_one(name, operand),
            },
            ("imul", [to @ Register(..), factor]) => self.multiply(to, to, factor.immediate()?),
            ("imul", [to, from, factor]) => self.multiply(to, from, factor.immediate()?),
            ("mov", [to, from]) => self.mov(to, from),
            (_, [to, from]) => self.with_two(name, to, from),
            _ => None,
        }
    }

    fn data(&self, items: &[Operand], size: u16) -> Bytes {
        let mut bytes = Vec::new();
        for item in items {
            match item {
                Operand::Value(Value { text: Some(text), .. }) if size == 1 => bytes.extend(text),
                Operand::Value(value) => bytes = self.followed_by(bytes, value, size)?,
                _ => return None,
            }
        }
        Some(bytes)
    }

    /// A conditional jump that does not reach goes by way of a plain one.
    fn jump(&self, name: &str, target: &Value, is_long: bool) -> Bytes {
        if let Some(segment) = target.segment.filter(|&segment| segment != self.layout.segment) {
            let code =
                [("call", 0x9A), ("jmp", 0xEA)].into_iter().find(|&(known, _)| known == name)?.1;
            let bytes = self.followed_by(vec![code], target, 2)?;
            return (target.routine == Some(Reach::Far))
                .then(|| [&bytes[..], &segment.to_le_bytes()].concat());
        }

        let [low, high, ..] = self.layout.distance(self.index, target).to_le_bytes();
        Some(match (name, number_in(CONDITIONAL, name), is_long) {
            // Within its segment, a far call is PUSH CS and a near one.
            ("call", ..) if target.routine == Some(Reach::Far) => vec![0x0E, 0xE8, low, high],
            ("call", ..) => vec![0xE8, low, high],
            ("jmp", _, false) => vec![0xEB, low],
            ("jmp", _, true) => vec![0xE9, low, high],
            (_, Some(condition), false) => vec![0x70 + condition, low],
            (_, Some(condition), true) => vec![0x70 + (condition ^ 1), 3, 0xE9, low, high],
            (_, None, false) => vec![0xE0 + number_in(LOOPS, name)?, low],
            (_, None, true) => vec![0xE0 + number_in(LOOPS, name)?, 2, 0xEB, 3, 0xE9, low, high],
        })
    }

    fn with_one(&self, name: &str, operand: &Operand) -> Bytes {
        let is_far = u8::from(operand.size() == 4);
        match (name, operand, operand.immediate()) {
            ("call", ..) => self.addressing(0xFF, 2 + is_far, operand),
            ("jmp", ..) => self.addressing(0xFF, 4 + is_far, operand),
            ("retn", _, Some(Value { number: 0, .. })) => Some(vec![0xC3]),
            ("retf", _, Some(Value { number: 0, .. })) => Some(vec![0xCB]),
            ("int", _, Some(Value { number: 3, .. })) => Some(vec![0xCC]),
            ("retn", _, Some(count)) => self.followed_by(vec![0xC2], count, 2),
            ("retf", _, Some(count)) => self.followed_by(vec![0xCA], count, 2),
            ("int", _, Some(number)) => self.followed_by(vec![0xCD], number, 1),

            ("push", _, Some(value)) if value.is_short() => self.followed_by(vec![0x6A], value, 1),
            ("push", _, Some(value)) => self.followed_by(vec![0x68], value, 2),
            ("push", Register(number, 2), _) => Some(vec![0x50 + number]),
            ("push", Segment(number), _) => Some(vec![0x06 + 8 * number]),
            ("push", Operand::Value(_), _) => self.addressing(0xFF, 6, operand),
            ("pop", Register(number, 2), _) => Some(vec![0x58 + number]),
            ("pop", Segment(number), _) => Some(vec![0x07 + 8 * number]),
            ("pop", Operand::Value(_), _) => self.addressing(0x8F, 0, operand),

            ("inc", Register(number, 2), _) => Some(vec![0x40 + number]),
            ("dec", Register(number, 2), _) => Some(vec![0x48 + number]),
            ("inc" | "dec", ..) => self.addressing(
                0xFE + width_bit(operand, operand)?,
                (name == "dec").into(),
                operand,
            ),
            _ => self.addressing(
                0xF6 + width_bit(operand, operand)?,
                number_in(UNARY, name)?,
                operand,
            ),
        }
    }

    fn with_two(&self, name: &str, to: &Operand, from: &Operand) -> Bytes {
        if let Some(number) = number_in(SHIFTS, name) {
            let wide = width_bit(to, to)?;
            return match (from, from.immediate()) {
                (Register(CL, 1), _) => self.addressing(0xD2 + wide, number, to),
                (_, Some(Value { number: 1, .. })) => self.addressing(0xD0 + wide, number, to),
                (_, count) => {
                    self.followed_by(self.addressing(0xC0 + wide, number, to)?, count?, 1)
                }
            };
        }

        match (name, to, from) {
            ("lea", Register(number, 2), _) => self.addressing(0x8D, *number, from),
            ("les", Register(number, 2), _) => self.addressing(0xC4, *number, from),
            ("lds", Register(number, 2), _) => self.addressing(0xC5, *number, from),
            ("in", Register(0, size), port) => self.port(0xE4 + *size as u8 - 1, port),
            ("out", port, Register(0, size)) => self.port(0xE6 + *size as u8 - 1, port),
            ("enter", ..) => self.followed_by(
                self.followed_by(vec![0xC8], to.immediate()?, 2)?,
                from.immediate()?,
                1,
            ),
            _ => self.calculation(name, to, from, width_bit(to, from)?),
        }
    }

    fn calculation(&self, name: &str, to: &Operand, from: &Operand, wide: u8) -> Bytes {
        let size = 1 + u16::from(wide);
        match (name, to, from, from.immediate()) {
            ("test", Register(0, _), _, Some(value)) => {
                self.followed_by(vec![0xA8 + wide], value, size)
            }
            ("test", _, _, Some(value)) => {
                self.followed_by(self.addressing(0xF6 + wide, 0, to)?, value, size)
            }
            ("xchg", Register(0, 2), Register(other, _), _)
            | ("xchg", Register(other, 2), Register(0, _), _) => Some(vec![0x90 + other]),
            ("test" | "xchg", other, Register(number, _), _)
            | ("test" | "xchg", Register(number, _), other, _) => {
                self.addressing(if name == "test" { 0x84 } else { 0x86 } + wide, *number, other)
            }
            (.., Some(value)) => {
                let number = number_in(ARITHMETIC, name)?;
                match to {
                    Register(0, _) => self.followed_by(vec![8 * number + 4 + wide], value, size),
                    // Programs that put `db $66` before these three count on a whole word.
                    _ if wide == 1 && value.is_short() && !["and", "or", "xor"].contains(&name) => {
                        self.followed_by(self.addressing(0x83, number, to)?, value, 1)
                    }
                    _ => self.followed_by(self.addressing(0x80 + wide, number, to)?, value, size),
                }
            }
            _ => self.either_way(8 * number_in(ARITHMETIC, name)? + wide, to, from),
        }
    }

    fn mov(&self, to: &Operand, from: &Operand) -> Bytes {
        let wide = width_bit(to, from)?;
        let size = 1 + u16::from(wide);
        match (to, from, from.immediate()) {
            (Segment(number), ..) => self.addressing(0x8E, *number, from),
            (_, Segment(number), _) => self.addressing(0x8C, *number, to),
            (Register(number, _), _, Some(value)) => {
                self.followed_by(vec![0xB0 + 8 * wide + number], value, size)
            }
            (.., Some(value)) => {
                self.followed_by(self.addressing(0xC6 + wide, 0, to)?, value, size)
            }
            (Register(0, _), Operand::Value(place), _) if place.registers == 0 => {
                self.followed_by(place.prefixed(&[0xA0 + wide]), place, 2)
            }
            (Operand::Value(place), Register(0, _), _)
                if place.is_memory && place.registers == 0 =>
            {
                self.followed_by(place.prefixed(&[0xA2 + wide]), place, 2)
            }
            _ => self.either_way(0x88 + wide, to, from),
        }
    }

    fn multiply(&self, to: &Operand, from: &Operand, factor: &Value) -> Bytes {
        let Register(number, 2) = to else { return None };
        let (code, size) = if factor.is_short() { (0x6B, 1) } else { (0x69, 2) };
        self.followed_by(self.addressing(code, *number, from)?, factor, size)
    }

    fn port(&self, code: u8, port: &Operand) -> Bytes {
        match port {
            Register(DX, 2) => Some(vec![code + 8]),
            _ => self.followed_by(vec![code], port.immediate()?, 1),
        }
    }

    /// Bit 1 of the code says that the register is the destination.
    fn either_way(&self, code: u8, to: &Operand, from: &Operand) -> Bytes {
        match (to, from) {
            (_, Register(number, _)) => self.addressing(code, *number, to),
            (Register(number, _), _) => self.addressing(code + 2, *number, from),
            _ => None,
        }
    }

    /// The code, and the bytes that name a register or a place. `middle` is the other register,
    /// or the instruction's number in its family.
    fn addressing(&self, code: u8, middle: u8, operand: &Operand) -> Bytes {
        const SUMS: [&[u8]; 8] =
            [&[BX, SI], &[BX, DI], &[BP, SI], &[BP, DI], &[SI], &[DI], &[BP], &[BX]];
        let place = match operand {
            Register(number, _) => return Some(vec![code, 0xC0 | middle << 3 | number]),
            Operand::Value(value) if value.is_memory => value,
            _ => return None,
        };

        let bits = |sum: &&[u8]| sum.iter().fold(0, |bits, number| bits | 1 << number);
        let (form, offset_size) = match SUMS.iter().position(|sum| bits(sum) == place.registers) {
            None if place.registers == 0 => (6, 2),
            None => return None,
            Some(sum) if place.is_short() && place.number == 0 && SUMS[sum] != [BP] => {
                (sum as u8, 0)
            }
            Some(sum) if place.is_short() => (0x40 | sum as u8, 1),
            Some(sum) => (0x80 | sum as u8, 2),
        };

        self.followed_by(place.prefixed(&[code, form | middle << 3]), place, offset_size)
    }

    fn followed_by(&self, mut bytes: Vec<u8>, value: &Value, size: u16) -> Bytes {
        bytes.extend(self.layout.number(value).to_le_bytes().get(..size.into())?);
        Some(bytes)
    }
}

/// 0 for bytes and 1 for words. A register decides; else it is the first operand's type.
fn width_bit(to: &Operand, from: &Operand) -> Option<u8> {
    match (to, from) {
        (Register(_, one), Register(_, other)) if one != other => None,
        (_, Register(..) | Segment(_)) if matches!(to, Operand::Value(_)) => {
            Some(from.size() as u8 - 1)
        }
        _ => [1, 2].contains(&to.size()).then(|| to.size() as u8 - 1),
    }
}

impl Value {
    /// With the prefix for its segment, unless that is the usual one.
    fn prefixed(&self, bytes: &[u8]) -> Vec<u8> {
        let usual = if self.registers & 1 << BP == 0 { DS } else { SS };
        let prefix =
            self.segment_register.filter(|&named| named != usual).map(|named| 0x26 + 8 * named);
        prefix.into_iter().chain(bytes.iter().copied()).collect()
    }
}
