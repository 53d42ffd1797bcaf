//! Pausing and stepping, with no clock in it. Every front end drives this one state machine.

/// A place at which a single step ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// What has just happened.
    pub kind: StepKind,
    /// How many calls are open, if the program says. Stepping over and out need it.
    pub depth: Option<usize>,
    /// Whether a run pauses here by itself.
    pub is_breakpoint: bool,
}

/// A person can skip small steps, up to the next that is not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum StepKind {
    /// Such as a statement.
    Small,
    /// Such as a call.
    #[default]
    Large,
    /// The newest call is about to return.
    Return,
}

impl From<StepKind> for Step {
    fn from(kind: StepKind) -> Self {
        Self { kind, ..Self::default() }
    }
}

/// What a person asks of a [`Stepper`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum StepRequest {
    /// Up to a breakpoint.
    Run,
    /// At once, wherever the program is.
    Pause,
    /// One step more.
    In,
    /// One step more that is not small.
    NextLarge,
    /// To the next step that is in no deeper call.
    Over,
    /// To the caller's next step.
    Out,
    /// To the step of this [`count`](Stepper::count), past any breakpoint.
    To(u64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Goal {
    #[default]
    Breakpoint,
    /// With 0, the run stands still.
    Steps(u32),
    LargeSteps(u32),
    /// A step with at most so many calls open.
    Depth(usize),
    Count(u64),
}

/// Decides at which step a run stops.
///
/// ```
/// # use retrobgi::world::*;
/// let mut stepper = Stepper::default();
/// stepper.request(StepRequest::In);
/// assert!(stepper.may_run());
/// stepper.end_step(Step::default());
/// assert!(!stepper.may_run());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stepper {
    goal: Goal,
    last: Step,
    count: u64,
}

impl Stepper {
    /// Single steps add up, so that none is lost if they are asked for faster than they are taken.
    pub fn request(&mut self, request: StepRequest) {
        self.goal = match (request, self.goal) {
            (StepRequest::Run, _) => Goal::Breakpoint,
            (StepRequest::Pause, _) => Goal::Steps(0),
            (StepRequest::In, Goal::Steps(steps)) => Goal::Steps(steps.saturating_add(1)),
            (StepRequest::In, _) => Goal::Steps(1),
            (StepRequest::NextLarge, Goal::LargeSteps(steps)) => {
                Goal::LargeSteps(steps.saturating_add(1))
            }
            (StepRequest::NextLarge, _) => Goal::LargeSteps(1),
            (StepRequest::Over, _) => {
                let is_returning = self.last.kind == StepKind::Return;
                Goal::Depth(self.depth().saturating_sub(is_returning.into()))
            }
            // The main program has no caller.
            (StepRequest::Out, _) => {
                self.depth().checked_sub(1).map_or(Goal::Breakpoint, Goal::Depth)
            }
            (StepRequest::To(count), _) => Goal::Count(count),
        };
    }

    /// The program has got to `step`.
    pub fn end_step(&mut self, step: Step) {
        self.last = step;
        self.count += 1;

        let stop = Goal::Steps(0);
        self.goal = match self.goal {
            Goal::Count(count) if self.count >= count => stop,
            Goal::Count(_) => self.goal,
            _ if step.is_breakpoint => stop,
            Goal::Steps(steps) => Goal::Steps(steps.saturating_sub(1)),
            Goal::LargeSteps(_) if step.kind == StepKind::Small => self.goal,
            Goal::LargeSteps(1) => stop,
            Goal::LargeSteps(steps) => Goal::LargeSteps(steps - 1),
            Goal::Depth(most) if self.depth() <= most => stop,
            Goal::Depth(_) | Goal::Breakpoint => self.goal,
        };
    }

    /// Whether the run stands still, or only takes the steps that were asked for.
    pub fn is_paused(&self) -> bool {
        self.goal != Goal::Breakpoint
    }

    /// Whether the program may go on now.
    pub fn may_run(&self) -> bool {
        self.goal != Goal::Steps(0)
    }

    /// How many steps have ended.
    pub fn count(&self) -> u64 {
        self.count
    }

    pub(crate) fn knows_depth(&self) -> bool {
        self.last.depth.is_some()
    }

    fn depth(&self) -> usize {
        self.last.depth.unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::StepKind::*;
    use super::StepRequest::*;
    use super::*;

    /// A call of a routine that calls another, and two statements after it.
    const RUN: [(StepKind, usize); 9] = [
        (Small, 0),
        (Large, 1),
        (Small, 1),
        (Large, 2),
        (Return, 2),
        (Small, 1),
        (Return, 1),
        (Small, 0),
        (Small, 0),
    ];

    /// The index at which that run stops, after `requests` at the index `from`.
    fn stop(from: usize, requests: &[StepRequest], breakpoint: Option<usize>) -> Option<usize> {
        let mut stepper = Stepper::default();
        (0..RUN.len()).find(|&index| {
            let (kind, depth) = RUN[index];
            let is_breakpoint = breakpoint == Some(index);
            stepper.end_step(Step { kind, depth: Some(depth), is_breakpoint });
            if index == from {
                stepper.request(Pause);
                requests.iter().for_each(|&request| stepper.request(request));
            }
            !stepper.may_run()
        })
    }

    #[test]
    fn requests_for_steps_add_up() {
        assert_eq!(stop(0, &[], None), Some(0));
        assert_eq!(stop(0, &[In, In, In], None), Some(3));
        assert_eq!(stop(1, &[NextLarge], None), Some(3));
        assert_eq!(stop(3, &[NextLarge, NextLarge], None), Some(6));
    }

    #[test]
    fn over_and_out_pass_the_deeper_steps() {
        assert_eq!([0, 1, 2, 4].map(|from| stop(from, &[Over], None)), [7, 2, 5, 5].map(Some));
        assert_eq!([0, 2, 3].map(|from| stop(from, &[Out], None)), [None, Some(7), Some(5)]);
    }

    #[test]
    fn a_breakpoint_stops_all_but_a_return_to_a_known_step() {
        assert_eq!([Run, Over, Out].map(|request| stop(0, &[request], Some(3))), [Some(3); 3]);
        assert_eq!(stop(0, &[To(6)], Some(3)), Some(5));
    }
}
