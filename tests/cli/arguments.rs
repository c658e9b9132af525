//! Help, languages, argument errors and the streams that all desks share.

use std::fs;

use crate::run::{command, ventanilla};

#[test]
fn help_is_in_the_chosen_language_and_has_an_example() {
    for desk in ["seats", "sobrecupos", "grades", "notas", "line", "turnos"] {
        let spanish = ventanilla(&[desk, "--help", "--lang", "es"], "").answer();
        assert!(spanish.contains("Uso:") && spanish.contains("Ejemplo:\n  ventanilla "), "{spanish}");
        let english = ventanilla(&["--lang=en", desk, "-h"], "").answer();
        assert!(english.contains("Usage:") && english.contains("Example:\n  ventanilla "), "{english}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_locale_chooses_the_language_and_spanish_is_the_default() {
    for (locale, heading) in [("es_CR.UTF-8", "Uso:"), ("en_GB.UTF-8", "Usage:"), ("C", "Uso:")] {
        let output = command(&["--help"]).env_clear().env("LANG", locale).output().unwrap();
        assert!(String::from_utf8(output.stdout).unwrap().contains(heading), "{locale}");
    }
}

#[test]
fn a_mistyped_argument_gets_a_suggestion() {
    ventanilla(&["seats", "--fromat", "csv"], "")
        .refused(&["“--fromat” is not recognised", "Did you mean “--format”?"]);
    ventanilla(&["seats", "--format", "cvs", "--lang", "es"], "").refused(&["«cvs» no es un valor válido"]);
}

#[test]
fn a_missing_file_is_named() {
    ventanilla(&["line", "nowhere.txt"], "").refused(&["nowhere.txt: no such file"]);
}

#[test]
fn the_output_never_overwrites_an_input() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "atender\n").unwrap();
    let path = file.path().to_str().unwrap();

    ventanilla(&["seats", path, "--output", path], "").refused(&["would erase"]);

    assert_eq!(fs::read_to_string(&file).unwrap(), "atender\n");
}
