place-sheet = hoja «{ $sheet }»
place-cell = celda { $cell }
place-row = fila { $row }
place-line = línea { $line }
problem-fix = Cómo corregirlo: { $fix }

io-not-found = no existe ese archivo o esa carpeta
io-denied = no tiene permiso para usar ese archivo
io-folder = es una carpeta, y se esperaba un archivo
io-full = el disco está lleno
io-other = el sistema respondió con un error ({ $error })

text-binary = se esperaba texto, pero el archivo tiene datos binarios
text-binary-fix = revise que sea el archivo correcto, o guárdelo como texto sin formato.
text-long-line = la línea pasa del límite de { $limit } bytes
text-long-line-fix = revise que sea el archivo correcto y que conserve sus saltos de línea.
problem-and-more = { $first } (y { $count } casos más como este: { $places })
written-expected-clock = Se esperaba una hora entre 00:00 y 24:00, como 08:30.
written-expected-date = «{ $found }» no es una fecha. Escríbala como 2027-12-25.
written-ambiguous-date = «{ $found }» se puede leer de dos maneras. Escríbala con año, mes y día: { $one } o { $other }.
text-malformed = esta línea no está en la misma codificación que las anteriores
text-malformed-fix = revise sus tildes y guarde el archivo como UTF-8.
