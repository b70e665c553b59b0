//! The secret in the address that `serve` prints. Every user of a machine can reach a loopback port, so only a
//! request that brings the secret is shown the files that the command line named.
//!
//! The page sends it in a header. A cookie would not do, since a browser sends those to every port of a host.

use std::{fmt, io};

use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

pub struct Secret(String);

impl Secret {
    pub fn new() -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|fault| io::Error::other(fault.to_string()))?;
        // Sixteen bytes end in a letter. Programs that find addresses in text drop a final `_` or `-`.
        Ok(Self(URL_SAFE_NO_PAD.encode(bytes)))
    }

    pub(super) fn is_in(&self, headers: &HeaderMap) -> bool {
        let given = headers.get(AUTHORIZATION).and_then(|value| value.as_bytes().strip_prefix(b"Bearer "));
        let Some(given) = given else { return false };
        // Every byte is compared, so the time taken does not tell how many of them are right.
        let difference = given.iter().zip(self.0.bytes()).fold(0, |bits, (given, own)| bits | (given ^ own));
        given.len() == self.0.len() && difference == 0
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
