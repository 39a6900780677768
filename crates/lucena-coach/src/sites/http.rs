//! Requests as both sites ask for them: one at a time, with a User-Agent, and waiting when told to.

use std::{
    env,
    io::{self, ErrorKind, Read},
    sync::Arc,
    thread,
    time::Duration,
};

use ureq::{Agent, tls::TlsConfig};

use super::DownloadOptions;

const USER_AGENT: &str = concat!("Lucena/", env!("CARGO_PKG_VERSION"), " (chess coach)");
const PATIENCE: Duration = Duration::from_mins(1);
/// Lichess asks for a full minute after a 429.
const USUAL_WAIT_SECONDS: u64 = 60;
const LONGEST_WAIT_SECONDS: u64 = 600;
const MOST_WAITS: usize = 3;
/// For a reply that is read whole: a month of games, or a study.
const MOST_BYTES: u64 = 128 << 20;

#[derive(Clone, Copy)]
pub struct Site {
    pub name: &'static str,
    pub address: &'static str,
    /// The environment variable that gives another address.
    pub variable: &'static str,
}

pub struct Client {
    site: Site,
    address: String,
    agent: Agent,
    options: DownloadOptions,
}

impl Client {
    pub fn new(site: Site, options: DownloadOptions) -> Self {
        let address = env::var(site.variable).ok().filter(|address| !address.is_empty());
        // ring is small and cross-compiles easily, and nothing secret is sent.
        #[allow(deprecated, reason = "only because it has no post-quantum key exchange")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let config = Agent::config_builder()
            .user_agent(USER_AGENT)
            .http_status_as_error(false)
            .timeout_connect(Some(PATIENCE))
            .timeout_per_read(Some(PATIENCE))
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build());
        Self {
            site,
            address: address.as_deref().unwrap_or(site.address).trim_end_matches('/').into(),
            agent: config.build().into(),
            options,
        }
    }

    /// The body of a reply. `missing` is what the site lacks if it answers 404, such as `player Ann`.
    pub fn get(
        &self,
        path: &str,
        accept: &str,
        missing: &str,
    ) -> io::Result<impl Read + Send + use<>> {
        let site = self.site.name;
        let mut waits = 0;
        loop {
            let request =
                self.agent.get(format!("{}{path}", self.address)).header("Accept", accept);
            let reply = request.call().map_err(|error| {
                let cause = format!("cannot reach {site} ({error}); check the network connection");
                io::Error::new(ErrorKind::NotConnected, cause)
            })?;
            let retry_after = reply
                .headers()
                .get("Retry-After")
                .and_then(|value| value.to_str().ok()?.parse().ok());
            let wait = retry_after.unwrap_or(USUAL_WAIT_SECONDS);
            let (kind, cause) = match reply.status().as_u16() {
                200 => return Ok(reply.into_body().into_reader()),
                429 if waits < MOST_WAITS && wait <= LONGEST_WAIT_SECONDS => {
                    drop(reply);
                    waits += 1;
                    self.wait(wait)?;
                    continue;
                }
                404 | 410 => (ErrorKind::NotFound, format!("{site} has no {missing}")),
                429 => {
                    (ErrorKind::Other, format!("{site} has had too many requests; try again later"))
                }
                401 | 403 => (
                    ErrorKind::PermissionDenied,
                    format!("{site} will not show it; it may be private"),
                ),
                _ => (
                    ErrorKind::Other,
                    format!("{site} answered {}; try again later", reply.status()),
                ),
            };
            return Err(io::Error::new(kind, cause));
        }
    }

    /// The same, read to its end.
    pub fn get_whole(&self, path: &str, accept: &str, missing: &str) -> io::Result<Vec<u8>> {
        let mut body = Vec::new();
        let reply = self.get(path, accept, missing)?;
        reply.take(MOST_BYTES + 1).read_to_end(&mut body).map_err(|_| cut_off(self.site))?;
        if body.len() as u64 > MOST_BYTES {
            return Err(io::Error::other("the reply is longer than the limit of 128 MiB"));
        }
        Ok(body)
    }

    fn wait(&self, seconds: u64) -> io::Result<()> {
        (self.options.note)(&format!("{} asks for a pause; waiting {seconds} s", self.site.name));
        for _ in 0..seconds * 10 {
            if self.options.canceller.is_cancelled() {
                return Err(io::Error::other("cancelled"));
            }
            thread::sleep(Duration::from_millis(100));
        }
        Ok(())
    }
}

pub fn cut_off(site: Site) -> io::Error {
    io::Error::new(
        ErrorKind::ConnectionAborted,
        format!("the connection to {} was cut off", site.name),
    )
}

pub fn unexpected(site: Site) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, format!("the reply from {} is not games", site.name))
}
