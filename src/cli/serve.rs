//! `lianlian serve`: the server.

use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use super::output::even_if_unread;
use super::{Outcome, print, report};
use crate::problem::Problem;
use crate::server::gallery::Policy;
use crate::server::{Config, Limits, Server, Site};

/// Serves the browser game, rooms and links
#[derive(clap::Args)]
pub struct Args {
    /// An address and a port, or only a port for loopback. 0.0.0.0:8737 lets other machines in, and port 0 takes a free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8737", value_parser = address)]
    listen: SocketAddr,
    #[command(flatten)]
    data: DataOption,
    /// A site that `web/build` made, in place of the one that is built in
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// Believes the client's address that a proxy puts last in X-Forwarded-For
    #[arg(long)]
    behind_proxy: bool,
    /// Lifts the limits on each address, for benchmarks
    #[arg(long)]
    no_rate_limits: bool,
    /// Lists a published pack in the gallery without waiting for `admin approve`
    #[arg(long)]
    list_at_once: bool,
    /// How much the short links, the gallery and the scores may take in all
    #[arg(long, value_name = "MIB", default_value_t = Policy::default().most_bytes >> 20)]
    storage: u64,
}

#[derive(clap::Args)]
pub struct DataOption {
    /// Where the databases are kept [default: `server` in the player's folder]
    #[arg(long, value_name = "DIR", global = true)]
    data: Option<PathBuf>,
}

impl DataOption {
    pub fn folder(self) -> PathBuf {
        self.data.unwrap_or_else(|| crate::host::data_folder().join("server"))
    }
}

fn address(given: &str) -> Result<SocketAddr, &'static str> {
    let on_loopback = given.parse().ok().map(|port| SocketAddr::new(Ipv4Addr::LOCALHOST.into(), port));
    let named = || given.to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6);
    on_loopback.or_else(named).ok_or("write an address and a port, as in 127.0.0.1:8737")
}

pub fn run(args: Args) -> Outcome {
    let config = Config {
        site: args.site.map(Site::in_folder).transpose()?.or_else(Site::built_in),
        is_behind_proxy: args.behind_proxy,
        limits: if args.no_rate_limits { Limits::default().for_all_together() } else { Limits::default() },
        gallery: Policy {
            lists_at_once: args.list_at_once,
            most_bytes: args.storage.saturating_mul(1 << 20),
            limits: Policy::default().limits.filter(|_| !args.no_rate_limits),
        },
        ..Config::new(args.listen, args.data.folder())
    };
    let has_site = config.site.is_some();
    let server = Server::start(config)?;
    even_if_unread(print(format_args!("Serving at {}", server.url())))?;
    if !has_site {
        let warning =
            Problem::warning("this build has no site in it, so links open only in the desktop game");
        report(warning.with_help("`web/serve` builds the site and serves it".to_owned()));
    }
    Ok(server.wait_for_signal()?)
}
