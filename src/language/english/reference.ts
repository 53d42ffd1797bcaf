// What the editor says of each name. `page/reference/topics.ts` has the names that share an entry.

export const englishReference = {
  // Keywords
  and: "True only if both conditions are. On whole numbers it keeps the bits that both have. It binds tighter than a comparison, so write (A > 0) and (B > 0).",
  or: "True if either condition is. On whole numbers it keeps the bits that either has. Put comparisons beside it in brackets.",
  xor: "True if exactly one of two conditions is. On whole numbers it keeps the bits in which they differ.",
  not: "Turns a condition into its opposite. On a whole number it turns every bit over.",
  div: "Divides two whole numbers and drops the remainder: 7 div 2 is 3. The sign / always gives a real.",
  mod: "The remainder of div: 7 mod 2 is 1. It has the sign of the left number, so -7 mod 2 is -1.",
  shl: "Moves a whole number's bits left (shl) or right (shr). Each place doubles or halves a positive number. Bits that leave its size are lost.",
  in: "Whether a value is in a set, as in C in ['a'..'z'].",
  array:
    "A row of elements of one type, as in array[1..10] of Integer. With two ranges it is a table, whose elements are A[Row, Column]. It can take at most 65,520 bytes.",
  asm: "Starts instructions for the 8086, which run up to the next end.",
  assembler: "After a heading, it says that the routine's whole body is one asm block.",
  inline: "Puts bytes of machine code into the program, as in inline($FA).",
  begin: "Starts a block, which makes several statements one. It needs its end.",
  end: "Closes a begin, a case, a record, an object or an asm. The program's last one has a full stop after it.",
  case: "Runs the one statement whose label has the value, or else what follows else. Labels are constants or ranges of an ordinal type, so no strings.",
  of: "Follows case and its value, and comes before the type of the elements of an array, a set or a file.",
  const:
    "Starts constants, as in Size = 10. One with a type, as in Count: Integer = 0, is a variable that starts with that value. Before a parameter, it forbids changing it.",
  var: "Starts variables, as in X, Y: Integer. A routine's own have no value until they are given one. Before a parameter, it makes that the caller's variable itself, and no copy.",
  absolute:
    "Puts a variable at the place of another, or at a fixed address, as in Screen: Byte absolute $B800:0.",
  type: "Starts names for types, as in Row = array[1..8] of Integer. A parameter's type must have a name.",
  Constructor:
    "A method that readies an object. One with virtual methods needs that before they are called.",
  destructor: "A method that ends an object's life, as in Dispose(P, Done).",
  object:
    "A record that has methods too. With object(Parent) it inherits the parent's fields and methods.",
  inherited: "Inside a method, calls the parent's method of that name.",
  virtual:
    "After a method's heading: the object's real type chooses which method of that name runs.",
  private: "In an object, what follows private is seen only in its own unit, until public.",
  do: "Comes before the one statement that a while, a for or a with governs. For several, use begin and end. A semicolon straight after it is an empty statement.",
  for: "Repeats a statement with a variable that counts up (to) or down (downto) by one. The limits are calculated once. If they are the wrong way round, it does not run at all.",
  if: "Runs the statement after then if the condition holds, and otherwise the one after else. No semicolon may stand before else.",
  while:
    "Repeats a statement for as long as a condition holds. It asks first, so it may never run.",
  repeat:
    "Repeats statements until a condition holds. It asks afterwards, so they run at least once.",
  with: "Lets one statement name a record's fields without the record, as in with P do X := Y.",
  goto: "goto jumps to a statement of the same routine that has a label before it. The label must be declared after the word label.",
  file: "A file of elements of one type, as in file of Integer, which Read and Write move as bytes. With no type, it is for BlockRead and BlockWrite. For lines of text, use Text.",
  function:
    "A routine that gives a value. It does so by assigning to its own name. Naming it anywhere else in its body calls it again.",
  procedure:
    "A routine that does something and gives no value. It must be declared before it is called.",
  forward:
    "In place of a routine's body, it promises that for later, so that two routines can call each other.",
  far: "After a heading, they choose the kind of call. A routine that goes into a procedural variable must be far.",
  external: "In place of a body: the routine is in an object file that {$L} names.",
  interrupt: "After a heading: the procedure can be given to SetIntVec, and keeps the registers.",
  program:
    "Starts a program and gives it a name, which nothing else in it can have. It may be left out.",
  unit: "A unit is a file of declarations for other files to use. They see what follows interface, and not what follows implementation. The file has the unit's name.",
  uses: "Names the units that a program needs, as in uses Crt, Graph. It comes before all declarations.",
  nil: "The pointer that points at nothing, as at the end of a list. It must never be followed with ^.",
  packed: "May stand before array or record. In Turbo Pascal it changes nothing.",
  record:
    "A value made of named fields, which are reached with a dot, as in P.X. A whole record can be assigned, but not compared or written.",
  set: "Some of up to 256 values, as in set of Char. The signs +, - and * give union, difference and intersection, and in asks for a member.",
  string:
    "A text of up to 255 characters, or fewer with string[20]. S[1] is its first character, and + joins two. What does not fit is cut off.",

  // System: types
  System: "The unit that every program has without naming it.",
  Integer:
    "A whole number in two bytes. A result past its range wraps round, unless the checks are on: use LongInt for larger ones.",
  LongInt:
    "A whole number in four bytes. A product of two Integers wraps before it is stored in one, so write LongInt(A) * B.",
  Byte: "Whole numbers with no sign, in one byte and in two.",
  ShortInt: "A whole number with a sign, in one byte.",
  Char: "One character, as in 'A' or #65. Ord gives its code, and Chr the character of a code.",
  Boolean: "A truth value, which is False or True. A comparison gives one.",
  ByteBool: "Truth values in one, two and four bytes, in which anything but 0 is true.",
  Real: "A number with a fraction, in six bytes and with about 11 digits. Write it with a width and decimals, as in X:0:2. Round or Trunc makes it whole.",
  Double:
    "The coprocessor's numbers, which need {$N+}. Single has about 7 digits and Double 15. Comp holds only whole numbers. Here Extended and Comp are no more exact than Double.",
  Pointer: "An address with no type, which goes with every pointer type.",
  PChar: "A pointer to characters that end with #0. The unit Strings works with these.",
  Text: "A file of lines. Give it a name with Assign, open it with Reset, Rewrite or Append, and end with Close.",
  OpenString: "The type of a var parameter that takes a string of any size. High gives that size.",

  // System: constants and variables
  MaxInt: "The highest Integer, and the highest LongInt.",
  Input:
    "The text files that Read and Write use when they are given none: the keyboard and the screen.",
  RandSeed: "The state of Random. The same value gives the same numbers again.",
  FileMode: "How Reset opens a file that is not Text: 0 to read, 1 to write, and 2 for both.",
  InOutRes: "The error that IOResult will give next.",
  ExitProc:
    "A far procedure in ExitProc runs when the program ends. It finds the exit code in ExitCode, and ErrorAddr is nil unless a run-time error was the cause.",
  HeapOrg: "Where the heap starts, how far it is in use, and where it ends.",
  HeapError:
    "A far function here is called when the heap is full. If it gives 1, New gives nil in place of an error.",
  FreeList:
    "Turbo Pascal kept its own accounts of the heap and the stack in these. Here they have no effect.",
  OvrCodeList:
    "For overlays, which loaded parts of a program as they were needed. Here all is loaded, and these have no effect.",
  PrefixSeg: "The segment in which DOS has put the program's command line.",
  Seg0040:
    "The segments of the BIOS's data, of graphics, and of monochrome and colour text, for use with Mem. SelectorInc leads to the next 64 KiB.",
  Test8086: "Which processor and coprocessor were found. Here they say a 386 and a 387.",
  SaveInt00: "What the interrupt of that number led to before the program started.",
  Mem: "The PC's memory as bytes, words and LongInts. Mem[$B800:0] is the first character on the screen.",
  Port: "The PC's ports, as bytes and as words. Port[$60] is the last key that went down or up.",

  // System: routines
  Write:
    "Writes values to the screen or to a file, and WriteLn then ends the line. X:8 gives a value eight places, and X:8:2 gives a real two decimals.",
  Read: "Reads values from the keyboard or from a file, and ReadLn then skips the rest of the line. After Read the line's end is still there, so a string that is read next is empty. A bare ReadLn waits for Enter.",
  Abs: "A number without its sign.",
  Sqr: "A number times itself. For the root, use Sqrt.",
  Sqrt: "The square root. That of a negative number is run-time error 207.",
  Sin: "The sine and the cosine of an angle in radians, which is degrees times Pi / 180.",
  ArcTan: "The angle in radians that has this tangent, between -Pi / 2 and Pi / 2.",
  Exp: "e to a power, and the natural logarithm of a number above 0. Pascal has no sign for powers: for A above 0, write Exp(B * Ln(A)).",
  Pi: "3.14159..., half a turn in radians.",
  Round: "The nearest whole number. Without {$N+}, a half goes away from zero.",
  Trunc: "A real without its fraction, as a whole number. It goes towards zero.",
  Int: "The whole part and the fraction of a real, both as reals.",
  Random:
    "Random(N) is a whole number from 0 to N - 1. With no argument it is a real from 0 up to 1. Without Randomize, every run gets the same numbers.",
  Randomize: "Makes Random give other numbers in each run. Call it once, at the start.",
  Odd: "Whether a whole number is odd.",
  Inc: "Adds to an ordinal variable, or takes from it: 1, or the amount that is given.",
  Succ: "The next and the previous value of an ordinal type. The variable does not change.",
  Ord: "The number of an ordinal value: a character's code, or a place in an enumeration, from 0.",
  Chr: "The character with that code. Chr(65) is 'A'.",
  UpCase:
    "The capital of one letter from a to z. It takes no string, and leaves accented letters alone.",
  Hi: "A word's high byte, its low byte, and the word with the two exchanged.",
  High: "The highest and the lowest index of an array, or value of an ordinal type. An open array starts at 0.",
  SizeOf: "How many bytes a variable or a type takes.",
  TypeOf:
    "A pointer that is the same for all objects of one type. The type needs a virtual method.",
  Length: "How many characters a string has now.",
  Concat: "Joins strings, as + does.",
  Copy: "Count characters of a string, from Index on. The first has index 1, and the last argument is a count, not an end.",
  Pos: "Where a piece first stands in a string, or 0 if it does not. The piece comes first.",
  Delete: "Takes Count characters out of a string variable, from Index on.",
  Insert: "Puts a piece into a string variable, before the character at Index.",
  Str: "Turns a number into a string, with the widths that Write takes. OutText needs this to show a number.",
  Val: "Turns a string into a number. Code becomes 0, or the place of the first character that is wrong.",
  Include: "Puts an element into a set variable, or takes it out.",
  Break: "Leaves the innermost loop at once.",
  Continue: "Goes on with the innermost loop's next turn.",
  Exit: "Leaves the routine at once. It takes no value: assign a function's result first.",
  Halt: "Ends the program, with an exit code that a batch file can ask for.",
  RunError: "Ends the program as the run-time error of that number would.",
  Fail: "In a constructor, gives up making the object. New then gives nil.",
  New: "Makes a variable on the heap, and points P at it. Its fields have no value yet, so set a link to nil yourself.",
  Dispose:
    "Gives back what New made. The pointer still has the old address, and must not be followed again.",
  GetMem:
    "Takes so many bytes from the heap, up to 65,528, and gives them back. FreeMem needs the same size.",
  MemAvail: "How many bytes of the heap are free, in all and in its largest piece.",
  Mark: "Mark notes the top of the heap, and Release gives back all that was taken above it.",
  Assigned:
    "Whether a pointer or a procedural variable is not nil. It cannot tell that its target was disposed.",
  Addr: "A pointer to a variable or a routine, as @ gives.",
  Ptr: "Ptr makes a pointer of a segment and an offset. Seg and Ofs give those of a variable.",
  CSeg: "The segments of the code, the globals and the stack, and the stack pointer.",
  FillChar:
    "Sets Count bytes of a variable to one value. It counts bytes, not elements, so use SizeOf.",
  Move: "Copies Count bytes from one variable to another, which may overlap. The source comes first, and nothing checks the count.",
  ParamCount:
    "How many words the command line has, and each of them from 1. ParamStr(0) is the program's own path.",
  Assign:
    "Gives a file variable the name of a file. It opens nothing: Reset, Rewrite or Append does that.",
  Reset:
    "Opens a file at its start. One that is not there is run-time error 2, unless {$I-} leaves that to IOResult.",
  Rewrite: "Makes a new, empty file to write. One of that name loses all that it had.",
  Append: "Opens a text file that exists, to write at its end.",
  Close: "Closes a file, and writes what is still in its buffer.",
  Flush: "Writes what is in a text file's buffer, and leaves it open.",
  Eof: "Whether a file is at its end, or a text file at the end of a line. Ask before reading.",
  SeekEof: "As Eof and Eoln, but they first skip blanks. Use them between numbers.",
  Seek: "Goes to an element of a file, tells which is next, and how many there are. They count from 0, and take no Text.",
  Truncate: "Cuts a file off where it now is.",
  BlockRead:
    "Moves Count records between a file with no type and any variable. A record has 128 bytes, unless the file was opened with a size, as in Reset(F, 1).",
  Erase: "Deletes a closed file, or gives it another name.",
  SetTextBuf: "Gives a text file a buffer of your own. Call it before the file is opened.",
  IOResult:
    "Under {$I-}: 0, or the last error of input or output. Asking clears it, and until then no more input or output is done.",
  ChDir:
    "Changes to a folder, makes one, removes an empty one, and tells the current one. Drive 0 is the current drive.",

  // Crt
  Black:
    "One of the 16 standard colours, for TextColor or SetColor. A text's background takes only the first eight, and CGA graphics have only colours 0 to 3.",
  Blink: "Added to a text colour, it makes the letters blink.",
  CO80: "A mode for TextMode: colour or grey, with 80 or 40 columns. With Font8x8 added, an EGA has 43 rows and a VGA 50.",
  CheckBreak:
    "These chose whether Ctrl-Break stopped the program, Ctrl-Z ended input, and a CGA's snow was avoided. Here they have no effect.",
  DirectVideo: "Set it to False to let Write show on a graphics screen.",
  LastMode: "The current text mode.",
  TextAttr:
    "The colours that Write uses: the text's, plus 16 times the background's. It can be assigned.",
  WindMin:
    "The window's top left and bottom right corners, counted from 0. Lo gives the column, and Hi the row.",
  AssignCrt: "Makes a text file stand for the screen and the keyboard.",
  ClrScr:
    "Clears the text window in the background colour, and goes to its top left. In graphics, use ClearDevice.",
  ClrEol: "Clears from the cursor to the end of its line.",
  DelLine: "Deletes the cursor's line, or puts an empty one there. The lines below move.",
  GotoXY:
    "Moves the cursor to a column and a row, both counted from 1. The column comes first. A place outside the window is ignored.",
  WhereX: "The cursor's column and row in the window, from 1.",
  Window:
    "Keeps all text inside a rectangle of columns and rows. Window(1, 1, 80, 25) is the whole screen again.",
  TextColor: "The colours of what is written from now on. What is on the screen does not change.",
  HighVideo: "Makes the text colour bright, makes it dim, and returns to the colours of the start.",
  TextMode: "Changes to a text mode, such as CO80, and clears the screen.",
  Delay: "Waits for so many thousandths of a second.",
  Sound: "Starts a tone of that frequency, which goes on until NoSound. Put a Delay between them.",
  KeyPressed:
    "Whether a key is waiting. It does not wait, and stays true until ReadKey takes the key.",
  ReadKey:
    "Waits for a key, and does not show it. An arrow or a function key comes as two: #0, and then its code. Up is #72, down #80, left #75 and right #77.",

  // Graph: constants and types
  Detect:
    "As InitGraph's driver, Detect chooses the adapter's best mode. CurrentDriver stands for the one in use, in GetModeRange.",
  VGA: "A driver for InitGraph. The adapters here are CGA, EGA and VGA.",
  CGAC0:
    "A CGA's mode. C0 to C3 have 320x200 pixels and three colours on a background: green, red and yellow in the even ones, and cyan, magenta and white in the odd ones. Hi has 640x200 in two colours.",
  EGAHi: "An EGA's mode, in 16 colours: 640x350 with two pages, or 640x200 with four.",
  VGAHi:
    "A VGA's mode, in 16 colours: 640x480, 640x350 or 640x200. The lower two have more than one page.",
  MCGAC0: "A mode of a rarer adapter, which its name starts with. For a new program, use Detect.",
  EGABlack: "One of the EGA's 64 shades, for SetPalette. SetColor takes the names without EGA.",
  MaxColors: "The highest colour of a palette.",
  SolidFill:
    "A pattern for SetFillStyle. Its dots get the fill colour, and the rest the background's.",
  UserFill: "The style that SetFillPattern chooses: a pattern of your own.",
  SolidLn:
    "A style for SetLineStyle: whole, dotted, dot and dash, dashed, or the 16 bits that you give.",
  NormWidth: "A line's thickness for SetLineStyle: one pixel, or three.",
  CopyPut:
    "How PutImage mixes with the screen. CopyPut and NormalPut replace it. XorPut twice at one place leaves the screen as it was.",
  DefaultFont: "The font of 8x8 pixels, which sizes enlarge in blocks.",
  TriplexFont:
    "A font of strokes for SetTextStyle, which stays smooth when it is large. Without its .CHR file, a similar free one stands in.",
  HorizDir: "A text's direction for SetTextStyle: to the right, or upwards.",
  UserCharSize: "The size for SetTextStyle that SetUserCharSize has set.",
  LeftText: "For SetTextJustify: which part of a text lies at its place.",
  ClipOn: "For SetViewPort: whether drawing is cut off at its edges.",
  TopOn: "For Bar3D: whether the bar gets a top.",
  grOk: "What GraphResult gives when nothing has gone wrong.",
  grError: "An error that GraphResult can give. GraphErrorMsg has its words.",
  PointType: "One corner. DrawPoly and FillPoly take an array of these.",
  ArcCoordsType: "An arc's centre and its two ends, from GetArcCoords.",
  FillPatternType: "Eight rows of eight bits, for SetFillPattern.",
  FillSettingsType:
    "The record that GetFillSettings, GetLineSettings, GetTextSettings or GetViewSettings fills in.",
  PaletteType: "How many colours a palette has, and the shade of each.",
  GraphGetMemPtr: "These let a program manage Graph's memory itself. Here they have no effect.",

  // Graph: routines
  InitGraph:
    "Starts graphics, which every drawing call needs. Set Driver to Detect first; the folder may be ''. Then (0, 0) is the top left pixel, and Y grows downwards.",
  CloseGraph:
    "Ends graphics and returns to the text screen. Wait for a key first, so that the picture can be seen.",
  DetectGraph: "Tells the driver and the best mode of this adapter, and starts nothing.",
  RestoreCrtMode:
    "Goes to the text screen for a while. SetGraphMode(GetGraphMode) comes back, to an empty picture.",
  SetGraphMode:
    "Changes to another mode of the driver, with an empty screen and the first settings, and tells the current one.",
  GetMaxMode: "The highest mode of the current driver, and the lowest and highest of any driver.",
  GetDriverName: "The name of the current driver, and that of one of its modes.",
  GraphDefaults:
    "Puts the colours, the styles, the viewport and the position back as InitGraph left them.",
  GraphResult:
    "grOk, or the last error of a call of Graph. Asking clears it, so keep it in a variable.",
  GraphErrorMsg: "The words for an error that GraphResult gave.",
  InstallUserDriver:
    "For programs that brought their own drivers, fonts or buffer. Here those are built in, so a new program needs none of these.",
  InstallUserFont: "Gives a .CHR file of the project a number for SetTextStyle.",
  GetMaxX:
    "The last column and the last row of pixels: 639 and 479 on a VGA. With these a picture fits every adapter.",
  GetMaxColor: "The highest colour of this mode: 15, or on a CGA 3 or 1.",
  ClearDevice: "Clears the whole screen, or only the viewport, and moves the position to (0, 0).",
  SetColor:
    "Sets and tells the colour of lines, outlines and text. Insides get theirs from SetFillStyle.",
  SetBkColor: "Sets and tells the background. All pixels of colour 0 change at once.",
  PutPixel: "Gives one pixel a colour.",
  GetPixel: "The colour of one pixel.",
  Line: "Draws a line between two points. The position does not move.",
  LineTo: "Draws from the position to a point, or by a distance, and moves the position there.",
  MoveTo: "Moves the position that LineTo and OutText start from, and draws nothing.",
  GetX: "The position, within the viewport.",
  Rectangle:
    "Draws the outline of a rectangle, from two opposite corners. It takes no width or height. Bar fills one.",
  Bar: "Fills a rectangle, with no outline. Its colour is that of SetFillStyle, not of SetColor.",
  Bar3D: "Draws a filled bar with an outline, a side of that depth, and perhaps a top.",
  Circle: "Draws the outline of a circle round (X, Y). For a disc, use FillEllipse.",
  Arc: "Draws a part of a circle. Angles are degrees from three o'clock, against the clock.",
  Ellipse: "Draws an ellipse's outline between two angles, as Arc does. From 0 to 360 it is whole.",
  FillEllipse: "Draws a filled ellipse round (X, Y), with its outline.",
  PieSlice: "Draws a filled slice of a circle, between two angles as Arc has them.",
  Sector: "Draws a filled slice of an ellipse.",
  GetArcCoords: "Tells the centre and the two ends of the last arc, so that lines can meet them.",
  DrawPoly:
    "Joins Count points of an array of PointType. To close the figure, repeat the first point at the end.",
  FillPoly: "Draws the filled polygon with those corners, and closes it by itself.",
  FloodFill:
    "Fills outwards from (X, Y), up to pixels of BorderColor. That is the outline's colour: the paint comes from SetFillStyle. Through any gap it floods the screen.",
  SetFillStyle: "Sets and tells the pattern and the colour of all that is filled.",
  SetFillPattern: "Sets and tells a pattern of your own: a byte for each of eight rows.",
  SetLineStyle:
    "Sets and tells the style and the thickness of lines. Pattern counts only with UserBitLn.",
  SetWriteMode:
    "With XorPut, drawing a line or a rectangle twice takes it away again. CopyPut is the usual way.",
  OutTextXY:
    "Draws a string at a point, or at the position. It takes no number, so use Str. It does not clear what was there.",
  SetTextStyle:
    "Sets and tells the font, the direction and the size of graphics text. Sizes go from 1 to 10.",
  SetTextJustify: "Chooses which part of a text lies at its point. At first that is the top left.",
  SetUserCharSize: "Stretches a font of strokes by two fractions, across and down.",
  TextWidth: "The pixels that a string would take in the current font.",
  GetImage:
    "GetImage copies a rectangle into memory of ImageSize bytes, and PutImage draws it with its top left at (X, Y). Pass P^, not P. An image must be under 64 KiB.",
  SetViewPort:
    "Sets and tells the rectangle in which all is drawn. Its top left corner becomes (0, 0).",
  SetActivePage:
    "Choose the page that is drawn on, and the one that shows. Drawing on a hidden one stops flicker. VGAHi has only one whole page, and VGAMed two.",
  SetPalette: "Gives a colour one of the 64 shades. All pixels of that colour change at once.",
  SetAllPalette:
    "Sets all colours from a PaletteType, tells them as they are or as they began, and tells how many there are.",
  SetRGBPalette:
    "On a VGA, mixes a shade from red, green and blue, each from 0 to 63. It takes a shade, not a colour, so call SetPalette(C, C) first.",
  GetAspectRatio: "Tells and sets the shape of a pixel, by which circles are made to look round.",

  // Dos
  Registers:
    "The processor's registers, for Intr and MsDos. AL and AH are the halves of AX, and so on.",
  FCarry: "A bit of Flags in Registers. Test it with and. DOS sets FCarry when a call fails.",
  Intr: "Calls a service of the BIOS, of DOS or of the mouse, with those registers. MsDos is interrupt $21, and the mouse is $33.",
  GetIntVec:
    "Tells and sets the procedure that an interrupt calls. $1C comes 18.2 times a second, and 9 at each key. Put the old one back at the end.",
  FileRec:
    "What a file variable holds, for a typecast such as TextRec(F).Mode. That mode is one of the four constants that start with fm.",
  AnyFile:
    "A bit of a file's attributes, for FindFirst, GetFAttr and SetFAttr. AnyFile has them all.",
  PathStr:
    "Strings as long as a path, its folder, its name, its extension and a command line can be. FSplit needs exactly these.",
  SearchRec: "What FindFirst and FindNext tell of a file: its Name, Size, Time and Attr.",
  DateTime:
    "A file's time is one LongInt. UnpackTime makes a DateTime of it, and PackTime goes back.",
  DosError:
    "0, or why the last call of this unit failed: 2 for no such file, 3 for no such folder, and 18 for no more files.",
  FindFirst:
    "Goes through the files that match a pattern, such as '*.TXT'. It has found one while DosError is 0.",
  FSearch:
    "The path of a file in one of some folders, which have semicolons between them, or '' if it is in none.",
  FExpand: "Makes a path complete, with its drive, and splits one into folder, name and extension.",
  GetFAttr: "Tells and sets the attributes of a file that is assigned and not open.",
  GetFTime: "Tells and sets when an open file was last written.",
  DiskFree:
    "The free bytes of a drive, and all of them. Drive 0 is the current one. Here the figures are made up.",
  GetDate: "Tells and sets the PC's date, into variables of type Word. DayOfWeek is 0 on a Sunday.",
  GetTime:
    "Tells and sets the PC's time, into variables of type Word. It moves in steps of about 5.5 hundredths.",
  GetEnv:
    "One variable of DOS's environment, how many there are, and each as NAME=VALUE. They are never those of the real computer.",
  DosVersion: "DOS's version: Lo gives the part before the point, and Hi the part after it.",
  Exec: "Exec ran another program, between two calls of SwapVectors, and DosExitCode told how that ended. Here no other program can run, and Exec sets DosError.",
  Keep: "Ended a program and left it in memory. That needs a whole DOS, so here it is refused.",
  GetCBreak:
    "Whether DOS looked for Ctrl-Break at every call, and read back what it wrote. Here they change nothing.",
};
