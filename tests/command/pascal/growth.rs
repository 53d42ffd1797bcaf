//! Sources and programs that are large in some one way. Each would take minutes or gigabytes if
//! that way were quadratic.

use super::*;

fn numbered(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

#[test]
fn whatever_nests_meets_the_limit() {
    for opening in
        ["SizeOf(", "High(", "Low(", "TypeOf(", "New(", "Ofs(", "Ord(", "A[", "@", "Word("]
    {
        let source = format!(
            "var N: Word; A: array[Byte] of Byte; begin N := {} end.",
            opening.repeat(40_000)
        );
        program(source).run("check A.PAS", "").is_error("nested over 1000 deep");
    }
}

#[test]
fn many_heirs_and_many_labels_compile() {
    let fields = numbered(999, |n| format!("F{n}, "));
    let heirs = numbered(25_000, |n| format!("H{n} = object(Base) end;\n"));
    let objects =
        format!("type Base = object {fields} Last: Byte end; {heirs} begin Write(SizeOf(H9)) end.");
    assert_eq!(screen_of(&objects), "1000");

    let labels = numbered(60_000, |n| format!("L{n}, "));
    let places = numbered(60_000, |n| format!("L{n}: ;\n"));
    assert_eq!(
        screen_of(&format!("label {labels} L; begin goto L; {places} L: Write(1) end.")),
        "1"
    );
}

#[test]
fn naming_a_large_thing_many_times_meets_the_limit() {
    let long = format!("const A = '{}'; B = A{};", "x".repeat(250), " + A".repeat(247));
    let line = numbered(20_000, |n| format!("H{} = object(H{n}) end;", n + 1));
    let fields =
        format!("var R: record X: Byte end; N: Byte; begin with R{} do begin", ", R".repeat(3000));
    for source in [
        format!("{long} {} begin end.", numbered(40_000, |n| format!("C{n} = B + 'y';"))),
        format!("{long} begin asm {} end end.", "db B, B, B;".repeat(40_000)),
        format!(
            "type H0 = object end; {line} var X: H20000; Y: H0; begin {} end.",
            "Y := X;".repeat(9000)
        ),
        format!("{fields} {} end end.", "N := N;".repeat(90_000)),
        format!(
            "var N: Byte; {} begin {}",
            "procedure P; var V: Byte;".to_owned() + &"procedure Q;".repeat(98),
            "V := V;".repeat(90_000)
        ),
    ] {
        program(source).run("check A.PAS", "").is_error("50 million steps");
    }
}

#[test]
fn a_type_may_have_65535_bytes() {
    let of_size =
        |last: u32| format!("type T = array[1..{last}] of Byte; begin Write(SizeOf(T)) end.");
    assert_eq!(screen_of(&of_size(65_535)), "65535");
    program(of_size(65_536)).run_program("", "").is_error("65535 bytes");
}

#[test]
fn many_holes_in_the_heap_and_many_files_are_no_trouble() {
    assert_eq!(fault("growth/heap-holes").run_program("", "").code, 0);
    assert_eq!(fault("growth/sandbox-files").run_program("--sandbox", "").code, 0);

    let folder = fault("growth/sandbox-files");
    assert_eq!(folder.run_program("", "").code, 0);
    assert_eq!((folder.file_count(), folder.read("1990.DAT")), (1991, "1990\r\n".into()));
}
