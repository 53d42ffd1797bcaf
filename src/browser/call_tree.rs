//! The calls that a run has made so far, with their arguments and results.

use crate::pascal::code::ledger::Step;
use crate::pascal::debugger::{Call, News, Stopped};
use miniserde::Serialize;
use ts_rs::TS;

/// Later calls are only counted.
const MAX_NODES: usize = 2000;

#[derive(Clone, Default, Serialize, TS)]
pub struct CallTree {
    /// In the order in which they were made.
    nodes: Vec<CallNode>,
    left_out: u64,
}

#[derive(Clone, Serialize, TS)]
struct CallNode {
    number: u64,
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
    pub fn follow(&mut self, stopped: &Stopped) {
        let Some(call) = stopped.newest() else { return };
        match stopped.news {
            News::Called if self.nodes.len() == MAX_NODES => self.left_out += 1,
            News::Called => self.nodes.push(CallNode {
                number: call.number(),
                depth: stopped.depth(),
                heading: heading(call),
                has_returned: false,
                result: None,
            }),
            News::Returning(result) => {
                if let Ok(index) =
                    self.nodes.binary_search_by_key(&call.number(), |node| node.number)
                {
                    self.nodes[index].has_returned = true;
                    self.nodes[index].result = result.map(|value| value.content.to_string());
                }
            }
            News::Statement | News::Failed(_) => {}
        }
    }
}
