//! The PC under a program, where no recording covers it.

use super::*;

const SERVICES: &str = "uses Crt, Dos; var R: Registers; I: Word;
    procedure Call(Number: Byte; A: Word); begin R.AX := A; Intr(Number, R) end;";

#[test]
fn what_is_missing_answers_as_nothing_would_and_gets_one_note_with_its_line() {
    let source = format!(
        "{SERVICES} begin
        for I := 1 to 9 do Port[$388] := I; Port[$60] := $ED; Write(Port[$388]);
        Call($67, $4000); Call($10, $4F00); Write(' ', R.AL) end."
    );
    let ran = program(source).run_program("", "");
    assert_eq!((ran.code, ran.out.as_str(), ran.err.lines().count()), (0, "255 0\n", 2));
    assert!(ran.err.contains("port $388 at line 3 of A.PAS"), "{ran:?}");
    assert!(ran.err.contains("function $40 of interrupt $67 at line 2"), "{ran:?}");
}

#[test]
fn a_script_loses_no_key_to_the_bios_or_to_a_flush() {
    let source = format!(
        "{SERVICES} begin for I := 1 to 20 do begin
          Call($16, $0100); Call($16, 0); Write(Chr(R.AL)); MemW[$40:$1C] := MemW[$40:$1A] end;
          Write(' ', R.AH) end."
    );
    let ran = program(source).run_program("", "abcdefghijklmnopqrst\n");
    assert_eq!(ran.out, "abcdefghijklmnopqrst 20\n");
}

#[test]
fn mode_x_shows_the_page_and_the_height_that_its_registers_say() {
    let folder = program(format!(
        "{SERVICES} begin Call($10, $13); PortW[$3C4] := $0604;
        PortW[$3D4] := $3E07; PortW[$3D4] := $DF12; PortW[$3D4] := $4B0C;
        PortW[$3C4] := $0402; Mem[$A000:$4B00 + 239 * 80 + 1] := 200; Call($10, 3) end."
    ));
    folder.run_program("--screenshot end.png", "");

    let png = Png::open(&folder.path("end.png"));
    assert_eq!((png.width, png.indices.len()), (320, 320 * 240));
    assert_eq!(png.indices.iter().position(|&index| index == 200), Some(239 * 320 + 6));
}

#[test]
fn the_fire_keeps_to_70_frames_a_second() {
    let source = fs::read_to_string(example("FIRE.PAS")).unwrap();
    let counted = source
        .replace("uses Crt, Dos;", "uses Crt, Dos; var Frames: Word; Start: LongInt;")
        .replace(
            "  SetColors;\n  repeat",
            "  SetColors; Start := MemL[$40:$6C]; repeat Inc(Frames);",
        )
        .replace("until KeyPressed;", "until Frames = 35;")
        .replace("SetMode(3)", "SetMode(3); Write(MemL[$40:$6C] - Start in [8, 9])");
    assert_eq!(screen_of(&counted), "TRUE");
}

#[test]
fn no_value_in_a_port_a_register_or_an_address_does_harm() {
    let source = format!(
        "{SERVICES} const Numbers: array[0..4] of Byte = ($10, $10, $10, $1A, $33);
        var Turn: Word; Any: array[0..9] of Word absolute R;
        begin RandSeed := 7; for Turn := 1 to 3000 do begin
          for I := 0 to 9 do Any[I] := Random(65535) shr Random(16);
          R.ES := $A000;
          if Turn mod 50 = 0 then Call($10, Random(20)) else Call(Numbers[Random(5)], Random(28) shl (8 * Random(2)) + Random(28));
          PortW[$3C0 + Random(32)] := Random(65535) and $FF1F; I := Port[$3C0 + Random(32)];
          MemL[$A000 + Random($2000):Random(65535)] := MemL[$A000 + Random($2000):Random(65535)];
          MemW[$40:$1A + Random($50)] := Random(65535); Write('x')
        end; Halt(5) end."
    );
    for mode in ["cga", "ega", "vga"] {
        let ran = program(&source).run_program(&format!("--mode {mode} --record run.gif"), "");
        assert_eq!(ran.code, 5, "{ran:?}");
    }
}

#[test]
fn the_low_part_of_a_variable_is_a_variable_and_a_routines_address_has_bytes() {
    let source = "var P: Pointer; Copy: array[0..1] of Byte; L: LongInt;
        procedure Table; far; begin end;
        function Yes: Boolean; inline($B0/<Byte(True));
        begin P := Ptr(7, 65535); Inc(Word(P), 2); L := 511; Inc(Byte(L));
          Move(@Table^, Copy, 2); Write(Seg(P^), Ofs(P^):2, L:4, ' ', Yes) end.";
    assert_eq!(screen_of(source), "7 1 256 TRUE");
}

#[test]
fn any_bytes_run_as_machine_code_without_harm() {
    let mut random = retrobgi::TurboRng::new(1992);
    for _ in 0..60 {
        let bytes: Vec<String> = (0..40).map(|_| random.below(256).to_string()).collect();
        let source = format!("begin inline({}) end.", bytes.join("/"));
        let ran = program(&source).run_program("--sandbox --stop-after 0.002", "");
        assert!(!ran.err.contains("panicked"), "{source}: {ran:?}");
    }
}

#[test]
fn data_at_a_label_is_in_the_code_segment() {
    let source = "var A, B: Word; begin asm
          jmp @Go
          @Kept: dw 5
          @Go: add word [@Kept], 2; mov ax, word ptr cs:@Kept; mov A, ax
          xor bx, bx; mov ax, [bx + offset B]; mov B, ax
        end; Write(A, B) end.";
    assert_eq!(screen_of(source), "70");
}

#[test]
fn a_letter_of_the_programs_own_shows_on_the_text_screen() {
    let folder = program(format!(
        "{SERVICES} const Rows: array[0..15] of Byte = ($C0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
        begin R.ES := Seg(Rows); R.BP := Ofs(Rows); R.BH := 16; R.CX := 1; R.DX := Ord('x');
        Call($10, $1110); Write('x') end."
    ));
    folder.run_program("--screenshot end.png", "");

    let png = Png::open(&folder.path("end.png"));
    let lit: Vec<usize> = (0..png.indices.len()).filter(|&at| png.indices[at] != 0).collect();
    assert_eq!(lit, [0, 1, 720 + 7]);
}

#[test]
fn a_scripts_keys_go_down_and_up_at_the_port_and_can_still_be_read() {
    let source = "var Last, Now: Byte; Line: string; begin Last := Port[$60];
        repeat Now := Port[$60]; if Now <> Last then Write(Now:4); Last := Now until Now = 16 + 128;
        WriteLn; ReadLn(Line); Write(Length(Line)) end.";
    assert_eq!(program(source).run_program("", "aq\n").out, "  30 158  16 144\naq\n2\n");
}

#[test]
fn a_file_service_that_succeeds_clears_the_carry() {
    let source = "const Name: PChar = 'A.PAS'; var Carry: Byte; begin
        asm mov dx, word ptr Name; mov ax, $3D00; stc; int $21; sbb al, al; mov Carry, al end; Write(Carry) end.";
    assert_eq!(screen_of(source), "0");
}

#[test]
fn pixels_and_writes_to_memory_keep_their_order() {
    let source = format!(
        "{GRAPH} Mem[$A000:0] := 255; PutPixel(0, 0, 2); PutPixel(8, 0, 2); Mem[$A000:1] := 255;
        Driver := GetPixel(0, 0); Mode := GetPixel(8, 0); CloseGraph; Write(Driver, Mode:3) end."
    );
    assert_eq!(screen_of(&source), "2 15");
}

#[test]
fn a_routine_that_is_all_data_has_it_at_its_address() {
    let source = "type Pair = array[0..1] of Word; var Second: Word;
        procedure Table; assembler; asm db 7, 0; dw 300 end;
        begin asm mov ax, seg Table; mov es, ax; mov bx, offset Table; mov ax, es:[bx + 2]; mov Second, ax end;
          Write(Pair(Addr(Table)^)[0], Second:4) end.";
    assert_eq!(screen_of(source), "7 300");
}

#[test]
fn a_picture_of_256_colors_scrolls_and_splits() {
    let lit_pixels = |statements: &str| {
        let folder = program(format!("{SERVICES} begin Call($10, $13); {statements} end."));
        folder.run_program("--screenshot end.png", "");
        let indices = Png::open(&folder.path("end.png")).indices;
        (0..indices.len()).filter(|&at| indices[at] != 0).collect::<Vec<_>>()
    };

    // A row is 80 of the controller's addresses, and two scan lines.
    assert_eq!(lit_pixels("Mem[$A000:3 * 320] := 9; PortW[$3D4] := 80 shl 8 + $0D"), [2 * 320]);
    let mode_x = "PortW[$3C4] := $0604; PortW[$3C4] := $0802; Mem[$A000:0] := 9";
    let split = "PortW[$3D4] := 99 shl 8 + $18; PortW[$3D4] := $0F07; PortW[$3D4] := $0109";
    let panning = "Port[$3C0] := $33; Port[$3C0] := 4";
    assert_eq!(lit_pixels(&format!("{mode_x}; {split}; {panning}")), [1, 50 * 320 + 3]);
}

#[test]
fn the_pointer_shows_in_a_gif_and_never_enters_video_memory() {
    let folder = program(format!(
        "{SERVICES} begin Call($10, $12); Call($33, 0); Call($33, 1); Delay(100) end."
    ));
    folder.run_program("--record a.gif --screenshot a.png", "");
    assert!(Png::open(&folder.path("a.png")).indices.iter().all(|&index| index == 0));

    let mut gif = gif::Decoder::new(fs::File::open(folder.path("a.gif")).unwrap()).unwrap();
    let mut has_white = false;
    while let Some(frame) = gif.read_next_frame().unwrap() {
        has_white |= frame.palette.as_ref().unwrap().as_chunks().0.contains(&[255; 3]);
    }
    assert!(has_white);
}

#[test]
fn clearing_video_memory_in_a_loop_moves_the_clock() {
    let source = format!(
        "{SERVICES} var Start: LongInt; begin Call($10, $13); Start := MemL[$40:$6C];
        for I := 1 to 400 do FillChar(Mem[$A000:0], 64000, I);
        Call($10, 3); Write(MemL[$40:$6C] - Start in [2, 3]) end."
    );
    assert_eq!(screen_of(&source), "TRUE");
}

#[test]
fn every_way_of_reading_keys_reads_the_one_buffer() {
    let source = format!(
        "{SERVICES} var S: string; begin
        for I := 1 to 20 do begin R.CX := Ord('a') + I - 1; Call($16, $0500) end;
        Write(R.AL, ReadKey); Call($21, $0800); Write(Chr(R.AL)); Call($16, 0); Write(Chr(R.AL));
        Write(Chr(Mem[$40:MemW[$40:$1A]]), ' ');
        ReadLn(S); Write(Length(S)) end."
    );
    // The buffer holds 15 keys. A script's line replaces the twelve that ReadLn has echoed.
    assert_eq!(program(&source).run_program("", "z\n").out, "1abcd z\n1\n");

    let peeking = format!(
        "{SERVICES} var S: string; begin Call($16, $0100); ReadLn(S); Write(Chr(R.AL), Length(S)) end."
    );
    assert_eq!(program(&peeking).run_program("", "hello\n").out, "hello\nh5\n");
    assert_eq!(program(&peeking).run_program("--batch", "hello\n").out, "h5");
}

#[test]
fn a_timers_procedure_runs_during_every_wait() {
    let waits = [
        "ReadLn",
        "ReadKey",
        "Call($16, 0)",
        "Call($21, $0800)",
        "if Eof then ReadLn",
        "Delay(300)",
        "Assign(Input, ''); Reset(Input); ReadLn",
    ];
    for wait in waits {
        let source = format!(
            "{SERVICES} procedure Tick; interrupt; var Own: Registers;
            begin Inc(I); Own.AH := 5; Own.CX := 13; if I = 5 then Intr($16, Own) end;
            begin SetIntVec($1C, @Tick); {wait}; Write(I) end."
        );
        assert_eq!(screen_of(&source).trim(), "5", "{wait}");
    }
}

#[test]
fn whatever_lies_in_video_memory_is_read_from_the_screen() {
    let source = "uses Crt, Strings;
        var S: string[3] absolute $B800:0; Bits: set of 0..7 absolute $B800:2; X: Real absolute $B800:160;
          Z: array[0..9] of Char absolute $B800:320; Y: Real; Code: Integer; T: string;
        begin TextAttr := Ord('7'); Write(#3'2'); T := S; Val(S, Y, Code);
          X := 2.5; Y := Y + X; StrPCopy(Z, 'a'#7'b'#7); Delete(S, 1, 1);
          TextAttr := 7; GotoXY(1, 2); ClrEol; Write(T, Y:6:1, S = '27':5, 0 in Bits:5, StrLen(Z):2) end.";
    assert_eq!(screen_of(source), "☻7\n727 729.5 TRUE TRUE 4\nab");
}

#[test]
fn a_write_to_video_memory_takes_as_long_by_any_way() {
    let source = format!(
        "{SERVICES} var Start: LongInt; Turn: Word; begin Call($10, $13); Start := MemL[$40:$6C];
        for Turn := 1 to 400 do for I := 0 to 15999 do MemL[$A000:4 * I] := 0;
        Call($10, 3); Write(MemL[$40:$6C] - Start in [2, 3, 4]) end."
    );
    assert_eq!(screen_of(&source), "TRUE");
}

#[test]
fn each_mode_has_its_registers_and_keeps_its_picture_on_request() {
    let source = "uses Dos; const Modes: array[1..7] of Byte = (4, 6, $0D, $0E, $10, $12, $13);
        var R: Registers; I: Byte; Lines, Width, Pixel: array[1..7] of Word;
        procedure Bios(A: Word); begin R.AX := A; R.BX := 0; R.CX := 9; R.DX := 9; Intr($10, R) end;
        function Crt(Index: Byte): Word; begin Port[$3D4] := Index; Crt := Port[$3D5] end;
        begin for I := 1 to 7 do begin
          Bios(Modes[I]); Bios($0C01); Bios(Modes[I] + $80); Bios($0D00); Pixel[I] := R.AL;
          Lines[I] := Crt($12) + Crt(7) and 2 * 128 + 1; Width[I] := 8 * (Crt(1) + 1) end;
        Bios(3); for I := 1 to 7 do Write(Width[I], 'x', Lines[I], ':', Pixel[I], ' ') end.";
    // A VGA shows each of 200 rows twice, and each of mode 13h's columns.
    assert_eq!(
        screen_of(source),
        "320x400:1 640x400:1 320x400:1 640x400:1 640x350:1 640x480:1 640x400:1"
    );
}

#[test]
fn the_batterys_memory_has_its_checksum_and_keeps_what_is_written() {
    let source = "function Get(I: Byte): Word; begin Port[$70] := I; Get := Port[$71] end;
        var I: Byte; Sum: Word; begin for I := $10 to $2D do Inc(Sum, Get(I));
        Port[$70] := $40; Port[$71] := 7; Write(Sum = Get($2E) * 256 + Get($2F), Get($40)) end.";
    assert_eq!(screen_of(source), "TRUE7");
}

#[test]
fn packed_decimals_add_and_subtract_with_their_carry() {
    let source = "var A, B, Wrong: Integer; X, Y: Byte; Sum, Rest: Word;
        function Digits(N: Integer): Word; begin Digits := N div 100 * 256 + N div 10 mod 10 * 16 + N mod 10 end;
        begin for A := 0 to 99 do for B := 0 to 99 do begin X := Digits(A); Y := Digits(B);
          asm mov ah,0; mov al,X; add al,Y; daa; adc ah,0; mov Sum,ax
              mov ah,0; mov al,X; sub al,Y; das; adc ah,0; mov Rest,ax end;
          if (Sum <> Digits(A + B)) or (Rest <> Digits(A - B + 200 * Ord(A < B))) then Inc(Wrong) end;
        Write(Wrong) end.";
    assert_eq!(screen_of(source), "0");
}

#[test]
fn every_stroked_font_has_the_signs_from_224_on() {
    let source = format!(
        "{GRAPH} for Driver := 1 to 10 do for Mode := 224 to 254 do begin
          SetTextStyle(Driver, HorizDir, 4); if TextWidth(Chr(Mode)) = 0 then Halt(Mode) end end."
    );
    assert_eq!(program(source).run_program("", "").code, 0);
}
