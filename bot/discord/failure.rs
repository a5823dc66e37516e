//! Why a call or a connection to Discord failed, in words that hold nothing secret.

use std::{error::Error, fmt, io, time::Duration};

use reqwest::StatusCode;
use sandtable_core::prose;
use serde_json::Value;

/// The most characters of a rejection's details that are kept.
const DETAILS: usize = 500;

/// The codes of Discord's errors that we act on.
pub mod code {
    pub const UNKNOWN_CHANNEL: u64 = 10003;
    pub const UNKNOWN_SERVER: u64 = 10004;
    pub const UNKNOWN_MESSAGE: u64 = 10008;
    pub const UNKNOWN_WEBHOOK: u64 = 10015;
    pub const UNKNOWN_INTERACTION: u64 = 10062;
    pub const TOO_MANY_OLD_EDITS: u64 = 30046;
    pub const OPENING_DMS_TOO_FAST: u64 = 40003;
    pub const SENDING_SUSPENDED: u64 = 40004;
    pub const FEATURE_SUSPENDED: u64 = 40006;
    pub const ALREADY_ANSWERED: u64 = 40060;
    pub const BLOCKED_AT_EDGE: u64 = 40333;
    pub const NO_ACCESS: u64 = 50001;
    pub const DMS_CLOSED: u64 = 50007;
    pub const NO_PERMISSION: u64 = 50013;
    pub const TOKEN_EXPIRED: u64 = 50027;
    pub const THREAD_ARCHIVED: u64 = 50083;
    pub const NO_SHARED_SERVER: u64 = 50278;
    pub const THREAD_EXISTS: u64 = 160004;
    pub const THREAD_LOCKED: u64 = 160005;
    pub const TOO_MANY_THREADS: u64 = 160006;
    pub const AUTOMOD_MESSAGE: u64 = 200000;
    pub const AUTOMOD_TITLE: u64 = 200001;
    pub const HARMFUL_LINK: u64 = 240000;

    /// Those that say nothing against the call itself.
    pub const PASSING: [u64; 5] = [
        TOO_MANY_OLD_EDITS,
        OPENING_DMS_TOO_FAST,
        SENDING_SUSPENDED,
        FEATURE_SUSPENDED,
        BLOCKED_AT_EDGE,
    ];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// No whole answer came, so the call may or may not have been carried out.
    Unreachable(Outage),
    Limited(Duration),
    Status {
        status: StatusCode,
        /// Missing if the answer did not come from Discord's API itself.
        code: Option<u64>,
        /// Which fields were at fault, and how. It may be empty.
        details: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outage {
    Dns,
    Tls,
    Timeout,
    Refused,
    Broken,
    /// Something on the way answered in Discord's place.
    Intercepted,
}

impl Failure {
    /// Whether Discord found fault with the body of the call.
    pub fn is_bad_request(&self) -> bool {
        matches!(
            self,
            Failure::Status {
                status: StatusCode::BAD_REQUEST,
                ..
            }
        )
    }

    pub fn rejection(status: StatusCode, body: &Value) -> Failure {
        Failure::Status {
            status,
            code: body["code"].as_u64(),
            details: prose::clip(&faults("body", &body["errors"]).join("; "), DETAILS),
        }
    }

    pub fn code(&self) -> Option<u64> {
        match self {
            Failure::Status { code, .. } => *code,
            Failure::Unreachable(_) | Failure::Limited(_) => None,
        }
    }

    /// How long to wait before trying again: as Discord says, or else the next of our own waits.
    pub fn wait(&self, waits: &mut impl Iterator<Item = Duration>) -> Duration {
        match self {
            Failure::Limited(wait) => *wait,
            _ => waits.next().unwrap_or_default(),
        }
    }

    /// Whether the same call could succeed later. A revoked token or a block at Discord's edge is
    /// no fault of a post, which must wait for it to be put right.
    pub fn may_pass(&self) -> bool {
        match *self {
            Failure::Unreachable(_) | Failure::Limited(_) => true,
            Failure::Status { status, code, .. } => match (status, code) {
                (_, Some(code::TOKEN_EXPIRED)) => false,
                (_, Some(code)) if code::PASSING.contains(&code) => true,
                (StatusCode::UNAUTHORIZED | StatusCode::REQUEST_TIMEOUT, _)
                | (StatusCode::FORBIDDEN, None) => true,
                _ => status.is_server_error(),
            },
        }
    }
}

/// The path and code of each fault in Discord's tree of errors. Its messages are left out, since
/// they can quote what was sent.
fn faults(path: &str, errors: &Value) -> Vec<String> {
    let in_field = |(key, inner): (&String, &Value)| match inner.as_array() {
        Some(own) => (own.iter().filter_map(|fault| fault["code"].as_str()))
            .map(|code| format!("{path}: {}", code.escape_debug()))
            .collect(),
        None => faults(&format!("{path}.{}", key.escape_debug()), inner),
    };
    let fields = errors.as_object().into_iter().flatten();
    fields.flat_map(in_field).collect()
}

impl Outage {
    /// What a library's error comes down to. The error itself can quote a token.
    pub fn of(error: &(dyn Error + 'static)) -> Outage {
        let mut causes = std::iter::successors(Some(error), |&error| error.source());
        causes.find_map(Outage::named_by).unwrap_or(Outage::Broken)
    }

    fn named_by(cause: &(dyn Error + 'static)) -> Option<Outage> {
        if let Some(error) = cause.downcast_ref::<reqwest::Error>() {
            return error.is_timeout().then_some(Outage::Timeout);
        }
        // Neither the resolver nor the HTTP client has a type for a failed look-up.
        let words = cause.to_string();
        if words.starts_with("dns error") || words.starts_with("failed to lookup address") {
            return Some(Outage::Dns);
        }
        let error = cause.downcast_ref::<io::Error>()?;
        match error.kind() {
            io::ErrorKind::InvalidData => Some(Outage::Tls),
            io::ErrorKind::TimedOut => Some(Outage::Timeout),
            io::ErrorKind::ConnectionRefused => Some(Outage::Refused),
            // What an I/O error wraps is not among its sources.
            _ => Outage::named_by(error.get_ref()?),
        }
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Failure {
        Failure::Unreachable(Outage::of(&error))
    }
}

impl fmt::Display for Outage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Outage::Dns => "the DNS look-up failed",
            Outage::Tls => "TLS failed, as it does with a wrong clock or an inspecting proxy",
            Outage::Timeout => "timeout",
            Outage::Refused => "the connection was refused",
            Outage::Broken => "the connection failed",
            Outage::Intercepted => "something other than Discord answered",
        })
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Unreachable(outage) => write!(f, "{outage}"),
            Failure::Limited(wait) => write!(f, "rate limited for {wait:.1?}"),
            Failure::Status {
                status,
                code,
                details,
            } => {
                write!(f, "{status}")?;
                if let Some(code) = code {
                    write!(f, ", code {code}")?;
                }
                match details.is_empty() {
                    true => Ok(()),
                    false => write!(f, ", at {details}"),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use reqwest::dns::{Name, Resolve, Resolving};
    use tokio::net::TcpListener;

    use super::*;

    struct NoNames;

    impl Resolve for NoNames {
        fn resolve(&self, _: Name) -> Resolving {
            Box::pin(async { Err("no such name".into()) })
        }
    }

    #[tokio::test]
    async fn a_failed_look_up_and_a_timeout_are_told_apart() {
        let silent = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = silent.local_addr().unwrap().port();
        let client = reqwest::Client::builder().no_proxy();
        let client = client.dns_resolver(Arc::new(NoNames)).build().unwrap();
        for (host, milliseconds, outage) in [
            ("localhost", 60_000, Outage::Dns),
            ("127.0.0.1", 20, Outage::Timeout),
        ] {
            let request = client.get(format!("http://{host}:{port}"));
            let sent = request.timeout(Duration::from_millis(milliseconds)).send();
            assert_eq!(Outage::of(&sent.await.unwrap_err()), outage);
        }
    }
}
