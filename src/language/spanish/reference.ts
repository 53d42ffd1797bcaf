import type { englishReference } from "../english/reference";

export const spanishReference: typeof englishReference = {
  // Keywords
  and: "Verdadero solo si lo son las dos condiciones. Con enteros deja los bits que tienen ambos. Se aplica antes que una comparación, así que escribe (A > 0) and (B > 0).",
  or: "Verdadero si lo es alguna de las condiciones. Con enteros deja los bits que tiene cualquiera. Pon entre paréntesis las comparaciones que une.",
  xor: "Verdadero si lo es exactamente una de dos condiciones. Con enteros deja los bits en que difieren.",
  not: "Convierte una condición en su contraria. En un entero invierte todos los bits.",
  div: "Divide dos enteros y descarta el resto: 7 div 2 es 3. El signo / siempre da un real.",
  mod: "El resto de div: 7 mod 2 es 1. Tiene el signo del número de la izquierda, así que -7 mod 2 es -1.",
  shl: "Desplaza los bits de un entero a la izquierda (shl) o a la derecha (shr). Cada posición duplica o parte por la mitad un número positivo. Los bits que no caben se pierden.",
  in: "Indica si un valor está en un conjunto, como en C in ['a'..'z'].",
  array:
    "Una fila de elementos de un tipo, como en array[1..10] of Integer. Con dos rangos es una tabla, cuyos elementos son A[Fila, Columna]. Puede ocupar como mucho 65.520 bytes.",
  asm: "Empieza instrucciones del 8086, que llegan hasta el siguiente end.",
  assembler: "Tras una cabecera, indica que todo el cuerpo de la rutina es un bloque asm.",
  inline: "Pone bytes de código máquina en el programa, como en inline($FA).",
  begin: "Empieza un bloque, que hace de varias sentencias una sola. Necesita su end.",
  end: "Cierra un begin, un case, un record, un object o un asm. El último del programa lleva un punto detrás.",
  case: "Ejecuta la sentencia cuya etiqueta tiene el valor, o si no lo que sigue a else. Las etiquetas son constantes o rangos de un tipo ordinal, así que no valen cadenas.",
  of: "Sigue a case y su valor, y va delante del tipo de los elementos de un array, un set o un file.",
  const:
    "Empieza las constantes, como en Tope = 10. Una con tipo, como en Cuenta: Integer = 0, es una variable que empieza con ese valor. Delante de un parámetro, prohíbe cambiarlo.",
  var: "Empieza las variables, como en X, Y: Integer. Las de una rutina no tienen valor hasta que se les da uno. Delante de un parámetro, hace que sea la propia variable de quien llama y no una copia.",
  absolute:
    "Pone una variable en el lugar de otra, o en una dirección fija, como en Pantalla: Byte absolute $B800:0.",
  type: "Empieza los nombres de tipos, como en Fila = array[1..8] of Integer. El tipo de un parámetro debe tener nombre.",
  Constructor:
    "Un método que prepara un objeto. Uno con métodos virtuales lo necesita antes de llamarlos.",
  destructor: "Un método que acaba con un objeto, como en Dispose(P, Fin).",
  object:
    "Un registro que además tiene métodos. Con object(Padre) hereda los campos y métodos del padre.",
  inherited: "Dentro de un método, llama al método del padre con ese nombre.",
  virtual:
    "Tras la cabecera de un método: el tipo real del objeto elige qué método con ese nombre se ejecuta.",
  private: "En un objeto, lo que sigue a private solo se ve en su propia unidad, hasta public.",
  do: "Va delante de la única sentencia que gobierna un while, un for o un with. Para varias, usa begin y end. Un punto y coma justo detrás es una sentencia vacía.",
  for: "Repite una sentencia con una variable que cuenta de uno en uno hacia arriba (to) o hacia abajo (downto). Los límites se calculan una vez. Si están al revés, no se ejecuta.",
  if: "Ejecuta la sentencia que sigue a then si se cumple la condición, y si no la que sigue a else. Delante de else no puede haber punto y coma.",
  while:
    "Repite una sentencia mientras se cumpla una condición. Pregunta antes, así que puede no ejecutarse nunca.",
  repeat:
    "Repite sentencias hasta que se cumple una condición. Pregunta después, así que se ejecutan al menos una vez.",
  with: "Deja que una sentencia nombre los campos de un registro sin el registro, como en with P do X := Y.",
  goto: "goto salta a una sentencia de la misma rutina que lleva una etiqueta delante. La etiqueta debe declararse tras la palabra label.",
  file: "Un archivo de elementos de un tipo, como en file of Integer, que Read y Write mueven como bytes. Sin tipo, sirve para BlockRead y BlockWrite. Para líneas de texto, usa Text.",
  function:
    "Una rutina que da un valor. Lo hace asignándolo a su propio nombre. Nombrarla en cualquier otro lugar de su cuerpo la llama de nuevo.",
  procedure: "Una rutina que hace algo y no da ningún valor. Debe declararse antes de llamarla.",
  forward:
    "En lugar del cuerpo de una rutina, lo promete para más adelante, de modo que dos rutinas puedan llamarse entre sí.",
  far: "Tras una cabecera, eligen el tipo de llamada. Una rutina que se guarda en una variable de procedimiento debe ser far.",
  external: "En lugar del cuerpo: la rutina está en un archivo objeto que nombra {$L}.",
  interrupt:
    "Tras una cabecera: el procedimiento puede pasarse a SetIntVec, y conserva los registros.",
  program: "Empieza un programa y le da un nombre, que nada más puede tener en él. Puede omitirse.",
  unit: "Una unidad es un archivo de declaraciones para que las usen otros. Ven lo que sigue a interface, y no lo que sigue a implementation. El archivo se llama como la unidad.",
  uses: "Nombra las unidades que necesita un programa, como en uses Crt, Graph. Va antes de todas las declaraciones.",
  nil: "El puntero que no apunta a nada, como al final de una lista. Nunca debe seguirse con ^.",
  packed: "Puede ir delante de array o record. En Turbo Pascal no cambia nada.",
  record:
    "Un valor hecho de campos con nombre, a los que se llega con un punto, como en P.X. Un registro entero puede asignarse, pero no compararse ni escribirse.",
  set: "Algunos de hasta 256 valores, como en set of Char. Los signos +, - y * dan unión, diferencia e intersección, e in pregunta por un elemento.",
  string:
    "Un texto de hasta 255 caracteres, o menos con string[20]. S[1] es su primer carácter, y + une dos. Lo que no cabe se corta.",

  // System: types
  System: "La unidad que todo programa tiene sin nombrarla.",
  Integer:
    "Un entero de dos bytes. Un resultado fuera de su rango da la vuelta, salvo con las comprobaciones activas: usa LongInt para números mayores.",
  LongInt:
    "Un entero de cuatro bytes. Un producto de dos Integer da la vuelta antes de guardarse en uno, así que escribe LongInt(A) * B.",
  Byte: "Enteros sin signo, de un byte y de dos.",
  ShortInt: "Un entero con signo, de un byte.",
  Char: "Un carácter, como en 'A' o #65. Ord da su código, y Chr el carácter de un código.",
  Boolean: "Un valor lógico, que es False o True. Una comparación da uno.",
  ByteBool:
    "Valores lógicos de uno, dos y cuatro bytes, en los que todo lo que no es 0 es verdadero.",
  Real: "Un número con decimales, de seis bytes y unas 11 cifras. Escríbelo con ancho y decimales, como en X:0:2. Round o Trunc lo hacen entero.",
  Double:
    "Los números del coprocesador, que necesitan {$N+}. Single tiene unas 7 cifras y Double 15. Comp solo guarda enteros. Aquí Extended y Comp no son más exactos que Double.",
  Pointer: "Una dirección sin tipo, compatible con cualquier tipo de puntero.",
  PChar: "Un puntero a caracteres que acaban en #0. La unidad Strings trabaja con ellos.",
  Text: "Un archivo de líneas. Dale nombre con Assign, ábrelo con Reset, Rewrite o Append, y termina con Close.",
  OpenString:
    "El tipo de un parámetro var que admite una cadena de cualquier tamaño. High da ese tamaño.",

  // System: constants and variables
  MaxInt: "El mayor Integer y el mayor LongInt.",
  Input:
    "Los archivos de texto que usan Read y Write cuando no se les da ninguno: el teclado y la pantalla.",
  RandSeed: "El estado de Random. El mismo valor da otra vez los mismos números.",
  FileMode:
    "Cómo abre Reset un archivo que no es Text: 0 para leer, 1 para escribir y 2 para ambas cosas.",
  InOutRes: "El error que dará a continuación IOResult.",
  ExitProc:
    "Un procedimiento far puesto en ExitProc se ejecuta al acabar el programa. Encuentra el código de salida en ExitCode, y ErrorAddr es nil salvo que la causa sea un error de ejecución.",
  HeapOrg: "Dónde empieza el montón, hasta dónde está en uso y dónde acaba.",
  HeapError:
    "Una función far puesta aquí se llama cuando el montón está lleno. Si da 1, New da nil en lugar de un error.",
  FreeList:
    "Turbo Pascal llevaba en ellas sus cuentas del montón y de la pila. Aquí no tienen efecto.",
  OvrCodeList:
    "Para los overlays, que cargaban partes de un programa según hacían falta. Aquí todo está cargado y no tienen efecto.",
  PrefixSeg: "El segmento en el que DOS ha puesto la línea de órdenes del programa.",
  Seg0040:
    "Los segmentos de los datos de la BIOS, de los gráficos y del texto monocromo y en color, para usarlos con Mem. SelectorInc lleva a los siguientes 64 KiB.",
  Test8086: "Qué procesador y coprocesador se encontraron. Aquí indican un 386 y un 387.",
  SaveInt00: "Adónde llevaba la interrupción de ese número antes de empezar el programa.",
  Mem: "La memoria del PC como bytes, palabras y LongInt. Mem[$B800:0] es el primer carácter de la pantalla.",
  Port: "Los puertos del PC, como bytes y como palabras. Port[$60] es la última tecla que se pulsó o se soltó.",

  // System: routines
  Write:
    "Escribe valores en la pantalla o en un archivo, y WriteLn termina después la línea. X:8 da ocho posiciones a un valor, y X:8:2 da dos decimales a un real.",
  Read: "Lee valores del teclado o de un archivo, y ReadLn salta después el resto de la línea. Tras Read el fin de línea sigue ahí, así que una cadena leída a continuación queda vacía. ReadLn a solas espera a Intro.",
  Abs: "Un número sin su signo.",
  Sqr: "Un número por sí mismo. Para la raíz, usa Sqrt.",
  Sqrt: "La raíz cuadrada. La de un número negativo es el error de ejecución 207.",
  Sin: "El seno y el coseno de un ángulo en radianes, que son los grados por Pi / 180.",
  ArcTan: "El ángulo en radianes que tiene esta tangente, entre -Pi / 2 y Pi / 2.",
  Exp: "e elevado a una potencia, y el logaritmo natural de un número mayor que 0. Pascal no tiene signo de potencia: para A mayor que 0, escribe Exp(B * Ln(A)).",
  Pi: "3,14159..., media vuelta en radianes.",
  Round: "El entero más cercano. Sin {$N+}, una mitad se aleja del cero.",
  Trunc: "Un real sin sus decimales, como entero. Se acerca al cero.",
  Int: "La parte entera y la parte decimal de un real, ambas como reales.",
  Random:
    "Random(N) es un entero de 0 a N - 1. Sin argumento es un real desde 0 hasta casi 1. Sin Randomize, cada ejecución obtiene los mismos números.",
  Randomize: "Hace que Random dé otros números en cada ejecución. Llámalo una vez, al principio.",
  Odd: "Indica si un entero es impar.",
  Inc: "Suma a una variable ordinal, o le resta: 1, o la cantidad que se indique.",
  Succ: "El valor siguiente y el anterior de un tipo ordinal. La variable no cambia.",
  Ord: "El número de un valor ordinal: el código de un carácter, o una posición en una enumeración, desde 0.",
  Chr: "El carácter con ese código. Chr(65) es 'A'.",
  UpCase:
    "La mayúscula de una letra de la a a la z. No admite cadenas, y no toca la ñ ni las letras con tilde.",
  Hi: "El byte alto de una palabra, su byte bajo y la palabra con los dos intercambiados.",
  High: "El índice mayor y el menor de un array, o el valor mayor y el menor de un tipo ordinal. Un array abierto empieza en 0.",
  SizeOf: "Cuántos bytes ocupa una variable o un tipo.",
  TypeOf:
    "Un puntero que es igual para todos los objetos de un tipo. El tipo necesita un método virtual.",
  Length: "Cuántos caracteres tiene ahora una cadena.",
  Concat: "Une cadenas, igual que +.",
  Copy: "Count caracteres de una cadena, a partir de Index. El primero tiene índice 1, y el último argumento es una cantidad, no un final.",
  Pos: "Dónde aparece por primera vez un trozo en una cadena, o 0 si no está. El trozo va primero.",
  Delete: "Quita Count caracteres de una variable de cadena, a partir de Index.",
  Insert: "Mete un trozo en una variable de cadena, delante del carácter de Index.",
  Str: "Convierte un número en cadena, con los anchos que admite Write. OutText lo necesita para mostrar un número.",
  Val: "Convierte una cadena en número. Code queda en 0, o en la posición del primer carácter incorrecto.",
  Include: "Mete un elemento en una variable de conjunto, o lo saca.",
  Break: "Sale de inmediato del bucle más interno.",
  Continue: "Pasa a la siguiente vuelta del bucle más interno.",
  Exit: "Sale de inmediato de la rutina. No lleva valor: asigna antes el resultado de la función.",
  Halt: "Termina el programa, con un código de salida que puede consultar un archivo por lotes.",
  RunError: "Termina el programa como lo haría el error de ejecución de ese número.",
  Fail: "En un constructor, renuncia a crear el objeto. New da entonces nil.",
  New: "Crea una variable en el montón y hace que P apunte a ella. Sus campos aún no tienen valor, así que pon tú mismo los enlaces a nil.",
  Dispose:
    "Devuelve lo que creó New. El puntero conserva la dirección antigua, y no debe volver a seguirse.",
  GetMem:
    "Toma esa cantidad de bytes del montón, hasta 65.528, y los devuelve. FreeMem necesita el mismo tamaño.",
  MemAvail: "Cuántos bytes del montón están libres, en total y en su trozo mayor.",
  Mark: "Mark anota la cima del montón, y Release devuelve todo lo que se tomó por encima.",
  Assigned:
    "Indica si un puntero o una variable de procedimiento no es nil. No puede saber si su destino se liberó.",
  Addr: "Un puntero a una variable o a una rutina, como el que da @.",
  Ptr: "Ptr forma un puntero con un segmento y un desplazamiento. Seg y Ofs dan los de una variable.",
  CSeg: "Los segmentos del código, de las globales y de la pila, y el puntero de pila.",
  FillChar:
    "Pone Count bytes de una variable a un mismo valor. Cuenta bytes y no elementos, así que usa SizeOf.",
  Move: "Copia Count bytes de una variable a otra, que pueden solaparse. El origen va primero, y nada comprueba la cantidad.",
  ParamCount:
    "Cuántas palabras tiene la línea de órdenes, y cada una desde 1. ParamStr(0) es la ruta del propio programa.",
  Assign:
    "Da a una variable de archivo el nombre de un archivo. No abre nada: eso lo hacen Reset, Rewrite o Append.",
  Reset:
    "Abre un archivo por su principio. Si no existe es el error de ejecución 2, salvo que {$I-} lo deje para IOResult.",
  Rewrite:
    "Crea un archivo nuevo y vacío para escribir. Si había uno con ese nombre, pierde todo su contenido.",
  Append: "Abre un archivo de texto que existe, para escribir al final.",
  Close: "Cierra un archivo y escribe lo que queda en su búfer.",
  Flush: "Escribe lo que hay en el búfer de un archivo de texto, y lo deja abierto.",
  Eof: "Indica si un archivo está en su final, o un archivo de texto al final de una línea. Pregunta antes de leer.",
  SeekEof: "Como Eof y Eoln, pero antes saltan los espacios. Úsalos entre números.",
  Seek: "Va a un elemento de un archivo, dice cuál es el siguiente y cuántos hay. Cuentan desde 0, y no admiten Text.",
  Truncate: "Corta un archivo en su posición actual.",
  BlockRead:
    "Mueve Count registros entre un archivo sin tipo y cualquier variable. Un registro tiene 128 bytes, salvo que el archivo se abriera con un tamaño, como en Reset(F, 1).",
  Erase: "Borra un archivo cerrado, o le da otro nombre.",
  SetTextBuf: "Da a un archivo de texto un búfer propio. Llámalo antes de abrir el archivo.",
  IOResult:
    "Con {$I-}: 0, o el último error de entrada o salida. Consultarlo lo borra, y hasta entonces no se hace más entrada ni salida.",
  ChDir:
    "Cambia a una carpeta, crea una, borra una vacía y dice cuál es la actual. La unidad 0 es la actual.",

  // Crt
  Black:
    "Uno de los 16 colores estándar, para TextColor o SetColor. El fondo de un texto solo admite los ocho primeros, y los gráficos CGA solo tienen los colores 0 a 3.",
  Blink: "Sumado a un color de texto, hace parpadear las letras.",
  CO80: "Un modo para TextMode: color o gris, con 80 o 40 columnas. Sumando Font8x8, una EGA tiene 43 filas y una VGA 50.",
  CheckBreak:
    "Elegían si Ctrl-Inter detenía el programa, si Ctrl-Z acababa la entrada y si se evitaba la nieve de la CGA. Aquí no tienen efecto.",
  DirectVideo: "Ponlo a False para que Write se vea en una pantalla gráfica.",
  LastMode: "El modo de texto actual.",
  TextAttr:
    "Los colores que usa Write: el del texto más 16 veces el del fondo. Se le puede asignar.",
  WindMin:
    "Las esquinas superior izquierda e inferior derecha de la ventana, contadas desde 0. Lo da la columna y Hi la fila.",
  AssignCrt: "Hace que un archivo de texto represente la pantalla y el teclado.",
  ClrScr:
    "Borra la ventana de texto con el color de fondo y va a su esquina superior izquierda. En gráficos, usa ClearDevice.",
  ClrEol: "Borra desde el cursor hasta el final de su línea.",
  DelLine: "Borra la línea del cursor, o pone ahí una vacía. Las líneas de debajo se mueven.",
  GotoXY:
    "Lleva el cursor a una columna y una fila, contadas desde 1. La columna va primero. Un lugar fuera de la ventana se ignora.",
  WhereX: "La columna y la fila del cursor en la ventana, desde 1.",
  Window:
    "Mantiene todo el texto dentro de un rectángulo de columnas y filas. Window(1, 1, 80, 25) vuelve a ser toda la pantalla.",
  TextColor:
    "Los colores de lo que se escriba a partir de ahora. Lo que hay en pantalla no cambia.",
  HighVideo: "Aviva el color del texto, lo apaga y vuelve a los colores del principio.",
  TextMode: "Cambia a un modo de texto, como CO80, y borra la pantalla.",
  Delay: "Espera esa cantidad de milésimas de segundo.",
  Sound: "Empieza un tono de esa frecuencia, que sigue hasta NoSound. Pon un Delay entre los dos.",
  KeyPressed:
    "Indica si hay una tecla pendiente. No espera, y sigue siendo verdadero hasta que ReadKey toma la tecla.",
  ReadKey:
    "Espera una tecla, y no la muestra. Una flecha o una tecla de función llega como dos: #0 y luego su código. Arriba es #72, abajo #80, izquierda #75 y derecha #77.",

  // Graph: constants and types
  Detect:
    "Como controlador de InitGraph, Detect elige el mejor modo del adaptador. CurrentDriver representa al que está en uso, en GetModeRange.",
  VGA: "Un controlador para InitGraph. Los adaptadores de aquí son CGA, EGA y VGA.",
  CGAC0:
    "Un modo de la CGA. De C0 a C3 tienen 320x200 píxeles y tres colores sobre un fondo: verde, rojo y amarillo en los pares, y cian, magenta y blanco en los impares. Hi tiene 640x200 en dos colores.",
  EGAHi: "Un modo de la EGA, con 16 colores: 640x350 con dos páginas, o 640x200 con cuatro.",
  VGAHi:
    "Un modo de la VGA, con 16 colores: 640x480, 640x350 o 640x200. Los dos menores tienen más de una página.",
  MCGAC0:
    "Un modo de un adaptador menos común, con cuyo nombre empieza. Para un programa nuevo, usa Detect.",
  EGABlack: "Uno de los 64 tonos de la EGA, para SetPalette. SetColor usa los nombres sin EGA.",
  MaxColors: "El mayor color de una paleta.",
  SolidFill:
    "Una trama para SetFillStyle. Sus puntos toman el color de relleno, y el resto el del fondo.",
  UserFill: "El estilo que elige SetFillPattern: una trama propia.",
  SolidLn:
    "Un estilo para SetLineStyle: continuo, de puntos, de punto y raya, de rayas, o los 16 bits que indiques.",
  NormWidth: "El grosor de una línea para SetLineStyle: un píxel o tres.",
  CopyPut:
    "Cómo se mezcla PutImage con la pantalla. CopyPut y NormalPut la sustituyen. XorPut dos veces en un lugar la deja como estaba.",
  DefaultFont: "La fuente de 8x8 píxeles, que los tamaños agrandan en bloques.",
  TriplexFont:
    "Una fuente de trazos para SetTextStyle, que se ve bien en grande. Sin su archivo .CHR, la sustituye otra libre parecida.",
  HorizDir: "La dirección de un texto para SetTextStyle: hacia la derecha o hacia arriba.",
  UserCharSize: "El tamaño para SetTextStyle que ha fijado SetUserCharSize.",
  LeftText: "Para SetTextJustify: qué parte de un texto queda en su posición.",
  ClipOn: "Para SetViewPort: si el dibujo se corta en sus bordes.",
  TopOn: "Para Bar3D: si la barra lleva tapa.",
  grOk: "Lo que da GraphResult cuando nada ha fallado.",
  grError: "Un error que puede dar GraphResult. GraphErrorMsg tiene su texto.",
  PointType: "Un vértice. DrawPoly y FillPoly reciben un array de ellos.",
  ArcCoordsType: "El centro de un arco y sus dos extremos, de GetArcCoords.",
  FillPatternType: "Ocho filas de ocho bits, para SetFillPattern.",
  FillSettingsType:
    "El registro que rellena GetFillSettings, GetLineSettings, GetTextSettings o GetViewSettings.",
  PaletteType: "Cuántos colores tiene una paleta, y el tono de cada uno.",
  GraphGetMemPtr:
    "Permitían que un programa gestionara la memoria de Graph. Aquí no tienen efecto.",

  // Graph: routines
  InitGraph:
    "Inicia los gráficos, que necesita toda llamada de dibujo. Pon antes Driver a Detect; la carpeta puede ser ''. Entonces (0, 0) es el píxel superior izquierdo, e Y crece hacia abajo.",
  CloseGraph:
    "Termina los gráficos y vuelve a la pantalla de texto. Espera antes una tecla, para que pueda verse el dibujo.",
  DetectGraph: "Dice el controlador y el mejor modo de este adaptador, y no inicia nada.",
  RestoreCrtMode:
    "Pasa un rato a la pantalla de texto. SetGraphMode(GetGraphMode) vuelve, con el dibujo vacío.",
  SetGraphMode:
    "Cambia a otro modo del controlador, con la pantalla vacía y los ajustes iniciales, y dice cuál es el actual.",
  GetMaxMode:
    "El modo mayor del controlador actual, y el menor y el mayor de cualquier controlador.",
  GetDriverName: "El nombre del controlador actual, y el de uno de sus modos.",
  GraphDefaults:
    "Deja los colores, los estilos, la ventana gráfica y la posición como los dejó InitGraph.",
  GraphResult:
    "grOk, o el último error de una llamada de Graph. Consultarlo lo borra, así que guárdalo en una variable.",
  GraphErrorMsg: "El texto de un error que dio GraphResult.",
  InstallUserDriver:
    "Para programas que traían sus propios controladores, fuentes o búfer. Aquí vienen incluidos, así que un programa nuevo no necesita nada de esto.",
  InstallUserFont: "Da a un archivo .CHR del proyecto un número para SetTextStyle.",
  GetMaxX:
    "La última columna y la última fila de píxeles: 639 y 479 en una VGA. Con ellas un dibujo cabe en cualquier adaptador.",
  GetMaxColor: "El mayor color de este modo: 15, o en una CGA 3 o 1.",
  ClearDevice: "Borra toda la pantalla, o solo la ventana gráfica, y lleva la posición a (0, 0).",
  SetColor:
    "Fija y dice el color de las líneas, los contornos y el texto. Los interiores toman el suyo de SetFillStyle.",
  SetBkColor: "Fija y dice el fondo. Todos los píxeles de color 0 cambian a la vez.",
  PutPixel: "Da color a un píxel.",
  GetPixel: "El color de un píxel.",
  Line: "Dibuja una línea entre dos puntos. La posición no se mueve.",
  LineTo:
    "Dibuja desde la posición hasta un punto, o a lo largo de una distancia, y lleva allí la posición.",
  MoveTo: "Mueve la posición de la que parten LineTo y OutText, sin dibujar nada.",
  GetX: "La posición, dentro de la ventana gráfica.",
  Rectangle:
    "Dibuja el contorno de un rectángulo, a partir de dos esquinas opuestas. No recibe ancho ni alto. Bar lo rellena.",
  Bar: "Rellena un rectángulo, sin contorno. Su color es el de SetFillStyle, no el de SetColor.",
  Bar3D: "Dibuja una barra rellena con contorno, un lado de esa profundidad y quizá una tapa.",
  Circle: "Dibuja el contorno de un círculo con centro en (X, Y). Para un disco, usa FillEllipse.",
  Arc: "Dibuja una parte de un círculo. Los ángulos son grados desde las tres en punto, en sentido contrario al reloj.",
  Ellipse:
    "Dibuja el contorno de una elipse entre dos ángulos, como Arc. De 0 a 360 está completa.",
  FillEllipse: "Dibuja una elipse rellena con centro en (X, Y), con su contorno.",
  PieSlice: "Dibuja una porción rellena de un círculo, entre dos ángulos como los de Arc.",
  Sector: "Dibuja una porción rellena de una elipse.",
  GetArcCoords: "Dice el centro y los dos extremos del último arco, para poder unirles líneas.",
  DrawPoly:
    "Une Count puntos de un array de PointType. Para cerrar la figura, repite el primer punto al final.",
  FillPoly: "Dibuja el polígono relleno con esos vértices, y lo cierra solo.",
  FloodFill:
    "Rellena desde (X, Y) hacia fuera, hasta los píxeles de BorderColor. Ese es el color del contorno: la pintura viene de SetFillStyle. Por cualquier hueco inunda la pantalla.",
  SetFillStyle: "Fija y dice la trama y el color de todo lo que se rellena.",
  SetFillPattern: "Fija y dice una trama propia: un byte por cada una de ocho filas.",
  SetLineStyle:
    "Fija y dice el estilo y el grosor de las líneas. Pattern solo cuenta con UserBitLn.",
  SetWriteMode:
    "Con XorPut, dibujar dos veces una línea o un rectángulo lo quita de nuevo. CopyPut es el modo habitual.",
  OutTextXY:
    "Dibuja una cadena en un punto, o en la posición. No admite números, así que usa Str. No borra lo que había.",
  SetTextStyle:
    "Fija y dice la fuente, la dirección y el tamaño del texto gráfico. Los tamaños van de 1 a 10.",
  SetTextJustify:
    "Elige qué parte de un texto queda en su punto. Al principio es la esquina superior izquierda.",
  SetUserCharSize: "Estira una fuente de trazos según dos fracciones, a lo ancho y a lo alto.",
  TextWidth: "Los píxeles que ocuparía una cadena con la fuente actual.",
  GetImage:
    "GetImage copia un rectángulo a una memoria de ImageSize bytes, y PutImage lo dibuja con su esquina superior izquierda en (X, Y). Pasa P^, no P. Una imagen debe ocupar menos de 64 KiB.",
  SetViewPort:
    "Fija y dice el rectángulo en el que se dibuja todo. Su esquina superior izquierda pasa a ser (0, 0).",
  SetActivePage:
    "Eligen la página en la que se dibuja y la que se ve. Dibujar en una oculta evita el parpadeo. VGAHi solo tiene una página entera, y VGAMed dos.",
  SetPalette: "Da a un color uno de los 64 tonos. Todos los píxeles de ese color cambian a la vez.",
  SetAllPalette:
    "Fija todos los colores a partir de un PaletteType, los dice como están o como empezaron, y dice cuántos hay.",
  SetRGBPalette:
    "En una VGA, mezcla un tono con rojo, verde y azul, cada uno de 0 a 63. Recibe un tono y no un color, así que llama antes a SetPalette(C, C).",
  GetAspectRatio:
    "Dice y fija la forma de un píxel, con la que se hace que los círculos se vean redondos.",

  // Dos
  Registers:
    "Los registros del procesador, para Intr y MsDos. AL y AH son las mitades de AX, y así los demás.",
  FCarry:
    "Un bit de Flags en Registers. Se consulta con and. DOS activa FCarry cuando falla una llamada.",
  Intr: "Llama a un servicio de la BIOS, de DOS o del ratón, con esos registros. MsDos es la interrupción $21, y el ratón la $33.",
  GetIntVec:
    "Dice y fija el procedimiento al que llama una interrupción. La $1C llega 18,2 veces por segundo, y la 9 con cada tecla. Repón el antiguo al final.",
  FileRec:
    "Lo que contiene una variable de archivo, para una conversión como TextRec(F).Mode. Ese modo es una de las cuatro constantes que empiezan por fm.",
  AnyFile:
    "Un bit de los atributos de un archivo, para FindFirst, GetFAttr y SetFAttr. AnyFile los tiene todos.",
  PathStr:
    "Cadenas tan largas como pueden serlo una ruta, su carpeta, su nombre, su extensión y una línea de órdenes. FSplit necesita exactamente estas.",
  SearchRec: "Lo que FindFirst y FindNext dicen de un archivo: su Name, Size, Time y Attr.",
  DateTime:
    "La hora de un archivo es un solo LongInt. UnpackTime lo convierte en un DateTime, y PackTime hace lo contrario.",
  DosError:
    "0, o por qué falló la última llamada de esta unidad: 2 si no existe el archivo, 3 si no existe la carpeta y 18 si no hay más archivos.",
  FindFirst:
    "Recorre los archivos que encajan en un patrón, como '*.TXT'. Ha encontrado uno mientras DosError es 0.",
  FSearch:
    "La ruta de un archivo en alguna de varias carpetas, separadas por punto y coma, o '' si no está en ninguna.",
  FExpand: "Completa una ruta, con su unidad, y parte una en carpeta, nombre y extensión.",
  GetFAttr: "Dice y fija los atributos de un archivo asignado y sin abrir.",
  GetFTime: "Dice y fija cuándo se escribió por última vez un archivo abierto.",
  DiskFree:
    "Los bytes libres de una unidad, y el total. La unidad 0 es la actual. Aquí las cifras son inventadas.",
  GetDate: "Dice y fija la fecha del PC, en variables de tipo Word. DayOfWeek es 0 en domingo.",
  GetTime:
    "Dice y fija la hora del PC, en variables de tipo Word. Avanza a saltos de unas 5,5 centésimas.",
  GetEnv:
    "Una variable del entorno de DOS, cuántas hay y cada una como NOMBRE=VALOR. Nunca son las del equipo real.",
  DosVersion: "La versión de DOS: Lo da la parte anterior al punto, y Hi la posterior.",
  Exec: "Exec ejecutaba otro programa, entre dos llamadas a SwapVectors, y DosExitCode decía cómo acabó. Aquí no puede ejecutarse otro programa, y Exec fija DosError.",
  Keep: "Terminaba un programa y lo dejaba en memoria. Eso necesita un DOS completo, así que aquí se rechaza.",
  GetCBreak:
    "Si DOS miraba Ctrl-Inter en cada llamada, y si releía lo que escribía. Aquí no cambian nada.",
};
