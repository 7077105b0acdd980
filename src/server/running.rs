//! Starting and stopping a server.

use std::fs::{self, File};
use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::serve::{Listener as _, ListenerExt};
use tokio::runtime::Runtime;

use super::config::Config;
use super::listener::Listener;
use super::shared::Shared;
use super::{chores, routes};
use crate::content::io_problem;
use crate::problem::Problem;
use crate::wire::ServerUrl;

const TIDY_EVERY: Duration = Duration::from_secs(10 * 60);

/// It runs on threads of its own until it is dropped.
pub struct Server {
    runtime: Option<Runtime>,
    address: SocketAddr,
    shared: Arc<Shared>,
    _data_lock: File,
}

impl Server {
    pub fn start(config: Config) -> Result<Self, Problem> {
        let cannot_listen = |error| io_problem(&format!("cannot listen on {}", config.listen), &error);
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .max_blocking_threads(8)
            .enable_all()
            .build();
        let runtime = runtime.map_err(cannot_listen)?;
        let listener = runtime.block_on(async { Listener::bind(&config) }).map_err(cannot_listen)?;
        let (address, data_lock) = (listener.local_addr().map_err(cannot_listen)?, lock(&config.data)?);
        crate::script::POOL.limit(config.limits.script_bytes);
        let shared = Arc::new(Shared::open(config)?);
        let service = routes::router(Arc::clone(&shared)).into_make_service_with_connect_info::<SocketAddr>();
        // Only a tapped listener hands its peers' addresses on.
        runtime.spawn(axum::serve(listener.tap_io(|_| {}), service).into_future());
        runtime.spawn(keep_tidy(Arc::clone(&shared)));
        Ok(Self { runtime: Some(runtime), address, shared, _data_lock: data_lock })
    }

    /// If it listens on every address, this is the one that others on the network can reach.
    pub fn url(&self) -> ServerUrl {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
            let usable =
                interfaces.iter().filter(|interface| interface.ip().is_ipv4() && !interface.is_link_local());
            let best = usable.min_by_key(|interface| {
                (interface.is_loopback(), !interface.is_oper_up(), is_virtual(&interface.name))
            });
            address.set_ip(best.map_or([127, 0, 0, 1].into(), |interface| interface.ip()));
        }
        ServerUrl::of(address)
    }

    /// Waits for Ctrl+C, or for the system to ask the program to end.
    pub fn wait_for_signal(&self) -> io::Result<()> {
        let Some(runtime) = &self.runtime else { return Ok(()) };
        runtime.block_on(async {
            #[cfg(unix)]
            {
                let mut terminate =
                    tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
                tokio::select! {
                    _ = terminate.recv() => Ok(()),
                    interrupted = tokio::signal::ctrl_c() => interrupted,
                }
            }
            #[cfg(not(unix))]
            tokio::signal::ctrl_c().await
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_timeout(Duration::from_secs(5));
        }
        self.shared.rooms.stop();
    }
}

/// Whether an interface leads to containers or a private tunnel, where no family or class is.
fn is_virtual(interface: &str) -> bool {
    ["docker", "br-", "virbr", "veth", "vEthernet", "tun", "utun", "wg"]
        .iter()
        .any(|sort| interface.starts_with(sort))
}

/// Two servers with one folder would each play the same room.
fn lock(folder: &Path) -> Result<File, Problem> {
    let mut builder = fs::DirBuilder::new();
    // It holds the seeds of games that are being played.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let file = builder.recursive(true).create(folder).and_then(|()| File::create(folder.join("lock")));
    let file =
        file.map_err(|error| io_problem("cannot use this folder", &error).in_file(folder.display()))?;
    file.try_lock().map_err(|_| {
        let problem = Problem::error("another server is using this folder").in_file(folder.display());
        problem.with_help("stop it, or name another folder with `--data`".to_owned())
    })?;
    Ok(file)
}

async fn keep_tidy(shared: Arc<Shared>) {
    loop {
        shared.requests.iter().for_each(|rate| rate.retain_recent());
        let rooms = Arc::clone(&shared.rooms);
        chores::quick(move || rooms.sweep()).await.ok();
        tokio::time::sleep(TIDY_EVERY).await;
    }
}
