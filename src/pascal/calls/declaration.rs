//! A call as Pascal declares it.

use super::signature::Kind;
use super::table::Call;

/// One of a call's parameters in Pascal.
pub struct Formal {
    pub name: String,
    pub kind: Kind,
    /// Which of the call's results is stored in it, if one is.
    pub result: Option<usize>,
}

impl Call {
    /// A call whose one result is a number or a string is a function, of this type.
    pub fn function_type(&self) -> Option<&'static str> {
        match self.results[..] {
            [Kind::Number(numbers)] => Some(numbers.pascal_type),
            [Kind::Text] => Some("string"),
            _ => None,
        }
    }

    /// Its parameters, then a `var` parameter for each result of a procedure. A driver and a mode
    /// go back into the variables that they came from, as InitGraph's do.
    pub fn formals(&self) -> Vec<Formal> {
        let mut formals = Vec::new();
        for &kind in &self.parameters {
            let name = self.name_of_formal(formals.len());
            formals.push(Formal { name, kind, result: None });
        }
        if self.function_type().is_some() {
            return formals;
        }

        for (index, &kind) in self.results.iter().enumerate() {
            let goes_back = matches!(kind, Kind::Driver | Kind::Mode);
            match formals.iter_mut().find(|formal| goes_back && formal.kind == kind) {
                Some(formal) => formal.result = Some(index),
                None => {
                    let name = self.name_of_formal(formals.len());
                    formals.push(Formal { name, kind, result: Some(index) });
                }
            }
        }
        formals
    }

    /// Those of a call that no program names are only numbered.
    fn name_of_formal(&self, index: usize) -> String {
        let lines = include_str!("parameters.txt").lines();
        let mut own = lines.filter_map(|line| line.strip_prefix(self.name)?.strip_prefix(' '));
        let name = own.next().and_then(|names| names.split(' ').nth(index));
        name.map_or_else(|| format!("P{}", index + 1), String::from)
    }

    /// Such as `function GetPixel(X: Integer; Y: Integer): Word;`
    pub fn pascal_heading(&self) -> String {
        let formals: Vec<String> = self.formals().iter().map(Formal::declaration).collect();
        let list =
            if formals.is_empty() { String::new() } else { format!("({})", formals.join("; ")) };

        match self.function_type() {
            Some(result) => format!("function {}{list}: {result};", self.name),
            None => format!("procedure {}{list};", self.name),
        }
    }
}

impl Formal {
    fn declaration(&self) -> String {
        let name = &self.name;
        let passing = if self.result.is_some() { "var " } else { "" };
        match self.kind {
            Kind::Number(numbers) => format!("{passing}{name}: {}", numbers.pascal_type),
            Kind::Driver | Kind::Mode => format!("{passing}{name}: Integer"),
            Kind::Text | Kind::Folder => format!("const {name}: string"),
            Kind::Pattern => format!("const {name}: FillPatternType"),
            Kind::Palette | Kind::Image => format!("var {name}"),
            Kind::Points => format!("Count: Word; var {name}"),
            Kind::Record(record) => format!("var {name}: {record}"),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn headings_have_the_parameters_of_borlands_manual() {
        let table = crate::pascal::calls::of_graph();
        let headings: Vec<String> = table.calls.iter().map(|call| call.pascal_heading()).collect();
        for expected in [
            "procedure ClearDevice;",
            "function GetPixel(X: Integer; Y: Integer): Word;",
            "procedure InitGraph(var Driver: Integer; var Mode: Integer; const Folder: string);",
            "procedure GetAspectRatio(var XAspect: Word; var YAspect: Word);",
            "procedure FillPoly(Count: Word; var Points);",
        ] {
            assert!(headings.iter().any(|heading| heading == expected), "{expected}");
        }

        let formals = table.calls.iter().flat_map(|call| call.formals());
        let numbered: Vec<_> =
            formals.filter(|it| it.name.len() == 2 && it.name.starts_with('P')).collect();
        assert!(numbered.is_empty(), "parameters.txt lacks a name in {headings:#?}");
    }
}
