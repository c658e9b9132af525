//! Secrets and ids from the operating system's generator.

/// 192 random bits, in hexadecimal.
pub fn secret() -> String {
    hex::encode(bytes::<24>())
}

/// A row's id. It is random so that no engine has to count, and below 2⁵³ so that JavaScript reads it exactly.
pub fn id() -> i64 {
    (1 << 52) | (u64::from_le_bytes(bytes()) >> 12) as i64
}

pub fn bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system gives random bytes");
    bytes
}
