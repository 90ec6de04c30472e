//! Works on jobs side by side, and hands back what they write in the order that they came.
//!
//! Only so many jobs are taken ahead, and each may only write so far ahead of its turn. Memory
//! is therefore bounded, however long the input is and however slowly the output is read.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use rayon::ThreadPoolBuilder;

const JOBS_AHEAD_PER_WORKER: usize = 16;
const CHUNK_BYTES: usize = 1 << 16;
const CHUNKS_AHEAD: usize = 64;

enum Piece<T> {
    Output(Vec<u8>),
    End(io::Result<T>),
}

/// Where a job writes. It waits while too much is unread, and fails once nobody will read it.
pub(super) type JobOutput<T> = BufWriter<PieceSender<T>>;

pub(super) struct PieceSender<T>(SyncSender<Piece<T>>);

impl<T> Write for PieceSender<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let chunk = &bytes[..bytes.len().min(CHUNK_BYTES)];
        self.0.send(Piece::Output(chunk.to_vec())).or(Err(ErrorKind::BrokenPipe))?;
        Ok(chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The threads are never waited for, as one of them may be waiting for input that never comes.
pub(super) struct Pipeline<T> {
    turns: Receiver<Receiver<Piece<T>>>,
}

impl<T: Send + 'static> Pipeline<T> {
    pub(super) fn start<J: Send + 'static>(
        jobs: impl Iterator<Item = io::Result<J>> + Send + 'static,
        work: impl Fn(&J, &mut JobOutput<T>) -> io::Result<T> + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let workers = thread::available_parallelism().map_or(1, usize::from);
        let (add_turn, turns) = sync_channel(workers * JOBS_AHEAD_PER_WORKER);
        let (add_job, queue) = channel::<(io::Result<J>, SyncSender<Piece<T>>)>();
        let shared = Arc::new((Mutex::new(queue), work));
        for _ in 0..workers {
            let shared = Arc::clone(&shared);
            // In a pool of its own, a job never waits behind another job's parallel work.
            let pool = ThreadPoolBuilder::new().num_threads(1).build();
            pool.map_err(io::Error::other)?.spawn(move || {
                let (queue, work) = &*shared;
                let next_job = || queue.lock().ok()?.recv().ok();
                while let Some((job, pieces)) = next_job() {
                    let mut out = BufWriter::with_capacity(CHUNK_BYTES, PieceSender(pieces));
                    let result = job.and_then(|job| work(&job, &mut out));
                    let result = out.flush().and(result);
                    if out.get_ref().0.send(Piece::End(result)).is_err() {
                        return;
                    }
                }
            });
        }
        thread::Builder::new().spawn(move || {
            for job in jobs {
                let (pieces, turn) = sync_channel(CHUNKS_AHEAD);
                if add_turn.send(turn).is_err() || add_job.send((job, pieces)).is_err() {
                    return;
                }
            }
        })?;
        Ok(Self { turns })
    }

    /// Copies the next job's output, and returns its result or why the job could not be read.
    /// Before any wait `out` is flushed, and during one `on_idle` is called at each `interval`.
    pub(super) fn copy_next(
        &mut self,
        out: &mut impl Write,
        interval: Duration,
        on_idle: impl Fn(),
    ) -> io::Result<Option<io::Result<T>>> {
        let Some(turn) = receive(&self.turns, out, interval, &on_idle)? else {
            return Ok(None);
        };
        loop {
            match receive(&turn, out, interval, &on_idle)? {
                Some(Piece::Output(chunk)) => out.write_all(&chunk)?,
                Some(Piece::End(result)) => return Ok(Some(result)),
                None => return Err(io::Error::other("a worker has stopped")),
            }
        }
    }
}

fn receive<M>(
    messages: &Receiver<M>,
    out: &mut impl Write,
    interval: Duration,
    on_idle: impl Fn(),
) -> io::Result<Option<M>> {
    if let Ok(message) = messages.try_recv() {
        return Ok(Some(message));
    }
    out.flush()?;
    loop {
        match messages.recv_timeout(interval) {
            Ok(message) => return Ok(Some(message)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => on_idle(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn output_keeps_its_order_and_an_endless_input_is_not_read_far_ahead() {
        let taken = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&taken);
        let jobs = std::iter::repeat_with(move || Ok(counter.fetch_add(1, Ordering::Relaxed)));
        // Some jobs write more than may wait, so they have to be held up.
        let output = |job: usize| vec![job as u8; if job % 50 == 1 { 5 << 20 } else { job }];
        let work =
            move |&job: &usize, out: &mut JobOutput<_>| out.write_all(&output(job)).map(|()| job);
        let mut pipeline = Pipeline::start(jobs, work).unwrap();
        let most_ahead = thread::available_parallelism().unwrap().get() * JOBS_AHEAD_PER_WORKER + 2;
        for job in 0..200 {
            let mut out = Vec::new();
            let result = pipeline.copy_next(&mut out, Duration::from_secs(1), || ());
            assert_eq!(result.unwrap().unwrap().unwrap(), job);
            assert!(out == output(job));
            assert!(taken.load(Ordering::Relaxed) <= job + most_ahead);
        }
    }
}
