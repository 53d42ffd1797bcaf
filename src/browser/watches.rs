//! Watches and the conditions of breakpoints. Each is compiled once for each statement it is asked at.

use crate::language::{Message, sentence};
use crate::pascal::code::ledger::Step;
use crate::pascal::compiler::formula::Formula;
use crate::pascal::compiler::{Settings, questions};
use crate::pascal::debugger::Stopped;
use crate::pascal::debugger::value::{Content, Value};
use std::collections::HashMap;

pub struct Watches {
    settings: Settings,
    /// By the statement's number and the text.
    formulas: HashMap<(usize, String), Result<Formula, Message>>,
}

impl Watches {
    pub fn new(settings: Settings) -> Self {
        Self { settings, formulas: HashMap::new() }
    }

    pub fn values(
        &mut self,
        stopped: &Stopped,
        texts: &[String],
        since: Step,
    ) -> Vec<Result<Value, Message>> {
        // Once the program has ended, the names are those of its last statement.
        let statements = &stopped.outline().statements;
        let Some(number) = stopped.statement().or(statements.len().checked_sub(1)) else {
            return texts.iter().map(|_| Err(sentence!(WatchOutside))).collect();
        };

        let key = |text: &str| (number, text.to_owned());
        let new =
            texts.iter().map(String::as_str).filter(|text| !self.formulas.contains_key(&key(text)));
        let new: Vec<&str> = new.collect();
        if !new.is_empty() {
            let place = statements[number].start;
            let formulas = questions::formulas(stopped.sources(), self.settings, place, &new);
            self.formulas.extend(new.into_iter().map(key).zip(formulas));
        }

        let value = |text: &String| match &self.formulas[&key(text)] {
            Ok(formula) => stopped.calculate(formula, since),
            Err(cause) => Err(cause.clone()),
        };
        texts.iter().map(value).collect()
    }

    pub fn holds(&mut self, stopped: &Stopped, condition: &String) -> Result<bool, Message> {
        let value =
            self.values(stopped, std::slice::from_ref(condition), Step::default()).remove(0);
        let cause = match value.map(|value| value.content) {
            Ok(Content::Boolean(truth)) => return Ok(truth),
            Ok(Content::Unset) => sentence!(WatchUnset),
            Ok(other) => sentence!(Mismatch, sentence!(ACondition), other, ""),
            Err(cause) => cause,
        };
        Err(sentence!(BadCondition, condition, cause))
    }
}
