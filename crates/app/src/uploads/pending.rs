//! Keeping a file between its preview and its confirmation. Each is encrypted under a key of its own, which goes to the
//! caller and is stored nowhere.

use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};
use sha2::{Digest, Sha256};
use ventanilla_store::{AccountId, random, uploads};

use super::file::Upload;
use crate::{AppError, AppResult, Context};

const KEPT_SECONDS: i64 = 30 * 60;

/// Past this, an account's oldest files go.
const BYTES_AN_ACCOUNT: i64 = 128 << 20;

/// Gives each file's key, which [`recall`] takes. A file that is kept already starts its time again.
pub async fn keep(ctx: &Context, files: &[&Upload]) -> AppResult<Vec<String>> {
    let (mut keys, mut new, mut known) = (Vec::new(), Vec::new(), Vec::new());
    for file in files {
        if let Some(key) = &file.key {
            known.push(Sha256::digest(hex::decode(key).map_err(AppError::internal)?).into());
            keys.push(key.clone());
            continue;
        }
        let key = random::bytes();
        let mut sealed = [&file.bytes[..], file.name.as_bytes(), &(file.bytes.len() as u64).to_le_bytes()].concat();
        cipher(&key)?.seal_in_place_append_tag(nonce(), Aad::empty(), &mut sealed).map_err(AppError::internal)?;
        new.push((Sha256::digest(key).into(), sealed));
        keys.push(hex::encode(key));
    }
    if keys.is_empty() {
        return Ok(keys);
    }

    let (account, mut tx) = (account(ctx)?, ctx.app.store.begin().await?);
    let expires_at = tx.now().plus_seconds(KEPT_SECONDS);
    for id in known {
        uploads::renew(&mut tx, id, expires_at).await?;
    }
    for (id, sealed) in new {
        uploads::add(&mut tx, id, account, sealed, expires_at).await?;
    }
    uploads::trim(&mut tx, account, BYTES_AN_ACCOUNT).await?;
    tx.commit_keeping_caches().await?;
    Ok(keys)
}

/// Nothing if the file has expired, or is another account's.
pub async fn recall(ctx: &Context, typed: &str) -> AppResult<Option<Upload>> {
    let mut key = [0; 32];
    let (Ok(account), Ok(())) = (account(ctx), hex::decode_to_slice(typed, &mut key)) else { return Ok(None) };
    let Some(mut sealed) = uploads::get(&ctx.app.store, Sha256::digest(key).into(), account).await? else {
        return Ok(None);
    };
    let opened = cipher(&key)?.open_in_place(nonce(), Aad::empty(), &mut sealed).map_err(AppError::internal)?;
    let parts = opened
        .split_last_chunk()
        .and_then(|(rest, length)| rest.split_at_checked(u64::from_le_bytes(*length) as usize));
    Ok(parts.map(|(bytes, name)| Upload {
        name: String::from_utf8_lossy(name).into_owned(),
        bytes: bytes.into(),
        key: Some(typed.to_owned()),
    }))
}

fn account(ctx: &Context) -> AppResult<AccountId> {
    ctx.viewer.account.as_ref().map(|account| account.id).ok_or_else(AppError::forbidden)
}

fn cipher(key: &[u8; 32]) -> AppResult<LessSafeKey> {
    UnboundKey::new(&CHACHA20_POLY1305, key).map(LessSafeKey::new).map_err(AppError::internal)
}

/// A key encrypts one message only, so a fixed nonce is never reused.
fn nonce() -> Nonce {
    Nonce::assume_unique_for_key([0; 12])
}
