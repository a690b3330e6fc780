version: 1
name: Periods, peaks, what-ifs, CL names and layouts
tables:
  - {name: SALES.ORDERS, record_length: 1200, records: 4000000}
  - {name: SALES.LINES, record_length: 80}
units_of_recovery:
  - {name: CICS1, concurrency: 50, changes: [{table: SALES.ORDERS, inserts: 100}]}
  - {name: PURGE, concurrency: 1, changes: [{table: SALES.LINES, deletes: 90000}]}
periods:
  - {name: DAY, units: ["CICS*"]}
  - {name: NIGHT, units: [PURGE]}
subscriptions:
  - name: DWH
    tables: ["SALES.*"]
    peaks:
      - {date: 2026-09-30, bytes: 31M}
      - {date: 2026-10-31, bytes: 33000000, source: replay}
staging:
  basis: measured
  measured_margin_percent: 40
what_ifs:
  - name: Every step
    steps:
      - {units: ["CICS*"], rows_percent: 200, concurrency_percent: 150}
      - {units: [PURGE], commit_every: 10000}
      - {tables: ["SALES.*"], add_bytes: 200}
      - {tables: [SALES.LINES], from: DWH, to: LINES}
compare:
  subsets: 10
  library: MIMIX
  job_description: MIMIX/MXAUDIT
  runs:
    - {day: sat, first: 1, last: 10}
load:
  table: SALES.ORDERS
  input_record_length: 200
  sources:
    - {file: fixed, records: 1000, layout: fixed}
    - {file: lines, records: 2000, layout: text}
  partitions:
    - {first_key: ""}
