//! What the compiler makes and the processor runs: instructions, memory, numbers and time.

pub mod built_in;
pub mod error;
pub mod functions;
pub mod instructions;
pub mod integer;
pub mod ledger;
pub mod machine_code;
pub mod memory;
pub mod operand;
pub mod outline;
pub mod program;
pub mod real;
mod series;
pub mod slot;
pub mod source;
pub mod stack;
pub mod time;
pub mod watch;
