//! Distributes jobs among threads and delivers the results in order.
//!
//! Each thread reads, processes and writes, so a job's bytes mostly stay in one core's cache and
//! there is no dedicated I/O thread.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

use anyhow::{Error, Result};

/// A second job lets a thread continue while its first waits to be drained.
const JOBS_PER_THREAD: usize = 2;

/// Calls `fill` until it returns false, `process` on each filled job, and `drain` on the jobs in
/// the order in which they were filled. Jobs are reused, and the first error ends the run.
pub fn run_jobs<Job: Default + Send>(
    thread_count: usize,
    mut fill: impl FnMut(&mut Job) -> Result<bool> + Send,
    process: impl Fn(&mut Job) -> Result<()> + Sync,
    mut drain: impl FnMut(&Job) -> Result<()> + Send,
) -> Result<()> {
    if thread_count == 1 {
        let mut job = Job::default();
        while fill(&mut job)? {
            process(&mut job)?;
            drain(&job)?;
        }
        return Ok(());
    }
    let pipeline = Pipeline {
        thread_count,
        source: Mutex::new(Source {
            fill: &mut fill,
            next: Some(0),
        }),
        process: &process,
        drain: Mutex::new(&mut drain),
        queue: Mutex::new(Queue {
            idle_jobs: (0..thread_count * JOBS_PER_THREAD)
                .map(|_| Job::default())
                .collect(),
            finished_jobs: BTreeMap::new(),
            next: 0,
            error: None,
        }),
        queue_changed: Condvar::new(),
    };
    thread::scope(|scope| pipeline.run_worker(scope));
    lock(&pipeline.queue).error.take().map_or(Ok(()), Err)
}

/// A panic aborts the process, so no mutex is ever poisoned.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

type Drain<'a, Job> = &'a mut (dyn FnMut(&Job) -> Result<()> + Send);

struct Pipeline<'a, Job> {
    thread_count: usize,
    source: Mutex<Source<'a, Job>>,
    process: &'a (dyn Fn(&mut Job) -> Result<()> + Sync),
    drain: Mutex<Drain<'a, Job>>,
    queue: Mutex<Queue<Job>>,
    queue_changed: Condvar,
}

struct Source<'a, Job> {
    fill: &'a mut (dyn FnMut(&mut Job) -> Result<bool> + Send),
    /// The index of the next job, or `None` after the last.
    next: Option<u64>,
}

struct Queue<Job> {
    idle_jobs: Vec<Job>,
    finished_jobs: BTreeMap<u64, Job>,
    /// The index of the job to drain next. It is incremented after draining, so only one thread
    /// drains at a time.
    next: u64,
    error: Option<Error>,
}

impl<Job: Send> Pipeline<'_, Job> {
    fn run_worker<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        if let Err(error) = self.process_jobs(scope) {
            lock(&self.queue).error.get_or_insert(error);
            self.queue_changed.notify_all();
        }
    }

    fn process_jobs<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) -> Result<()> {
        while let Some(mut job) = self.acquire_job() {
            let Some(index) = self.fill_job(&mut job)? else {
                self.release_job(&mut lock(&self.queue), job);
                break;
            };
            // Each job starts one thread, so small files start few. If a spawn fails, the existing
            // threads process all jobs.
            if index + 1 < self.thread_count as u64 {
                let _ = thread::Builder::new().spawn_scoped(scope, || self.run_worker(scope));
            }
            (self.process)(&mut job)?;
            self.deliver_job(index, job)?;
        }
        Ok(())
    }

    fn acquire_job(&self) -> Option<Job> {
        let must_wait =
            |queue: &mut Queue<Job>| queue.idle_jobs.is_empty() && queue.error.is_none();
        let mut queue = self
            .queue_changed
            .wait_while(lock(&self.queue), must_wait)
            .ok()?;
        queue.idle_jobs.pop().filter(|_| queue.error.is_none())
    }

    fn release_job(&self, queue: &mut Queue<Job>, job: Job) {
        queue.idle_jobs.push(job);
        self.queue_changed.notify_one();
    }

    fn fill_job(&self, job: &mut Job) -> Result<Option<u64>> {
        let mut source = lock(&self.source);
        match source.next.take() {
            Some(index) if (source.fill)(job)? => {
                source.next = Some(index + 1);
                Ok(Some(index))
            }
            _ => Ok(None),
        }
    }

    fn deliver_job(&self, index: u64, job: Job) -> Result<()> {
        let mut queue = lock(&self.queue);
        queue.finished_jobs.insert(index, job);
        loop {
            let next = queue.next;
            let Some(job) = queue.finished_jobs.remove(&next) else {
                return Ok(());
            };
            drop(queue);
            lock(&self.drain)(&job)?;
            queue = lock(&self.queue);
            queue.next += 1;
            self.release_job(&mut queue, job);
        }
    }
}
