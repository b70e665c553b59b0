//! Keeps other sites' pages from using the server through the user's browser.

use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// How long a request's body may take to arrive.
const ARRIVAL: Duration = Duration::from_secs(10);

const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub async fn admit(State(port): State<u16>, request: Request, next: Next) -> Response {
    if !is_own(request.headers(), port) {
        let refusal = format!("The playground answers only its own page, at http://127.0.0.1:{port}/");
        return (StatusCode::FORBIDDEN, refusal).into_response();
    }
    let response = tokio::time::timeout(ARRIVAL, next.run(request)).await;
    let headers =
        [(CONTENT_SECURITY_POLICY, POLICY), (X_CONTENT_TYPE_OPTIONS, "nosniff"), (CACHE_CONTROL, "no-store")];
    (headers, response.map_err(|_| StatusCode::REQUEST_TIMEOUT)).into_response()
}

/// A foreign `Host` is a name that was pointed at this machine, and a foreign `Origin` is another site.
fn is_own(headers: &HeaderMap, port: u16) -> bool {
    let is_here = |host: &str| {
        let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && named_port == port.to_string()
    };
    let all_here = |name, scheme| {
        headers
            .get_all(name)
            .iter()
            .all(|value| value.to_str().is_ok_and(|text| text.strip_prefix(scheme).is_some_and(is_here)))
    };
    headers.contains_key(HOST) && all_here(HOST, "") && all_here(ORIGIN, "http://")
}
