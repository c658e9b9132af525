table-format = no es una tabla en CSV, TSV, XLSX, XLS ni ODS
table-format-fix = abra el archivo en una hoja de cálculo y guárdelo como XLSX o CSV.
table-damaged = el libro está dañado o incompleto
table-damaged-fix = descárguelo de nuevo, o ábralo en una hoja de cálculo y guarde una copia nueva.
table-password = el libro está protegido con contraseña
table-password-fix = guarde una copia sin contraseña.
table-open-quote = aquí se abren unas comillas que nunca se cierran
table-open-quote-fix = cierre las comillas, o bórrelas.
table-file-size = el archivo pasa del límite de { $limit } MiB
table-unpacked-size = al descomprimirlo, el archivo pasa del límite de { $limit } MiB
table-cells = el archivo pasa del límite de { $limit } celdas
table-sheets = el libro pasa del límite de { $limit } hojas
table-columns = una fila pasa del límite de { $limit } columnas
table-too-much-fix = copie solo la tabla en un archivo nuevo, o divídala en varios.

table-empty = el archivo está vacío, o todas sus hojas están ocultas
table-missing-column = falta la columna «{ $spanish }» (o «{ $english }»)
table-missing-column-fix = póngale a una columna uno de esos dos encabezados.
table-repeated-column = esta es una segunda columna «{ $column }»; la primera está en { $first }
table-repeated-column-fix = borre una de las dos, o cámbiele el nombre.
table-extra-value = esta fila tiene más valores que columnas el encabezado
table-extra-value-fix = ponga entre comillas los valores que lleven el separador, como "8,5", o nombre la columna.
table-more-problems = { $count ->
    [one] hay un problema más
   *[other] hay { $count } problemas más
}

table-want-text = un texto
table-want-id = una identificación o un código
table-want-number = un número
table-want-integer = un número entero sin separadores
table-found-nothing = se esperaba { $expected }, pero la celda está vacía
table-found-text = se esperaba { $expected }, pero dice «{ $found }»
table-found-date = se esperaba { $expected }, pero tiene la fecha u hora { $found }
table-found-date-fix = quizá la hoja de cálculo convirtió el valor en fecha: cambie el formato y escríbalo de nuevo.
table-found-error = se esperaba { $expected }, pero tiene el error { $found }
table-found-error-fix = corrija la fórmula, o escriba el valor.
table-found-formula = se esperaba { $expected }, pero tiene una fórmula sin valor guardado
table-found-formula-fix = abra el archivo en una hoja de cálculo, recalcúlelo y guárdelo de nuevo.
table-abbreviated-id = la identificación «{ $found }» perdió dígitos porque una hoja de cálculo la tomó por un número
table-as-text-fix = dele formato de texto a la columna y escriba de nuevo las identificaciones.
