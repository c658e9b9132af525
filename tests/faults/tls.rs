//! TLS and HTTP/2, against curl, while the certificate is renewed.

use std::fs;
use std::process::Command;

use crate::support::{Database, Process, eventually, succeed, ventanilla};

#[test]
fn both_versions_of_http_are_served_and_a_renewed_certificate_is_taken_only_when_whole() {
    let database = Database::sqlite();
    let path = |name: &str| database.folder().join(name).display().to_string();
    for name in ["old", "new"] {
        let mut openssl = Command::new("openssl");
        openssl.args(["req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]);
        openssl.args(["-subj", &format!("/CN={name}"), "-addext", "subjectAltName=IP:127.0.0.1"]);
        succeed(openssl.args(["-out", &path(&format!("{name}.crt")), "-keyout", &path(&format!("{name}.key"))]));
    }
    let install = |from: &str, to: &str| fs::copy(path(from), path(to)).unwrap();
    let flags = ["--tls-cert", &path("live.crt"), "--tls-key", &path("live.key")];
    install("old.crt", "live.crt");
    install("new.key", "live.key");
    let refused = ventanilla(&database, &["serve"]).args(flags).output().unwrap();
    assert!(String::from_utf8(refused.stderr).unwrap().contains("a certificate and its own key"));

    install("old.key", "live.key");
    let mut serve = ventanilla(&database, &["serve", "--listen", "127.0.0.1:0"]);
    let server = Process::start(serve.args(flags).stderr(fs::File::create(path("log")).unwrap()));
    let sign_out = |trusting: &str, version: &str| {
        let mut curl = Command::new("curl");
        curl.args([
            "-s",
            "-o",
            "/dev/null",
            "-w",
            "%{http_version} %{http_code}",
            "--noproxy",
            "*",
            "-d",
            "a",
            version,
        ]);
        curl.args([
            "-H",
            &format!("Origin: {}", server.url),
            "--cacert",
            &path(trusting),
            &format!("{}/sign-out", server.url),
        ]);
        String::from_utf8(curl.output().unwrap().stdout).unwrap()
    };
    assert_eq!([sign_out("old.crt", "--http2"), sign_out("old.crt", "--http1.1")], ["2 303", "1.1 303"]);

    install("new.crt", "live.crt");
    eventually("a warning", || fs::read_to_string(path("log")).unwrap().contains("last good one").then_some(()));
    assert_eq!(sign_out("old.crt", "--http2"), "2 303");
    install("new.key", "live.key");
    eventually("the new certificate", || (sign_out("new.crt", "--http2") == "2 303").then_some(()));
}
