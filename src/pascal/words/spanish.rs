//! What is said of a Pascal program in Spanish.

use super::Words;

pub static WORDS: Words = Words {
    // A run.
    all_returned: "Todas han vuelto",
    returns: "devuelve",
    type_line: "Escribe una línea y pulsa Intro",
    program_ended: "El programa ha terminado",
    ended_with_code: |code| format!("El programa ha terminado con el código {code}"),
    waits_for_input: "Detenido donde el programa espera una entrada, pues no quedaba ninguna",
    time_is_up: "Detenido antes del final del programa, pues se acabó su tiempo",
    was_stopped: "Detenido antes del final del programa, por un límite o a mano",
    main_program: "el programa principal",
    the_unit: |name| format!("la unidad {name}"),
    is_called: |name| format!("Se llama a {name}"),
    has_ended: |name| format!("{name} termina"),
    was: "era",
    is_variable: |path, routine| match routine {
        Some(routine) => format!("es {path} de {routine}"),
        None => format!("es {path}"),
    },
    disposed: "liberado",
    at_short_line: |line| format!(" en la línea {line}"),
    calls_below: |count| format!("y {count} debajo"),
    current_line: |line, file| format!("Línea {line} de {file}"),
    depths: |depth, deepest| format!("profundidad {depth}, máxima {deepest}"),

    // Its run-time errors.
    error_note: |code, place| format!("Error de ejecución {code}{place}."),
    at_line: |line, file| format!(" en la línea {line} de {file}"),
    in_routine: |name| format!(", en {name}"),
    variables_do_not_fit: |name| format!("las variables de {name} no caben"),
    kept_calling: |name, count| {
        format!("{name} no dejó de llamar, y tenía {count} llamadas abiertas")
    },
    stack_advice: |size| {
        format!("La pila tiene {size} bytes, y {{$M 65520,0,655360}} le da el máximo")
    },
    base_case_advice: "Comprueba que tiene un caso base, y que cada llamada se acerca a él",
    outside_bounds: |value, low, high| {
        format!("Error de rango: {value} está fuera del rango {low}..{high}")
    },
    does_not_fit: |name, low, high| {
        format!("el resultado no cabe en el tipo {name}, que va de {low} a {high}")
    },
    is_nil: |pointer| {
        format!("Operación de puntero no válida: {pointer} es nil, y no apunta a nada")
    },
    is_disposed: |pointer, place| {
        format!("Operación de puntero no válida: {pointer} lleva a memoria que se liberó{place}")
    },
    has_no_value: |name| format!("{name} se usa antes de tener un valor"),
    has_no_result: |name| format!("La función {name} termina sin haber recibido un resultado"),
    the_pointer: "el puntero",
    file_not_found: "Archivo no encontrado",
    path_not_found: "Ruta no encontrada",
    too_many_files: "Demasiados archivos abiertos",
    access_denied: "Acceso al archivo denegado",
    invalid_handle: "Manejador de archivo no válido",
    invalid_access: "Código de acceso al archivo no válido",
    invalid_drive: "Número de unidad no válido",
    current_folder: "No se puede borrar la carpeta actual",
    disk_read: "Error de lectura: se leyó más allá del final de un archivo",
    disk_write: "Error de escritura: el disco está lleno",
    not_assigned: "Archivo sin asignar: Assign debe ir antes",
    not_open: "El archivo no está abierto",
    not_for_input: "El archivo no está abierto para leer",
    not_for_output: "El archivo no está abierto para escribir",
    not_a_number: "Formato numérico no válido: lo leído no es un número",
    division_by_zero: "División por cero",
    out_of_range: "Error de rango: un índice o un valor está fuera del rango de su tipo",
    stack_overflow: "Desbordamiento de pila",
    heap_overflow: "Memoria dinámica agotada: New o GetMem no encontró memoria libre",
    invalid_pointer: "Operación de puntero no válida: esa memoria no se reservó, o ya está liberada",
    real_overflow: "Desbordamiento de coma flotante: un número real creció demasiado",
    invalid_real: "Operación de coma flotante no válida, como Sqrt o Ln de un negativo, o Round de un número enorme",
    not_initialized: "Objeto sin inicializar: hay que llamar a su constructor antes que a un método virtual",
    abstract_call: "Llamada a un método abstracto",
    arithmetic_overflow: "Desbordamiento aritmético",
    wild_call: "El programa llamó a una dirección en la que no hay ninguna rutina",
    unknown_instruction: "El código máquina llegó a una instrucción que este PC no tiene",
    no_value: "Una variable se usa antes de tener un valor",
    own_error: "El propio programa provocó este error",
};
