//! A paused program, as the page draws it.

use super::call_tree::heading;
use super::reports::Place;
use crate::language::Message;
use crate::pascal::code::ledger::Step;
use crate::pascal::debugger::value::{Content, Target, Value};
use crate::pascal::debugger::{self, Choice, HeapBlock, Stopped};
use miniserde::Serialize;
use retrobgi::Language;
use ts_rs::TS;

// The page can ask for a multiple of all these.
/// Of more open calls, the newest are shown.
const MAX_CALLS: usize = 100;
const MAX_GLOBALS: usize = 300;
const MAX_BLOCKS: usize = 64;
/// Once so many values are listed, a large variable no longer shows its parts.
const MAX_VALUES: usize = 6000;

#[derive(Serialize, TS)]
pub struct State {
    pub place: Option<Place>,
    /// Why a breakpoint's condition has no answer.
    pub remark: Option<String>,
    pub watches: Vec<Watch>,
    /// Newest first.
    pub calls: Vec<Call>,
    pub calls_left_out: usize,
    pub globals: Vec<Variable>,
    pub globals_left_out: usize,
    pub heap: Vec<Block>,
    pub has_more_blocks: bool,
}

/// It has a value, or a cause why it has none.
#[derive(Serialize, TS)]
pub struct Watch {
    text: String,
    value: Option<Shown>,
    cause: Option<String>,
}

#[derive(Serialize, TS)]
pub struct Call {
    number: u64,
    heading: String,
    place: Option<Place>,
    variables: Vec<Variable>,
}

#[derive(Serialize, TS)]
pub struct Variable {
    name: String,
    /// For a `var` parameter, the variable that it is.
    owner: Option<String>,
    value: Shown,
}

#[derive(Serialize, TS)]
pub struct Block {
    number: u32,
    /// One that is disposed has none.
    value: Option<Shown>,
}

#[derive(Serialize, TS)]
struct Shown {
    form: Form,
    text: String,
    is_changed: bool,
    /// The number of the block that it points at.
    target: Option<u32>,
    is_dangling: bool,
    /// An array's elements by their indices, or a record's fields.
    parts: Vec<Variable>,
    parts_left_out: usize,
}

#[derive(Serialize, TS)]
enum Form {
    Simple,
    Number,
    Boolean,
    Pointer,
    Array,
    Record,
    /// An array or a record for whose parts there is no room.
    LeftOut,
}

/// Turns values into what is shown, while there is room.
struct Lister {
    values_left: usize,
}

impl State {
    pub fn of<'a>(
        stopped: &Stopped,
        since: Step,
        watches: impl Iterator<Item = (&'a String, Result<Value, Message>)>,
        language: Language,
    ) -> Self {
        let [max_calls, max_globals, max_blocks, max_values] =
            [MAX_CALLS, MAX_GLOBALS, MAX_BLOCKS, MAX_VALUES].map(|usual| usual * stopped.room);
        let open: Vec<_> = stopped.calls().rev().filter(|call| !call.is_outermost()).collect();
        let calls_left_out = open.len().saturating_sub(max_calls);
        let variables_of = |call: debugger::Call| -> Vec<_> {
            let own = call.parameters(since).chain(call.variables(since));
            own.chain(call.result(since)).chain(call.object(since)).collect()
        };
        let locals: Vec<_> = open.iter().take(max_calls).map(|&call| variables_of(call)).collect();

        // A large program has too many for each pause, so what the routine names comes first.
        let chosen = match stopped.outline().globals.len() {
            ..=30 => &[Choice::All][..],
            _ => &[Choice::Named, Choice::Others],
        };
        let globals = chosen.iter().flat_map(|&choice| stopped.globals(choice, since));
        let globals: Vec<_> = globals.take(max_globals).collect();
        let roots = globals.iter().chain(locals.iter().flatten()).map(|variable| &variable.value);
        let heap = stopped.heap(roots, max_blocks + 1, since);

        let place_of = |call: debugger::Call| Some(Place::of(call.place()?, stopped.sources()));
        let mut lister = Lister { values_left: max_values };
        let watches = watches.map(|(text, value)| Watch {
            text: text.clone(),
            value: value.as_ref().ok().map(|value| lister.shown(value)),
            cause: value.err().map(|cause| cause.text_in(language)),
        });
        let watches = watches.collect();
        let calls = open.iter().zip(&locals).map(|(&call, variables)| Call {
            number: call.number(),
            heading: heading(call),
            place: place_of(call),
            variables: lister.variables(variables),
        });
        Self {
            place: stopped.newest().and_then(place_of),
            remark: None,
            watches,
            calls: calls.collect(),
            calls_left_out,
            heap: heap.iter().take(max_blocks).map(|block| lister.block(block)).collect(),
            has_more_blocks: heap.len() > max_blocks,
            globals: lister.variables(&globals),
            globals_left_out: stopped.outline().globals.len() - globals.len(),
        }
    }
}

impl Lister {
    fn variables(&mut self, variables: &[debugger::Variable]) -> Vec<Variable> {
        let listed = |variable: &debugger::Variable| Variable {
            name: variable.name.to_string(),
            owner: variable.owner.as_ref().map(|owner| owner.path.clone()),
            value: self.shown(&variable.value),
        };
        variables.iter().map(listed).collect()
    }

    fn block(&mut self, HeapBlock { view, value }: &HeapBlock) -> Block {
        Block { number: view.block.number, value: value.as_ref().map(|value| self.shown(value)) }
    }

    fn shown(&mut self, value: &Value) -> Shown {
        self.values_left = self.values_left.saturating_sub(1);
        let has_room = self.values_left > 0;
        let mut part =
            |name: String, value: &Value| Variable { name, owner: None, value: self.shown(value) };

        let (form, parts, parts_left_out) = match &value.content {
            Content::Array(array) if has_room => {
                let parts =
                    array.elements.iter().map(|(index, value)| part(index.to_string(), value));
                (Form::Array, parts.collect(), array.left_out.0 + array.left_out.1)
            }
            Content::Record(fields) if has_room => {
                let parts = fields.iter().map(|(name, value)| part(name.to_string(), value));
                (Form::Record, parts.collect(), 0)
            }
            Content::Array(_) | Content::Record(_) | Content::LeftOut => {
                (Form::LeftOut, Vec::new(), 0)
            }
            Content::Whole(_) | Content::Real(_) => (Form::Number, Vec::new(), 0),
            Content::Boolean(_) => (Form::Boolean, Vec::new(), 0),
            Content::Pointer(_) => (Form::Pointer, Vec::new(), 0),
            _ => (Form::Simple, Vec::new(), 0),
        };
        let target = match value.content {
            Content::Pointer(Target::Block(view)) => Some(view.block.number),
            _ => None,
        };
        let (text, is_dangling) = (value.content.to_string(), value.is_dangling());
        Shown {
            form,
            text,
            is_changed: value.is_changed,
            target,
            is_dangling,
            parts,
            parts_left_out,
        }
    }
}
