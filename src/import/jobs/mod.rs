//! The largest figures of each job, from accounting and from Db2's job log. Nothing here lowers a
//! figure, so the order of the files and of their rows doesn't matter.

mod extracts;
mod job;

use std::collections::BTreeMap;

use foldhash::HashMap;

pub use extracts::{Extract, Extracts, with_earlier};
pub use job::{Crowding, Job, JobKey, Thread};

use crate::staging::Warning;

/// With more than this, a column of ids has been taken for the jobs' names.
const MOST_JOBS: usize = 100_000;

#[derive(Default)]
pub struct Jobs {
    jobs: Vec<(JobKey, Job)>,
    places: HashMap<JobKey, usize>,
    /// The place of each plan and job as a file spells them, which saves working out its key.
    spellings: HashMap<String, usize>,
    spelling: String,
}

impl Jobs {
    pub fn add_thread(&mut self, thread: &Thread) -> Result<(), String> {
        self.job(thread.plan, thread.job)?.add_thread(thread);
        Ok(())
    }

    pub fn add_warning(&mut self, warning: &Warning) -> Result<(), String> {
        let job = self.job(&warning.who.plan, &warning.who.job)?;
        job.warned_log_records = job.warned_log_records.max(warning.log_records);
        Ok(())
    }

    fn job(&mut self, plan: &str, name: &str) -> Result<&mut Job, String> {
        self.spelling.clear();
        self.spelling.push_str(plan);
        self.spelling.push('\n');
        self.spelling.push_str(name);
        if let Some(&at) = self.spellings.get(&self.spelling) {
            return Ok(&mut self.jobs[at].1);
        }
        let at = self.place_of(JobKey::new(plan, name));
        if self.jobs.len() > MOST_JOBS {
            return Err("the files are over the limit of 100,000 jobs".into());
        }
        if self.spellings.len() < MOST_JOBS {
            self.spellings.insert(self.spelling.clone(), at);
        }
        let job = &mut self.jobs[at].1;
        job.add_name(name);
        Ok(job)
    }

    fn place_of(&mut self, key: JobKey) -> usize {
        *self.places.entry(key).or_insert_with_key(|key| {
            self.jobs.push((key.clone(), Job::default()));
            self.jobs.len() - 1
        })
    }

    pub fn has(&self, key: &JobKey) -> bool {
        self.places.contains_key(key)
    }

    /// Adds the jobs of another file.
    pub fn extend(&mut self, other: Self) {
        for (key, job) in other.jobs {
            let at = self.place_of(key);
            self.jobs[at].1.join(job);
        }
    }

    /// Gives the jobs in the order of their plans and their names.
    pub fn in_order(self) -> BTreeMap<JobKey, Job> {
        self.jobs.into_iter().collect()
    }
}
