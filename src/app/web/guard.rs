//! Keeps other sites' pages from using the server through the user's browser.

use std::time::Duration;

use axum::extract::Request;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use itertools::Itertools;

/// How long a request's header may take to arrive, and then its body.
pub const READ_TIMEOUT: Duration = Duration::from_secs(10);

const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub async fn admit(request: Request, next: Next) -> Response {
    if !is_own(request.headers()) {
        let refusal = "The playground answers only its own page, at 127.0.0.1 or localhost.";
        return (StatusCode::FORBIDDEN, refusal).into_response();
    }
    let response = tokio::time::timeout(READ_TIMEOUT, next.run(request)).await;
    let headers =
        [(CONTENT_SECURITY_POLICY, POLICY), (X_CONTENT_TYPE_OPTIONS, "nosniff"), (CACHE_CONTROL, "no-store")];
    (headers, response.map_err(|_| StatusCode::REQUEST_TIMEOUT)).into_response()
}

/// A foreign `Host` is a name that was pointed at this machine, and an `Origin` other than the `Host` is
/// another site. Any port will do, since a tunnel may have brought the request from one of its own.
fn is_own(headers: &HeaderMap) -> bool {
    let Ok(host) = headers.get_all(HOST).iter().exactly_one() else { return false };
    let Ok(host) = Authority::try_from(host.as_bytes()) else { return false };
    let own_origin = format!("http://{host}");
    ["127.0.0.1", "[::1]", "localhost"].iter().any(|name| name.eq_ignore_ascii_case(host.host()))
        && headers
            .get_all(ORIGIN)
            .iter()
            .all(|origin| origin.as_bytes().eq_ignore_ascii_case(own_origin.as_bytes()))
}
