//! Letting a server's quick work go first. Only Linux gives each thread a priority, and shows one thread how
//! long another has run. Elsewhere, threads share the processors equally.

use std::time::Duration;

/// The thread that made it. It is of use only while that thread lives.
#[derive(Clone, Copy)]
pub struct ThisThread {
    #[cfg(target_os = "linux")]
    id: libc::pid_t,
    #[cfg(target_os = "linux")]
    clock: libc::clockid_t,
}

#[cfg(target_os = "linux")]
impl ThisThread {
    pub fn new() -> Self {
        let mut clock = 0;
        // SAFETY: both calls are about the calling thread, and `clock` is a valid place for the answer.
        unsafe {
            libc::pthread_getcpuclockid(libc::pthread_self(), &mut clock);
            Self { id: libc::gettid(), clock }
        }
    }

    /// From now on it gives way to other threads, and so do those that it starts. That cannot be undone.
    pub fn step_aside(self) {
        // SAFETY: it takes only numbers.
        unsafe { libc::setpriority(libc::PRIO_PROCESS, self.id as libc::id_t, 19) };
    }

    pub fn processor_time(self) -> Option<Duration> {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: `time` is a valid place for the answer. A clock that has gone only makes it fail.
        let status = unsafe { libc::clock_gettime(self.clock, &mut time) };
        (status == 0).then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
}

#[cfg(not(target_os = "linux"))]
impl ThisThread {
    pub fn new() -> Self {
        Self {}
    }

    pub fn step_aside(self) {}

    pub fn processor_time(self) -> Option<Duration> {
        None
    }
}
