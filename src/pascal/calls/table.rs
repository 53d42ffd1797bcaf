//! A table of calls, and the ways to register a function in one.

use super::layer::Layer;
use super::signature::{Function, Kind, Reply, Value};
use retrobgi::{Graph, GraphError, Stop};
use std::time::Duration;

/// The least emulated time that a call takes, so that every endless loop meets `--stop-after`.
pub const LEAST_TIME: Duration = Duration::from_nanos(500);
/// No question to Graph was timed, so each takes as long as PutPixel.
const QUESTION_TIME: Duration = Duration::from_micros(45);

/// Takes the arguments and adds the results. `None` if the arguments were unfit.
type Body = dyn Fn(&mut Layer, &[Value], &mut Vec<Value>) -> Option<Result<(), Stop>>;

pub struct Call {
    pub name: &'static str,
    pub parameters: Vec<Kind>,
    pub results: Vec<Kind>,
    /// What it costs a Pascal program, beside any drawing.
    pub time: Duration,
    /// Whether it halts a program that has never called InitGraph.
    needs_driver: bool,
    body: Box<Body>,
}

impl Call {
    /// Leaves its results in `results`. Unfit arguments only set GraphResult, as under Borland.
    #[inline]
    pub fn perform(
        &self,
        layer: &mut Layer,
        arguments: &[Value],
        results: &mut Vec<Value>,
    ) -> Result<(), Stop> {
        results.clear();
        if self.needs_driver && layer.lacks_driver() {
            return Err(layer.halt_for_no_graphics(self.name));
        }
        (self.body)(layer, arguments, results).unwrap_or_else(|| {
            layer.machine.set_graph_result(GraphError::ERROR);
            Ok(())
        })
    }
}

#[derive(Default)]
pub struct Table {
    pub calls: Vec<Call>,
}

impl Table {
    /// A call that may use the whole machine.
    pub fn add<F, P, R>(&mut self, name: &'static str, function: F) -> &mut Call
    where
        F: for<'a> Function<Layer<'a>, P, R> + 'static,
        R: Reply,
    {
        self.push::<R>(
            name,
            <F as Function<Layer, P, R>>::kinds(),
            move |layer, arguments, results| {
                Some(function.call(layer, arguments)?.deliver(results))
            },
        )
    }

    /// A call that needs the graphics driver, and so halts a program that has none.
    pub fn draw<F, P>(&mut self, name: &'static str, function: F)
    where
        F: for<'a> Function<Graph<'a>, P, ()> + 'static,
    {
        self.push::<()>(
            name,
            <F as Function<Graph, P, ()>>::kinds(),
            move |layer, arguments, _| {
                // Borland checks the arguments first.
                if !layer.machine.is_in_graphics()
                    && !<F as Function<Graph, P, ()>>::fits(arguments)
                {
                    return None;
                }
                let can_draw = layer.can_draw(name);
                if can_draw == Ok(true) {
                    function.call(&mut layer.machine.graph(), arguments)?;
                }
                Some(can_draw.map(drop))
            },
        );
    }

    /// A call that only reads or changes Graph's own state. On a text screen it does nothing, and
    /// its results are 0.
    pub fn consult<F, P, R>(&mut self, name: &'static str, function: F)
    where
        F: for<'a> Function<Graph<'a>, P, R> + 'static,
        R: Reply + Default,
    {
        let parameters = <F as Function<Graph, P, R>>::kinds();
        let call = self.push::<R>(name, parameters, move |layer, arguments, results| {
            let reply = if layer.machine.is_in_graphics() {
                function.call(&mut layer.machine.graph(), arguments)?
            } else {
                R::default()
            };
            Some(reply.deliver(results))
        });

        if !call.results.is_empty() {
            call.time = QUESTION_TIME;
        }
    }

    /// For calls that draw nothing, and that Borland's unit hands to the driver all the same.
    pub fn need_driver(&mut self, names: &[&str]) {
        for call in &mut self.calls {
            call.needs_driver |= names.contains(&call.name);
        }
    }

    fn push<R: Reply>(
        &mut self,
        name: &'static str,
        parameters: Vec<Kind>,
        body: impl Fn(&mut Layer, &[Value], &mut Vec<Value>) -> Option<Result<(), Stop>> + 'static,
    ) -> &mut Call {
        let body = Box::new(body);
        self.calls.push_mut(Call {
            name,
            parameters,
            results: R::kinds(),
            time: LEAST_TIME,
            needs_driver: false,
            body,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use retrobgi::{Color, Machine, Mode};

    #[test]
    fn a_missing_or_unfit_argument_draws_nothing_and_sets_graph_result() {
        let table = crate::pascal::calls::of_graph();
        let mut pc = Machine::headless(Mode::VgaHi, 0, "");
        pc.graph().put_pixel(0, 0, Color::RED);

        for (name, numbers) in [("PutPixel", &[0, 0]), ("SetFillStyle", &[13, 1])] {
            let call = table.calls.iter().find(|call| call.name == name).unwrap();
            let mut layer = Layer::new(&mut pc, crate::pascal::disk::Disk::empty(), None);
            call.perform(&mut layer, &numbers.map(Value::Number), &mut Vec::new()).unwrap();
            assert_eq!(pc.graph_result(), GraphError::ERROR);
        }
        assert_eq!(pc.graph().get_pixel(0, 0), Color::RED);
        assert_eq!(pc.graph().get_fill_settings().1, Color::WHITE);
    }
}
