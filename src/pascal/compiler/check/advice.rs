//! What to write instead, for the mistakes that beginners make most.

use super::operand::Operand;
use super::scopes::Scope;
use super::{Checked, Checker};
use crate::language::{Message, sentence};
use crate::pascal::code::program::RoutineId;
use crate::pascal::compiler::syntax::{Name, Position, Refusal, Sources, Span, Symbol};
use crate::pascal::text::lexer;

/// Among more, looking for the nearest would take seconds.
const MAX_NAMES_TO_SUGGEST: usize = 20_000;
const USUAL_UNITS: [&str; 5] = ["Crt", "Graph", "Dos", "Strings", "Printer"];

/// Other languages' words.
const WORDS: [(&str, &str); 23] = [
    ("bool", "Boolean"),
    ("elif", "else if"),
    ("elseif", "else if"),
    ("elsif", "else if"),
    ("endfor", "end"),
    ("endif", "end"),
    ("endwhile", "end"),
    ("float", "Real"),
    ("Cardinal", "LongInt"),
    ("FloatToStr", "Str"),
    ("Int64", "LongInt"),
    ("IntToStr", "Str"),
    ("null", "nil"),
    ("Pow", "Exp(Y * Ln(X))"),
    ("Power", "Exp(Y * Ln(X))"),
    ("print", "Write"),
    ("printf", "Write"),
    ("println", "WriteLn"),
    ("scanf", "Read"),
    ("Sleep", "Delay"),
    ("StrToFloat", "Val"),
    ("StrToInt", "Val"),
    ("switch", "case"),
];

/// What Turbo Pascal 3 had built in, and no later one had without a unit of its own for that.
const TURBO_PASCAL_3: [&str; 24] = [
    "Aux",
    "Bdos",
    "Bios",
    "BufLen",
    "Chain",
    "Con",
    "ConIn",
    "ConOut",
    "CrtExit",
    "CrtInit",
    "Execute",
    "GraphBackground",
    "GraphColorMode",
    "GraphMode",
    "GraphWindow",
    "HiRes",
    "HiResColor",
    "Kbd",
    "LongFilePos",
    "LongFileSize",
    "LongSeek",
    "OvrPath",
    "Trm",
    "Usr",
];

/// Other languages' signs, which are made of Pascal's.
const SIGNS: [(&str, &str); 13] = [
    ("==", "="),
    ("=>", ">="),
    ("=<", "<="),
    ("><", "<>"),
    (": =", ":="),
    ("++", "Inc(X)"),
    ("--", "Dec(X)"),
    ("+=", "X := X + Y"),
    ("-=", "X := X - Y"),
    ("*=", "X := X * Y"),
    ("**", "Sqr(X), Exp(Y * Ln(X))"),
    ("->", "^."),
    ("/*", "{ }"),
];

/// What to use in place of a newer Pascal's unit.
pub fn on_foreign_unit(name: &Name) -> Option<Message> {
    let (dialect, instead) = match name.as_str().to_lowercase().as_str() {
        "wincrt" => return Some(sentence!(WindowsUnit, name, "Crt")),
        "windos" => return Some(sentence!(WindowsUnit, name, "Dos")),
        "math" => ("Free Pascal", sentence!(InsteadOfMath)),
        "sysutils" => ("Free Pascal", sentence!(InsteadOfSysUtils)),
        "ptcgraph" | "wingraph" => ("Free Pascal", sentence!(InsteadOfGraphics)),
        "graphabc" | "graphwpf" => ("PascalABC", sentence!(InsteadOfGraphics)),
        _ => return None,
    };
    Some(sentence!(ForeignUnit, name, dialect, instead))
}

impl Checker {
    /// At the parenthesis after `Exit`.
    pub(super) fn exit_with_value(&mut self) -> Checked<Refusal> {
        let position = self.position();
        let body = self.body()?;
        let (routine, result) = (body.routine, body.result);
        self.advance()?;
        let Some(result) = result.filter(|_| !self.is_at(Symbol::Close)) else {
            return Ok(position.refuses(sentence!(ExitWithValue)));
        };

        let start = self.expression_for(result.ty)?.position;
        let value = self.sources.text_of(Span { start, end: self.module.end_of_taken });
        let function = self.routine_name(routine).rsplit('.').next().unwrap_or_default();
        Ok(position.refuses(sentence!(ExitWithResult, function, format!("{value:.60}"))))
    }

    /// If the current token is part of such a sign.
    pub(super) fn advice_on_sign(&self) -> Option<Message> {
        self.symbol()?;
        let (before, after) = self.sources.line_around(self.position());
        let is_empty_list = |before: &str, after: &str| {
            before.trim_end().ends_with('(') && after.trim_start().starts_with(')')
        };
        if is_empty_list(before, after)
            || after.split_at_checked(1).is_some_and(|(one, rest)| is_empty_list(one, rest))
        {
            return Some(sentence!(Besides, sentence!(EmptyParentheses)));
        }

        let is_here = |sign: &str| {
            (0..sign.len())
                .any(|cut| before.ends_with(&sign[..cut]) && after.starts_with(&sign[cut..]))
        };
        let (sign, pascal) = SIGNS.iter().find(|(sign, _)| is_here(sign))?;
        Some(sentence!(Besides, sentence!(WrittenAs, sign, pascal)))
    }

    /// The source is refused, so this is free to load other units.
    pub(super) fn unknown(&mut self, name: &Name) -> Message {
        // Finding advice upsets the compiler, which on the way to a probe must go on.
        if self.probe.is_some() {
            return sentence!(Undeclared, name);
        }
        let nearest = self.nearest_name(name);
        if (name.is("Result") || name.is("return"))
            && let Some(function) = self.bodies.last().filter(|body| body.result.is_some())
        {
            return sentence!(ResultByName, name, self.routine_name(function.routine));
        }
        if let Some(sign) = self.sign_of_turbo_pascal_3() {
            return sentence!(TurboPascal3, name, sign);
        }
        if let Some(unit) = self.unit_with(name) {
            return sentence!(InUnusedUnit, name, unit, unit);
        }

        match (WORDS.iter().find(|(word, _)| name.is(word)), nearest) {
            (Some((_, pascal)), _) => sentence!(UnknownButForeign, name, pascal),
            (_, Some(nearest)) => sentence!(UnknownButNear, name, nearest),
            _ => sentence!(Undeclared, name),
        }
    }

    /// One of its words, in a program that uses no unit and does not declare that word.
    fn sign_of_turbo_pascal_3(&self) -> Option<&'static str> {
        let source = &self.sources.file(Sources::PROGRAM).text;
        let words: Vec<&str> = lexer::words(source).collect();
        let has = |wanted: &str| words.iter().any(|word| word.eq_ignore_ascii_case(wanted));
        if has("uses") {
            return None;
        }

        let is_declared = |wanted: &str| {
            let name = Name::new(wanted);
            let has_it = |scope: &Scope| matches!(scope, Scope::Declared(names) if names.contains_key(&name));
            self.module.scopes.iter().any(has_it)
        };
        // A variable called Aux or Con is common, and may only be declared further on.
        let is_used = |wanted: &str| {
            let first = words.windows(2).find(|pair| pair[1].eq_ignore_ascii_case(wanted));
            first.is_some_and(|pair| wanted.len() > 3 || pair[0] == "(")
        };
        TURBO_PASCAL_3.into_iter().find(|word| is_used(word) && !is_declared(word))
    }

    fn nearest_name(&self, name: &Name) -> Option<String> {
        let mut known: Vec<&Name> = Vec::new();
        for scope in &self.module.scopes {
            match scope {
                Scope::Declared(names) => known.extend(names.keys()),
                Scope::Used(names) => known.extend(names.keys()),
                Scope::With(_) => {}
            }
        }
        if known.len() > MAX_NAMES_TO_SUGGEST {
            return None;
        }

        let wanted = name.as_str().to_lowercase();
        let with_distance = |known: &Name| {
            (strsim::osa_distance(&wanted, &known.as_str().to_lowercase()), known.to_string())
        };
        let (distance, nearest) = known.into_iter().map(with_distance).min()?;
        (distance <= wanted.len() / 4).then_some(nearest)
    }

    /// One that another part of the program uses, or one of Borland's.
    fn unit_with(&mut self, name: &Name) -> Option<Name> {
        self.bodies.clear();
        for usual in USUAL_UNITS.map(Name::new) {
            if self.units.iter().all(|unit| unit.name != usual) {
                let _ = self.load_unit(&usual, self.position());
            }
        }

        let mut units = self.units.iter().filter(|unit| !unit.name.is("RetroCalls"));
        let found =
            units.find(|unit| unit.exports.as_ref().is_some_and(|names| names.contains_key(name)));
        found.map(|unit| unit.name.clone())
    }

    pub(super) fn caret_missing(&self, pointer: &Operand) -> Refusal {
        let span = Span { start: pointer.position, end: self.module.end_of_taken };
        let spelling: String = self.sources.text_of(span).chars().take(60).collect();
        self.position().refuses(sentence!(CaretMissing, spelling, spelling, self.module.token.kind))
    }

    /// After a function's name, inside that function.
    pub(super) fn refuse_function_as_variable(
        &self,
        routine: RoutineId,
        position: Position,
    ) -> Checked<()> {
        let signature = &self.heading(routine).signature;
        if signature.result.is_some()
            && !signature.parameters.is_empty()
            && !self.is_at(Symbol::Open)
            && self.bodies.iter().any(|body| body.routine == routine)
        {
            let name = self.routine_name(routine);
            return Err(position.refuses(sentence!(FunctionAsVariable, name, name)));
        }
        Ok(())
    }
}
