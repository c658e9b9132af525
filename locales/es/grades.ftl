help-grades = Revisa las notas que reportaron los profesores y dice qué salió mal (también: notas)
help-grades-example =
    ventanilla notas examples/grades.txt --format table
    ventanilla notas examples/gradebooks --output informe.html
    ventanilla notas examples/grades.txt --explain C10233
help-grades-arg-files = Registros de notas (CSV, TSV, XLSX, XLS, ODS o formato de texto) o carpetas; si no hay, la entrada estándar
help-grades-arg-policy = Las reglas del curso, en TOML (si se omite: el método de cada hoja)
help-grades-arg-reported = Toma las notas reportadas de esta tabla, unidas por carné o correo
help-grades-arg-explain = Muestra el cálculo de un estudiante
help-grades-arg-check = Termina con código 1 si alguna nota reportada es incorrecta o quedó sin revisar
help-grades-arg-output = Escribe la respuesta en este archivo; .html da el informe, y .xlsx o .csv, las correcciones
help-grades-init = Escribe el método de un registro como reglas comentadas
help-grades-init-example = ventanilla notas init examples/gradebooks/grupo1.csv --output reglas.toml
help-grades-init-arg-gradebook = El registro de notas del que se toman las columnas

grades-init-heading = Un punto de partida. Compárelo con el programa: un registro puede no seguir las reglas del curso.
grades-warning = aviso: { $text }
grades-understood = { $place }: las columnas se entendieron así
grades-understood-alike = { $place }: las mismas columnas
grades-empty-folder = la carpeta no tiene ningún archivo CSV, TSV, XLSX, XLS, ODS ni de texto
grades-explain-nobody = ningún estudiante de los que se leyeron tiene el carné «{ $student }»
grades-explain-format = --explain escribe texto o JSON; sin esa opción, el informe HTML trae el cálculo de cada estudiante
grades-output-unknown = no se pueden escribir archivos .{ $extension }; use .html (que se imprime bien), .xlsx, .csv, .json o .txt
help-grades-arg-sheet = Lee solo esta hoja de cada libro; se puede repetir
help-grades-init-arg-sheet = Toma el método de esta hoja
help-grades-arg-grade-column = La columna de la nota final, por su título o su letra
help-grades-init-arg-grade-column = La columna de la nota final, por su título o su letra
grades-nobody-checked = no se pudo revisar ninguna nota de este grupo
