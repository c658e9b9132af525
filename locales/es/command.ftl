error = error: { $text }
output-name = salida
output-is-input = la salida borraría uno de los archivos de entrada
output-is-input-fix = elija otro nombre en --output.

help = Ventanilla aplica con exactitud la regla de una oficina y le muestra a cada persona el porqué.
help-example =
    ventanilla sobrecupos solicitudes.txt --format table
    ventanilla notas grupo*.xlsx --output informe.html
    ventanilla turnos --help
help-heading-usage = Uso
help-heading-commands = Comandos
help-heading-arguments = Argumentos
help-heading-options = Opciones
help-heading-example = Ejemplo
help-with-default = { $help } (si se omite: { $value })
help-value-command = COMANDO
help-value-options = OPCIONES
help-value-file = ARCHIVO
help-arg-help = Muestra esta ayuda
help-arg-version = Muestra la versión
help-arg-lang = Idioma de los mensajes (si se omite: el del sistema)
help-arg-files = Archivos de entrada; si no hay ninguno, o con «-», se lee la entrada estándar
help-arg-format = Formato de la respuesta; «table» es para leer en pantalla (si se omite: según la extensión de --output, o text)
help-arg-output = Escribe la respuesta en este archivo

usage-unknown = no se reconoce «{ $argument }»
usage-missing = falta indicar { $argument }
usage-no-command = falta indicar un comando
usage-repeated = { $argument } solo se puede indicar una vez
usage-conflict = { $argument } no se puede usar junto con { $other }
usage-invalid = «{ $value }» no es un valor válido para { $argument }
usage-no-value = falta el valor de { $argument }
usage-suggestion = ¿Quiso decir «{ $suggestion }»?
usage-see-help = Agregue --help para ver las opciones y un ejemplo.
