#!/usr/bin/env python3
"""Times stageplan beside Polars and DuckDB, on the same files, as whole processes and in turn.

It needs `cargo build --release`, and Python's polars and duckdb. The peers work out less than
stageplan does, and check nothing, so each is the least that a person could write instead.
"""

import datetime
import gzip
import itertools
import json
import os
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
PROGRAM = os.environ.get("STAGEPLAN", REPOSITORY / "target/release/stageplan")
WORK = REPOSITORY / "target/tmp/peers"
TABLES = REPOSITORY / "tests/data/traces/tables.csv"
ROUNDS = 7


def write_log(path, events):
    """Repeats a real log. Polars needs each transaction to have an id of its own."""
    with gzip.open(REPOSITORY / "tests/data/traces/tpcc.csv.gz", "rt") as source:
        header = source.readline()
        rows = [line.split(",", 1) for line in source]
    turns = ((turn, row) for turn in itertools.count() for row in rows)
    with open(path, "w") as log:
        log.write(header)
        for turn, (ur, rest) in itertools.islice(turns, events):
            log.write(f"{int(ur) + turn * 100_000},{rest}")


def write_accounting(path, records):
    """Writes a month of threads, from 200 jobs under 20 plans."""
    chance = random.Random(1)
    first = datetime.datetime(2026, 9, 1)
    with open(path, "w") as sheet:
        sheet.write("plan,job,start,end,commits,inserts,updates,deletes\n")
        for record in range(records):
            job = chance.randrange(200)
            end = first + datetime.timedelta(seconds=record * 30 * 86_400 // records)
            start = end - datetime.timedelta(seconds=chance.randrange(120))
            rows = ",".join(str(chance.randrange(most)) for most in (500, 200, 50))
            sheet.write(f"PLAN{job % 20},JOB{job},{start},{end},{chance.randint(1, 9)},{rows}\n")


def peak_by_polars(log):
    import polars as pl

    lengths = dict(pl.read_csv(TABLES).select("table", "record_length").iter_rows())
    image = pl.col("table").replace_strict(lengths, default=0, return_dtype=pl.Int64) + 280
    images = pl.when(pl.col("op") == "update").then(2).otherwise(1)
    is_end = pl.col("table").is_null()
    rows = pl.scan_csv(log).with_columns(held=pl.when(is_end).then(0).otherwise(image * images))
    freed = pl.col("held").sum().over("ur")
    level = pl.when(is_end).then(-freed).otherwise(pl.col("held")).cum_sum()
    print(rows.select(level.max()).collect().item())


def maxima_by_duckdb(accounting):
    import duckdb

    query = """
        with records as materialized (from read_csv($path)),
        edges as (
            select plan, "start" as instant, 1 as change from records
            union all select plan, "end", -1 from records),
        running as (
            select plan, sum(change) over (
                partition by plan order by instant, change desc rows unbounded preceding) as threads
            from edges),
        crowds as (select plan, max(threads) from running group by all),
        counts as (select plan, max(inserts), max(updates), max(deletes) from records group by all)
        from crowds natural join counts"""
    print(duckdb.execute(query, {"path": accounting}).fetchall())


def run(command):
    """Gives the seconds, the peak memory in MB, and the output."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"this failed: {command}")
    return time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6, output


def race(title, ours, peer, file):
    theirs = [sys.executable, __file__, peer.__name__, file]
    rounds = [(run([PROGRAM, *ours]), run(theirs)) for _ in range(ROUNDS)]
    sides = list(zip(*rounds))
    seconds = [statistics.median(each[0] for each in side) for side in sides]
    memory = [max(each[1] for each in side) for side in sides]
    print(
        f"{title}: stageplan {seconds[0]:.2f} s in {memory[0]:.0f} MB, the peer {seconds[1]:.2f} s "
        f"in {memory[1]:.0f} MB, so {seconds[1] / seconds[0]:.2f} times its speed"
    )
    return [side[0][2] for side in sides]


def main():
    WORK.mkdir(parents=True, exist_ok=True)
    os.chdir(WORK)
    run([PROGRAM, "import", "tables", TABLES, "--into", "site.yaml"])
    for events in (5_000_000, 500_000):
        log = Path(f"log-{events}.csv")
        if not log.exists():
            write_log(log, events)
        replay = ["replay", "site.yaml", log, "--format", "json"]
        ours, theirs = race(f"{events:,} events, against Polars", replay, peak_by_polars, log)
        if json.loads(ours)["peak_bytes"] != int(theirs):
            sys.exit("the two peaks differ")
    for records in (2_000_000, 200_000):
        sheet = Path(f"accounting-{records}.csv")
        if not sheet.exists():
            write_accounting(sheet, records)
        import_all = ["import", "all", sheet, "--into", "site.yaml", "--dry-run"]
        race(f"{records:,} records, against DuckDB", import_all, maxima_by_duckdb, sheet)


if __name__ == "__main__":
    PEERS = {peer.__name__: peer for peer in (peak_by_polars, maxima_by_duckdb)}
    if len(sys.argv) == 3:
        PEERS[sys.argv[1]](sys.argv[2])
    else:
        main()
