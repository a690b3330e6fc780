//! Made-up sites: their tables, their subscriptions, and their work in a quiet week or a rough month.

use std::collections::VecDeque;
use std::fmt::Write;

use jiff::civil::DateTime;

/// A small generator, so that one seed always gives the same site.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: u64) -> u64 {
        self.0 = self
            .0
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (self.0 >> 33) % limit
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }
}

const HOUR: u64 = 3600;
const DAY: u64 = 24 * HOUR;
const TABLES_IN_A_SCHEMA: u64 = 6;

/// Transactions that come at about one time of day.
pub struct Job {
    pub plan: String,
    /// A `#` stands for a thread's number.
    pub name: String,
    pub tables: Vec<u64>,
    rows: u64,
    second: u64,
    /// How long each transaction takes.
    seconds: u64,
    threads: u64,
    commits: u64,
    /// It runs on the days that this divides.
    every: u64,
}

/// One run of a job by one thread. Its transactions follow one another.
pub struct Thread {
    pub plan: String,
    pub job: String,
    pub tables: Vec<u64>,
    /// The rows of each table in each transaction.
    pub rows: u64,
    pub start: u64,
    pub seconds: u64,
    pub commits: u64,
}

impl Thread {
    pub fn start_of(&self, commit: u64) -> u64 {
        self.start + commit * (self.seconds + 1)
    }
}

/// A change to a table or, with no table, a commit.
struct Event<'a> {
    second: u64,
    transaction: usize,
    thread: &'a Thread,
    table: Option<u64>,
}

fn events(threads: &[Thread]) -> Vec<Event<'_>> {
    let mut events = Vec::new();
    for thread in threads {
        for start in (0..thread.commits).map(|commit| thread.start_of(commit)) {
            let transaction = events.len();
            let changes = thread.tables.iter().map(|&table| Some(table)).zip(0..);
            for (table, step) in changes.chain([(None, 3)]) {
                events.push(Event {
                    second: start + thread.seconds * step / 3,
                    transaction,
                    thread,
                    table,
                });
            }
        }
    }
    events.sort_by_key(|event| event.second);
    events
}

pub fn table_name(table: u64) -> String {
    format!("S{}.T{table}", table / TABLES_IN_A_SCHEMA)
}

/// A table is only ever inserted into, updated or deleted from: 0, 1 or 2.
pub fn operation(table: u64) -> usize {
    table as usize % 3
}

/// The first day is a Monday.
pub fn time(second: u64) -> DateTime {
    jiff::civil::date(2026, 9, 28).at(0, 0, 0, 0) + std::time::Duration::from_secs(second)
}

pub fn log(threads: &[Thread]) -> String {
    let mut log = String::from("time,ur,plan,job,op,table,rows\n");
    for Event {
        second,
        transaction,
        thread,
        table,
    } in events(threads)
    {
        let change = table.map_or("C,,".into(), |table| {
            format!(
                "{},{},{}",
                ["I", "U", "D"][operation(table)],
                table_name(table),
                thread.rows
            )
        });
        writeln!(
            log,
            "{},{transaction},{},{},{change}",
            time(second),
            thread.plan,
            thread.job
        )
        .unwrap();
    }
    log
}

/// One accounting record for each thread.
pub fn accounting(threads: &[Thread]) -> String {
    let mut sheet = String::from("plan,job,start,end,commits,inserts,updates,deletes\n");
    for thread in threads {
        let mut rows = [0; 3];
        for &table in &thread.tables {
            rows[operation(table)] += thread.rows * thread.commits;
        }
        let Thread {
            plan, job, commits, ..
        } = thread;
        let [start, end] = [thread.start, thread.start_of(*commits)].map(time);
        let [inserts, updates, deletes] = rows;
        writeln!(
            sheet,
            "{plan},{job},{start},{end},{commits},{inserts},{updates},{deletes}"
        )
        .unwrap();
    }
    sheet
}

/// Db2's job log for a week, with a message each time that a transaction has written `threshold`
/// more rows.
pub fn job_log(threads: &[Thread], threshold: u64) -> String {
    let day = |day| {
        (
            day * DAY,
            time(day * DAY)
                .strftime("---- %A, %d %b %Y ----")
                .to_string()
                .to_uppercase(),
        )
    };
    let mut lines = Vec::from_iter((0..=7).map(day));
    for (number, thread) in threads.iter().enumerate() {
        let rows = thread.rows * thread.tables.len() as u64;
        for commit in 0..thread.commits {
            for count in (1..=rows / threshold).map(|times| times * threshold) {
                let message = format!(
                    "DSNJ031I  -DB2P DSNJW001 WARNING - UNCOMMITTED UR\n   HAS WRITTEN {count} LOG RECORDS -\n   \
                     CORRELATION NAME = {}\n   LUWID = NET.LU.{number}\n   PLAN NAME = {}\n   AUTHID = X",
                    thread.job, thread.plan
                );
                lines.push((
                    thread.start_of(commit) + thread.seconds * count / rows,
                    message,
                ));
            }
        }
    }
    lines.sort_by_key(|&(second, _)| second);
    let line =
        |(second, text)| format!(" {} STC00001  {text}\n", time(second).strftime("%H.%M.%S"));
    lines.into_iter().map(line).collect()
}

pub struct Site {
    seed: u64,
    lengths: Vec<u64>,
    pub jobs: Vec<Job>,
    /// Small transactions on a weekday, and on a day of the weekend.
    online: [u64; 2],
}

impl Site {
    pub fn new(seed: u64) -> Self {
        let dice = &mut Dice(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let schemas = 1 + dice.below(6);
        let lengths = (0..schemas * TABLES_IN_A_SCHEMA)
            .map(|_| 20 + dice.below(1500))
            .collect();
        let scale = dice.pick(&[3000, 30_000, 100_000]);
        let count = dice.pick(&[1, 2, 5, 20, 45, 80]);
        let online = dice.pick(&[[2, 0], [5, 5], [100, 0], [100, 100], [300, 300]]);
        let job = |number: u64| {
            let schema = dice.below(schemas) * TABLES_IN_A_SCHEMA;
            let letters = [number / 26, number % 26].map(|letter| char::from(b'A' + letter as u8));
            let own = format!(
                "{}{}",
                dice.pick(&["PDAY", "LOAD", "PURGE"]),
                String::from_iter(letters)
            );
            let (plan, name) = match dice.below(8) {
                0 => ("WEB".into(), "jdbc".into()),
                1 => ("CICS".into(), "POOL#".into()),
                2 | 3 => (format!("P{own}"), own),
                _ => ("BATCH".into(), own),
            };
            Job {
                plan,
                name,
                tables: (0..=dice.below(3))
                    .map(|_| schema + dice.below(TABLES_IN_A_SCHEMA))
                    .collect(),
                rows: 1 + scale * (1 + dice.below(20)) / dice.pick(&[1, 3, 10, 100]),
                second: dice.below(8 * HOUR),
                seconds: dice.pick(&[120, 900, 3000]),
                threads: dice.pick(&[1, 1, 1, 4]),
                commits: dice.pick(&[1, 1, 1, 2, 15]),
                every: dice.pick(&[1, 1, 1, 2, 5]),
            }
        };
        Self {
            seed,
            lengths,
            jobs: (0..count).map(job).collect(),
            online,
        }
    }

    pub fn tables(&self) -> String {
        let rows = self.lengths.iter().zip(0..);
        let rows = rows.map(|(length, table)| format!("{},{length}\n", table_name(table)));
        format!("table,record length\n{}", String::from_iter(rows))
    }

    /// There is one for each schema, and then one with some tables of every schema.
    fn subscribed(&self) -> Vec<Vec<u64>> {
        let tables = Vec::from_iter(0..self.lengths.len() as u64);
        let schemas = tables.chunks(TABLES_IN_A_SCHEMA as usize).map(Vec::from);
        schemas
            .chain([tables.iter().copied().step_by(4).collect()])
            .collect()
    }

    pub fn subscriptions(&self) -> String {
        let mut sheet = String::from("subscription,table\n");
        for (number, tables) in self.subscribed().into_iter().enumerate() {
            sheet.extend(
                tables
                    .into_iter()
                    .map(|table| format!("SUB{number},{}\n", table_name(table))),
            );
        }
        sheet
    }

    fn row_bytes(&self, table: u64) -> u64 {
        (280 + self.lengths[table as usize]) * [1, 2, 1][operation(table)]
    }

    /// Each run has from 90% to 110% of the job's rows.
    fn run(job: &Job, start: u64, dice: &mut Dice) -> Vec<Thread> {
        let rows = job.rows * (90 + dice.below(21)) / 100;
        let thread = |number| Thread {
            plan: job.plan.clone(),
            job: job.name.replace('#', &format!("{:04}", dice.below(40))),
            tables: job.tables.clone(),
            rows: 1 + rows / job.commits,
            start: start + number,
            seconds: job.seconds / job.commits,
            commits: job.commits,
        };
        (0..job.threads).map(thread).collect()
    }

    fn days(&self, count: u64, latest: u64, dice: &mut Dice) -> Vec<Thread> {
        let mut threads = Vec::new();
        for day in 0..count {
            for job in self.jobs.iter().filter(|job| day.is_multiple_of(job.every)) {
                threads.extend(Self::run(
                    job,
                    day * DAY + job.second + dice.below(latest),
                    dice,
                ));
            }
            for _ in 0..self.online[usize::from(day % 7 >= 5)] {
                let (plan, job) = dice.pick(&[("WEB", "jdbc"), ("CICS", "POOL#")]);
                threads.push(Thread {
                    plan: plan.into(),
                    job: job.replace('#', &format!("{:04}", dice.below(40))),
                    tables: (0..=dice.below(2))
                        .map(|_| dice.below(self.lengths.len() as u64))
                        .collect(),
                    rows: 1 + dice.below(3),
                    start: day * DAY + 8 * HOUR + dice.below(12 * HOUR),
                    seconds: 2,
                    commits: 1,
                });
            }
        }
        threads
    }

    /// Jobs start within a quarter of an hour of their time.
    pub fn quiet_week(&self) -> Vec<Thread> {
        self.days(7, HOUR / 4, &mut Dice(self.seed))
    }

    /// Jobs start up to two hours late. Three are run again at any time, and the largest is run again
    /// as soon as it ends.
    pub fn rough_month(&self) -> Vec<Thread> {
        let dice = &mut Dice(!self.seed);
        let mut threads = self.days(30, 2 * HOUR, dice);
        let bytes = |job: &&Job| {
            job.threads
                * job.rows
                * job
                    .tables
                    .iter()
                    .map(|&table| self.row_bytes(table))
                    .sum::<u64>()
        };
        let largest = self.jobs.iter().max_by_key(bytes).unwrap();
        let runs = Vec::from_iter(threads.iter().filter(|run| {
            run.plan == largest.plan && run.tables == largest.tables && run.seconds > 2
        }));
        let run = dice.pick(&runs);
        threads.extend(Self::run(largest, run.start_of(run.commits), dice));
        for _ in 0..3 {
            let job = &self.jobs[dice.below(self.jobs.len() as u64) as usize];
            threads.extend(Self::run(job, dice.below(30 * DAY), dice));
        }
        threads
    }

    /// Each subscription's peak if the target stops for three days at the worst moment. This shares
    /// no code with the program.
    pub fn peaks(&self, threads: &[Thread]) -> Vec<u64> {
        let events = events(threads);
        let peak = |tables: Vec<u64>| {
            let mut open = vec![0; events.len()];
            let mut all_open = 0;
            let mut peak = 0;
            let mut held: VecDeque<(u64, u64)> = VecDeque::new();
            for event in &events {
                let own = &mut open[event.transaction];
                match event.table {
                    Some(table) if tables.contains(&table) => {
                        let bytes = event.thread.rows * self.row_bytes(table);
                        *own += bytes;
                        all_open += bytes;
                    }
                    None if *own > 0 => {
                        all_open -= *own;
                        held.push_front((event.second, *own));
                        held.truncate(10);
                    }
                    _ => continue,
                }
                held.retain(|&(committed, _)| committed + 3 * DAY >= event.second);
                peak = peak.max(all_open + held.iter().map(|(_, bytes)| bytes).sum::<u64>());
            }
            peak
        };
        self.subscribed().into_iter().map(peak).collect()
    }
}
