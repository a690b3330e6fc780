//! Made-up sites: their tables, their subscriptions, and a log for any day.

use std::fmt::Write;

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

/// Transactions that come at about one time of day.
struct Job {
    plan: String,
    /// A `#` stands for a thread's number.
    name: String,
    tables: Vec<u64>,
    rows: u64,
    second: u64,
    /// How long each transaction takes.
    seconds: u64,
    threads: u64,
    commits: u64,
    /// It runs on the days that this divides.
    every: u64,
}

pub struct Site {
    seed: u64,
    lengths: Vec<u64>,
    jobs: Vec<Job>,
    /// Small transactions in a day.
    online: u64,
}

const TABLES_IN_A_SCHEMA: u64 = 6;

fn table_name(table: u64) -> String {
    format!("S{}.T{table}", table / TABLES_IN_A_SCHEMA)
}

impl Site {
    pub fn new(seed: u64) -> Self {
        let dice = &mut Dice(seed);
        let schemas = 1 + dice.below(6);
        let lengths = (0..schemas * TABLES_IN_A_SCHEMA)
            .map(|_| 20 + dice.below(1500))
            .collect();
        let scale = dice.pick(&[30, 3000, 300_000]);
        let job = |number: u64| {
            let schema = dice.below(schemas) * TABLES_IN_A_SCHEMA;
            let own = format!(
                "{}{number:02}",
                dice.pick(&["PDAY", "MEND", "LOAD", "PURGE"])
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
                second: dice.below(86_400),
                seconds: dice.pick(&[5, 120, 900]),
                threads: dice.pick(&[1, 1, 1, 4]),
                commits: dice.pick(&[1, 1, 1, 2, 15]),
                every: dice.pick(&[1, 1, 1, 2, 5]),
            }
        };
        let count = Dice(seed ^ 1).pick(&[1, 5, 20, 45]);
        let jobs = (0..count).map(job).collect();
        Self {
            seed,
            lengths,
            jobs,
            online: dice.pick(&[5, 100, 400]),
        }
    }

    pub fn tables(&self) -> String {
        let rows = self.lengths.iter().zip(0..);
        let rows = rows.map(|(length, table)| format!("{},{length}\n", table_name(table)));
        format!("table,record length\n{}", String::from_iter(rows))
    }

    /// One for each schema but the sixth, and one with some tables of every schema.
    pub fn subscriptions(&self) -> String {
        let schemas = (self.lengths.len() as u64 / TABLES_IN_A_SCHEMA).min(5);
        let rows = (0..schemas).map(|schema| format!("ODS{schema},S{schema}.*\n"));
        format!(
            "subscription,table\nDWH,*0\nDWH,*3\n{}",
            String::from_iter(rows)
        )
    }

    /// A job that starts on this day may end on the next.
    pub fn log(&self, day: u64) -> String {
        let dice = &mut Dice(self.seed.wrapping_add(day * 7919));
        let mut lines: Vec<(u64, String)> = Vec::new();
        let mut run = |job: &Job, dice: &mut Dice| {
            let start = job.second + dice.below(1800);
            let rows = job.rows * (80 + dice.below(40)) / 100 + 1;
            for (thread, commit) in (0..job.threads)
                .flat_map(|thread| (0..job.commits).map(move |commit| (thread, commit)))
            {
                let name = job.name.replace('#', &format!("{:04}", dice.below(40)));
                let who = format!("{day}-{},{},{name}", lines.len(), job.plan);
                let start = start + thread + commit * (job.seconds + 1);
                for (step, &table) in (0..).zip(&job.tables) {
                    let op = ["I", "U", "D"][table as usize % 3];
                    let line = format!(
                        "{who},{op},{},{}",
                        table_name(table),
                        1 + rows / job.commits
                    );
                    lines.push((start + job.seconds * step / 3, line));
                }
                let end = if dice.below(30) == 0 { "R" } else { "C" };
                lines.push((start + job.seconds, format!("{who},{end},,")));
            }
        };
        for job in self.jobs.iter().filter(|job| day.is_multiple_of(job.every)) {
            run(job, dice);
        }
        for _ in 0..self.online {
            let (plan, name) = dice.pick(&[("WEB", "jdbc"), ("CICS", "POOL#")]);
            let job = Job {
                plan: plan.into(),
                name: name.into(),
                tables: (0..=dice.below(2))
                    .map(|_| dice.below(self.lengths.len() as u64))
                    .collect(),
                rows: dice.below(3),
                second: dice.below(86_400),
                seconds: 2,
                threads: dice.pick(&[1, 1, 1, 1, 1, 1, 1, 12]),
                commits: 1,
                every: 1,
            };
            run(&job, dice);
        }
        lines.sort_by_key(|&(second, _)| second);
        let midnight = jiff::civil::date(2026, 9, 25).at(0, 0, 0, 0);
        let mut log = String::from("time,ur,plan,job,op,table,rows\n");
        for (second, line) in lines {
            let time = midnight + std::time::Duration::from_secs(day * 86_400 + second);
            writeln!(log, "{time},{line}").unwrap();
        }
        log
    }
}
