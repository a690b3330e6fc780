version: 2
tables:
  - {name: T, record_length: 720}
  - {name: Z, record_length: 1}
units_of_recovery:
  - name: JOB
    concurrency: 1
    waiting: 2
    repeats: true
    changes:
      - {table: T, inserts: 1000}
subscriptions:
  - name: DWH
    tables: [T]
    peaks:
      - {date: 2026-07-31, bytes: 2500000, source: replay}
      - {date: 2026-08-31, bytes: 9000000, source: replay, before_edit: true}
      - {date: 2026-09-30, bytes: 4000000, source: replay}
staging: {cover_backlog: true}
