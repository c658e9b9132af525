record-check = Verificar un documento
record-check-button = Verificar
record-check-at = Verifíquelo en { $address }
record-code = Código
record-code-hint = Está en la parte superior de cada página.
record-unknown = No tenemos ningún documento con ese código. Revise que esté bien escrito. Si es antiguo, puede que ya no se conserve: pregunte en la oficina.
record-stands = Este documento está vigente.
record-partly =
    { $count ->
        [one] Este documento está vigente, salvo 1 línea que se anuló o se reemplazó. Pregunte en la oficina cuál.
       *[other] Este documento está vigente, salvo { $count } líneas que se anularon o se reemplazaron. Pregunte en la oficina cuáles.
    }
record-does-not-stand = Este documento ya no está vigente.
record-voided = Se anuló el { $date }.
record-superseded = Se reemplazó el { $date }.
record-stamp-voided = Anulado
record-stamp-superseded = Reemplazado
record-document = Documento
record-issuer = Emitido por
record-erased = El { $date } se borraron de este documento los datos de una persona.
record-line-erased = Aquí había datos personales que se borraron.
record-is-private = Esta página no muestra nombres ni notas. La oficina puede comparar su papel con el original.
record-altered = Este documento no coincide con el que se emitió. Avise a quien administra el sistema.
attachments = Adjuntos
attachments-add = Adjuntar archivos
attachments-send = Adjuntar
attachments-hint = Fotos (JPEG o PNG) o PDF: hasta { $limit } archivos, de { $mib } MB cada uno.
attachments-choose-again = Vuelva a elegir los archivos.
attachment-numbered = Archivo { $number }
attachment-remove-confirm = El archivo se borrará. ¿Continuar?
attachment-too-large = «{ $file }» pesa más de { $mib } MB.
attachment-wrong-type = «{ $file }» no es un PDF ni una imagen JPEG o PNG. Guárdelo como PDF o tómele una captura de pantalla.
attachment-too-much = Los archivos pesan más de { $mib } MB en total. Envíe menos ahora y agregue el resto después.
attachment-too-many = Un caso admite { $limit } adjuntos como máximo.
attachment-no-room = No queda espacio para más adjuntos. Entregue el documento en la oficina.
