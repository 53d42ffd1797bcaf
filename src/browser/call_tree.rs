//! The calls that a run has made so far, with their arguments and results.

use crate::pascal::code::ledger::Step;
use crate::pascal::debugger::{Call, News, Stopped};
use miniserde::Serialize;
use retrobgi::PanelLine;
use retrobgi::world::StepKind;
use ts_rs::TS;

/// Later calls are only counted.
const MAX_NODES: usize = 2000;

#[derive(Default)]
pub struct CallTree {
    pub calls: Calls,
    /// For each open call, the index of its node if it has one.
    open: Vec<Option<usize>>,
}

#[derive(Clone, Default, Serialize, TS)]
pub struct Calls {
    /// In the order in which they were made.
    nodes: Vec<CallNode>,
    left_out: u64,
}

#[derive(Clone, Serialize, TS)]
struct CallNode {
    /// The first step inside it.
    step: u64,
    /// From 1, for a call that the main program made.
    depth: usize,
    /// As in `Fib(3)`.
    heading: String,
    has_returned: bool,
    result: Option<String>,
}

pub fn heading(call: Call) -> String {
    let arguments: Vec<String> = call
        .parameters(Step::default())
        .map(|parameter| match (parameter.was, parameter.owner) {
            (Some(given), _) => given.to_string(),
            (_, Some(owner)) => owner.path,
            _ => parameter.value.content.to_string(),
        })
        .collect();
    if arguments.is_empty() {
        call.name().into()
    } else {
        format!("{}({})", call.name(), arguments.join(", "))
    }
}

impl CallTree {
    pub fn follow(&mut self, stopped: &Stopped, step: u64) {
        match (stopped.news, stopped.newest()) {
            (News::Called, Some(call)) => self.enter(stopped.depth(), step, || heading(call)),
            (News::Returning(result), Some(call)) if !call.is_outermost() => {
                self.leave(stopped.depth(), || result.map(|value| value.content.to_string()))
            }
            _ => {}
        }
    }

    /// A port's panel has its stack, and above that what has just happened.
    pub fn follow_panel(&mut self, panel: &[PanelLine], kind: StepKind, step: u64) {
        let [PanelLine::Heading(news), .., PanelLine::Calls { newest, count }] = panel else {
            return;
        };
        for depth in self.open.len() + 1..=*count {
            self.enter(depth, step, || newest.get(count - depth).cloned().unwrap_or_default());
        }
        if kind == StepKind::Return {
            self.leave(*count, || Some(news.trim_start_matches(['↑', ' ']).into()));
        }
    }

    fn enter(&mut self, depth: usize, step: u64, heading: impl FnOnce() -> String) {
        let Calls { nodes, left_out } = &mut self.calls;
        self.open.resize(depth.saturating_sub(1), None);
        self.open.push((nodes.len() < MAX_NODES).then_some(nodes.len()));
        if nodes.len() == MAX_NODES {
            *left_out += 1;
        } else {
            nodes.push(CallNode {
                step,
                depth,
                heading: heading(),
                has_returned: false,
                result: None,
            });
        }
    }

    fn leave(&mut self, depth: usize, result: impl FnOnce() -> Option<String>) {
        self.open.resize(depth, None);
        if let Some(index) = self.open.pop().flatten() {
            let node = &mut self.calls.nodes[index];
            (node.has_returned, node.result) = (true, result());
        }
    }
}
