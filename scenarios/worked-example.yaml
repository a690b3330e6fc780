# IBM's worked example, from "Calculating staging resources", with a week of compares beside it.
# TotalChangeVolume is 575,400,000, for which IBM calls 600 MB sufficient.
version: 3
name: IBM's worked example

tables:
  - name: table_1
    record_length: 1200       # the longest record, in bytes: Db2's RECLENGTH
    records: 4000000          # only compares use records and growth; these figures are ours
    growth_per_day: 20000
  - name: table_2
    record_length: 2100
    records: 1500000
    growth_per_day: 5000

# A unit of recovery is a kind of transaction. Give each count at its largest.
units_of_recovery:
  - name: UR_1
    concurrency: 50           # the most that are open at once
    changes:
      - {table: table_1, inserts: 100, updates: 100}    # a missing count is 0
  - name: UR_2
    concurrency: 100
    changes:
      - {table: table_2, updates: 1000}                 # an update has two images, so it counts twice
  - name: UR_3
    concurrency: 25
    changes:
      - {table: table_1, inserts: 200, updates: 200, deletes: 200}
      - {table: table_2, inserts: 200, updates: 200, deletes: 200}

staging:
  cover_backlog: false        # IBM's formula alone; without this line, the size also covers a stopped target

# MIMIX divides each table's records into bins, and each run compares a range of them.
compare:
  data_group: APP SYSA SYSB
  subsets: 100
  interleave: calc            # try none: the bins then move as the tables grow
  mb_per_second: 1
  runs:
    - {day: mon, first: 1, last: 10, start: "22:00", window_minutes: 20}
    - {day: tue, first: 11, last: 20, start: "22:00", window_minutes: 20}
    - {day: wed, first: 21, last: 30, start: "22:00", window_minutes: 20}
    - {day: thu, first: 31, last: 40, start: "22:00", window_minutes: 20}
    - {day: fri, first: 41, last: 50, start: "22:00", window_minutes: 20}
    - {day: sat, first: 51, last: 65, start: "08:00", window_minutes: 60}
    - {day: sun, first: 66, last: 100, start: "08:00", window_minutes: 60}
