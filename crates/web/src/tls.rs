//! TLS from certificate files, which are read again when they change.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};

use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use tokio_rustls::TlsAcceptor;
use ventanilla_sheets::words::Message;

use crate::client::crypto;

pub struct Tls {
    /// The certificate's and the key's.
    files: [PathBuf; 2],
    certificate: Arc<Resolver>,
    pub(crate) acceptor: TlsAcceptor,
}

#[derive(Debug)]
struct Resolver(RwLock<Arc<CertifiedKey>>);

impl ResolvesServerCert for Resolver {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        Some(self.0.read().unwrap_or_else(PoisonError::into_inner).clone())
    }
}

impl Tls {
    /// Both files are PEM. The certificate's has the whole chain.
    pub fn new(certificate: PathBuf, key: PathBuf) -> Result<Self, Message> {
        let refused = |cause: String| Message::new("serve-bad-tls").with("cause", cause);
        let files = [certificate, key];
        let certificate = Arc::new(Resolver(RwLock::new(Arc::new(load(&files).map_err(refused)?))));
        let builder = ServerConfig::builder_with_provider(crypto()).with_safe_default_protocol_versions();
        let builder = builder.map_err(|error| refused(error.to_string()))?;
        let mut config = builder.with_no_client_auth().with_cert_resolver(certificate.clone());
        config.alpn_protocols = vec![b"h2".into(), b"http/1.1".into()];
        Ok(Self { files, certificate, acceptor: Arc::new(config).into() })
    }

    /// New connections get what the files hold now. While they cannot be read, or do not match, the old one stays.
    pub(crate) fn reload(&self) -> Result<(), String> {
        let fresh = load(&self.files)?;
        let mut current = self.certificate.0.write().unwrap_or_else(PoisonError::into_inner);
        if current.cert != fresh.cert {
            *current = Arc::new(fresh);
            tracing::info!("loaded a new certificate");
        }
        Ok(())
    }
}

fn load([certificate, key]: &[PathBuf; 2]) -> Result<CertifiedKey, String> {
    let about = |path: &Path, error: &dyn std::error::Error| format!("{}: {error}", path.display());
    let read = |path: &Path| fs::read(path).map_err(|error| about(path, &error));
    let chain: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(&read(certificate)?).collect();
    let chain = chain.map_err(|error| about(certificate, &error))?;
    let private = PrivateKeyDer::from_pem_slice(&read(key)?).map_err(|error| about(key, &error))?;
    CertifiedKey::from_der(chain, private, &crypto()).map_err(|error| about(certificate, &error))
}
