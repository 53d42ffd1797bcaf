//! The routines that are written in Rust, by name. The compiler knows no more of them than this.

use super::source::Name;

/// What a routine takes unless it says otherwise: the recorded time of Random.
pub const USUAL_NANOS: u32 = 12_000;

/// The word that a constructor or a destructor gets beside Self, when the object's memory is to be
/// given back by a destructor or by Fail.
pub const ON_HEAP: u16 = 1;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum BuiltIn {
    /// One that a built-in unit declares as `external`.
    External {
        unit: Name,
        routine: Name,
    },
    /// It is there only in a program that is compiled to be explained.
    Event(Event),

    // Strings.
    StoreString,
    StringOfChar,
    StringOfArray,
    AppendString,
    DuplicateString,
    CompareStrings,
    StringOfPChar,
    StoreZeroEnded,

    // Memory and objects.
    CopyBytes,
    FillBytes,
    CopyToStack,
    CheckIndex,
    Allocate,
    Free,
    CopyObject,
    Construct,
    Destroy,

    // Sets.
    MixSets(Mix),
    AddRangeToSet,
    AddToSet,
    ExpandSet,
    SetContains,
    SetIsEmpty,
    ChangeSet,

    // Numbers.
    Swap,
    RandomFraction,
    RandomBelow,
    StrInteger,
    StrReal,
    ValInteger,
    ValReal,

    // Files.
    CheckIoResult,
    AssignFile,
    RenameFile,
    ResetFile,
    RewriteFile,
    CloseFile,
    EofOfFile,
    BlockRead,
    BlockWrite,

    // Text files.
    AssignText,
    ResetText,
    RewriteText,
    CloseText,
    SetTextBuffer,
    EndTextStatement,
    EofOfText,
    Eoln,
    SeekEof,
    SeekEoln,
    SkipLine,
    ReadInteger,
    ReadChar,
    ReadReal,
    ReadString,
    ReadZeroEnded,
    WriteLineEnd,
    WriteInteger,
    WriteChar,
    WriteBoolean,
    WriteReal,
    WriteString,
    WriteZeroEnded,

    // The program's end.
    Halt,
    RunError,

    // The PC.
    ReadPort,
    ReadPortWord,
    WritePort,
    WritePortWord,
    RunMachineCode,
    RunInlineRoutine,
    RunMachineRoutine,
    WholeResultOfCode,
    StoreRealResultOfCode,
}

/// What a program tells its debugger.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Event {
    Enter,
    /// These two come with a statement's number.
    Statement,
    Leave,
    /// With the shape of what the next `New` makes.
    Allocate,
}

/// How two sets make a third.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mix {
    Union,
    Intersection,
    OnlyInFirst,
    OnlyInSecond,
    OnlyInOne,
}

impl Mix {
    /// To a byte of each.
    pub fn apply(self, first: u8, second: u8) -> u8 {
        match self {
            Self::Union => first | second,
            Self::Intersection => first & second,
            Self::OnlyInFirst => first & !second,
            Self::OnlyInSecond => second & !first,
            Self::OnlyInOne => first ^ second,
        }
    }
}
