//! Borland's manual has programs link drivers and fonts in through two units, and register the
//! procedures' addresses. Ours need only exist.

pub fn drivers() -> String {
    unit("BGIDriv", "Driver", "ATT CGA EgaVga Herc PC3270")
}

pub fn fonts() -> String {
    unit("BGIFont", "Font", "Gothic SansSerif Small Triplex")
}

fn unit(unit: &str, kind: &str, names: &str) -> String {
    let all = |body: &str| -> String {
        names.split(' ').map(|name| format!("procedure {name}{kind}Proc; {body}\n")).collect()
    };
    format!("unit {unit};\ninterface\n{}implementation\n{}end.\n", all(""), all("begin end;"))
}
