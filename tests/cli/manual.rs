//! `ventanilla manual`

use crate::run::ventanilla;

#[test]
fn the_man_page_covers_every_command_in_the_language_asked_for() {
    for (lang, parts) in [("en", [".SH NAME", "Decide a whole round"]), ("es", [".SH NOMBRE", "Decide toda una ronda"])]
    {
        let page = ventanilla(&["manual", "man", "--lang", lang], "").answer();

        for part in parts.into_iter().chain([".SH \"VENTANILLA LINE REPLAY\"", r"\-\-max\-seats"]) {
            assert!(page.contains(part), "no {part:?} in:\n{page}");
        }
        assert!(!page.contains("SYNOPSIS"), "{page}");
    }
}

#[test]
fn each_shell_completes_the_flags_of_subcommands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(ventanilla(&["manual", shell], "").answer().contains("max-seats"), "{shell}");
    }
}
