//! What the compiler knows of a name, spelled as Pascal again.

use super::Checker;
use super::headings::RoutineKind;
use super::operand::Constant;
use super::scopes::Meaning;
use super::types::{Family, MemberKind, Ordinal, Passing, Record, Signature, Type, TypeId};
use crate::pascal::compiler::syntax::Name;

/// No heading in Pascal could declare them, so these only describe them.
const INTRINSICS: &str = include_str!("intrinsics/headings.txt");

impl Checker {
    pub(super) fn spell_declaration(&self, name: &Name, meaning: &Meaning) -> String {
        match meaning {
            Meaning::Constant(ty, constant) => {
                format!("const {name} = {}", self.spell_constant(*ty, constant))
            }
            Meaning::Type(ty) if self.place_of_declaration(name).is_none() => {
                let is_whole = self.types.is_integer(*ty);
                let range =
                    if is_whole { format!(" = {}", self.spell_parts(*ty)) } else { "".into() };
                format!("type {name}{range}")
            }
            Meaning::Type(ty) if self.types.name_of(*ty) == Some(name) => {
                format!("type {name} = {}", self.spell_parts(*ty))
            }
            Meaning::Type(ty) => format!("type {name} = {}", self.spell_type(*ty)),
            Meaning::Variable(declared) => format!("var {name}{}", self.spell_colon(declared.ty)),
            Meaning::Routine(routine) | Meaning::Method(routine, _) => {
                let heading = self.heading(*routine);
                let kind = match heading.kind {
                    RoutineKind::Procedure => "procedure",
                    RoutineKind::Function => "function",
                    RoutineKind::Constructor => "constructor",
                    RoutineKind::Destructor => "destructor",
                };
                format!("{kind} {name}{}", self.spell_signature(&heading.signature))
            }
            Meaning::Intrinsic(_) => {
                let is_its =
                    |line: &&str| line.split([' ', '(', ':', '[']).nth(1) == Some(name.as_str());
                INTRINSICS.lines().find(is_its).unwrap_or_default().into()
            }
            Meaning::Label(..) => format!("label {name}"),
            Meaning::Unit(_) => format!("unit {name}"),
        }
    }

    fn spell_constant(&self, ty: TypeId, constant: &Constant) -> String {
        match constant {
            Constant::Whole(value) => match self.types.ordinal(ty) {
                Some(Ordinal { family: Family::Enumeration(_), .. }) => {
                    format!("{}({value})", self.spell_type(ty))
                }
                Some(ordinal) => self.spell_ordinal(ordinal.family, *value),
                None if *value == 0 => "nil".into(),
                None => format!("Ptr(${:04X}, ${:04X})", *value >> 16 & 0xFFFF, *value & 0xFFFF),
            },
            Constant::Real(value) => format!("{value:?}"),
            Constant::Text(codes) => self.spell_text(codes),
            Constant::Set(_) => "[...]".into(),
        }
    }

    fn spell_text(&self, codes: &[u8]) -> String {
        let page = self.sources.alphabet.screen();
        let text: String = codes.iter().map(|&code| page.to_char(code)).collect();
        format!("'{}'", text.replace('\'', "''"))
    }

    fn spell_ordinal(&self, family: Family, value: i32) -> String {
        match family {
            Family::Char if value < 32 => format!("#{value}"),
            Family::Char => self.spell_text(&[value as u8]),
            Family::Boolean => if value == 0 { "False" } else { "True" }.into(),
            Family::Enumeration(whole)
                if let Some(name) = self.types.values_of(whole).get(value as usize) =>
            {
                name.to_string()
            }
            _ => value.to_string(),
        }
    }

    /// An untyped parameter has none.
    fn spell_colon(&self, ty: TypeId) -> String {
        if ty == TypeId::UNTYPED { String::new() } else { format!(": {}", self.spell_type(ty)) }
    }

    fn spell_type(&self, ty: TypeId) -> String {
        self.types.name_of(ty).map_or_else(|| self.spell_parts(ty), Name::to_string)
    }

    fn spell_parts(&self, ty: TypeId) -> String {
        match &self.types[ty] {
            Type::Ordinal(Ordinal { family: Family::Enumeration(whole), .. }) if *whole == ty => {
                let names: Vec<_> = self.types.values_of(ty).iter().map(Name::to_string).collect();
                format!("({})", names.join(", "))
            }
            Type::Ordinal(Ordinal { family, range: (low, high), .. }) => {
                [low, high].map(|end| self.spell_ordinal(*family, *end)).join("..")
            }
            Type::String(capacity) => format!("string[{capacity}]"),
            // What it points at has a name, so this ends.
            Type::Pointer(target) => format!("^{}", self.spell_type(*target)),
            Type::Array { index_type, element, .. } => {
                format!("array[{}] of {}", self.spell_type(*index_type), self.spell_type(*element))
            }
            Type::OpenArray(element) => format!("array of {}", self.spell_type(*element)),
            Type::Record(record) => self.spell_record(record),
            Type::Set(base) => format!("set of {}", self.spell_type(*base)),
            Type::File(element) => format!("file of {}", self.spell_type(*element)),
            Type::Procedure(signature) => {
                let kind = if signature.result.is_some() { "function" } else { "procedure" };
                format!("{kind}{}", self.spell_signature(signature))
            }
            Type::Real(_) | Type::Text | Type::Untyped => String::new(),
        }
    }

    fn spell_record(&self, record: &Record) -> String {
        let mut fields = Vec::new();
        for (name, member) in &record.members {
            if let MemberKind::Field { ty, .. } = member.kind {
                fields.push((self.place_of_declaration(name).map(|place| place.offset), name, ty));
            }
        }
        fields.sort_by_key(|&(offset, ..)| offset);

        let groups = fields.chunk_by(|one, next| one.2 == next.2).map(|group| {
            let names: Vec<_> = group.iter().map(|(_, name, _)| name.as_str()).collect();
            names.join(", ") + &self.spell_colon(group[0].2)
        });
        let kind = if record.is_object { "object" } else { "record" };
        let parent = record.parent.map(|parent| format!("({})", self.spell_type(parent)));
        format!("{kind}{} {} end", parent.unwrap_or_default(), Vec::from_iter(groups).join("; "))
    }

    fn spell_signature(&self, Signature { parameters, result }: &Signature) -> String {
        let groups =
            parameters.chunk_by(|one, next| (one.ty, one.passing) == (next.ty, next.passing));
        let groups = groups.map(|group| {
            let passing = match group[0].passing {
                Passing::Value => "",
                Passing::Var => "var ",
                Passing::Const => "const ",
            };
            let names: Vec<_> = group.iter().map(|parameter| parameter.name.as_str()).collect();
            format!("{passing}{}{}", names.join(", "), self.spell_colon(group[0].ty))
        });

        let list = Vec::from_iter(groups).join("; ");
        let list = if list.is_empty() { list } else { format!("({list})") };
        list + &result.map(|ty| self.spell_colon(ty)).unwrap_or_default()
    }
}
