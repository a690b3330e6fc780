request: {instance: CDCP1, ticket: CHG0012345, requester: Replication team, approver: Change board, window: Sunday 02:00-04:00}
tables:
  - {name: CIF.NAMES, record_length: 525}
  - {name: CIF.NOTES, record_length: 90, records: 1000}
units_of_recovery:
  - name: Month end
    concurrency: 1
    repeats: false
    hours: 22:40-00:15
    in_log: {plan: DSNTEP2, job: MECIF20, tables: [CIF.NAMES], min_rows: 1000}
    changes:
      - {table: CIF.NAMES, inserts: 0, updates: 90000, deletes: 0}
  - name: DSNTEP2
    concurrency: 4
    in_log: {plan: DSNTEP2}
    changes:
      - {table: CIF.NOTES, inserts: 50000, updates: 0, deletes: 0}
periods:
  - {name: NIGHT, units: [Month end]}
  - {name: DAY, units: [DSNTEP2]}
staging:
  cover_backlog: true
  target_lag_minutes: 60
logs:
  columns: {ur: UOW_NO}
  ops: {UPD: update}
  skip_unsubscribed_tables: true
  covered:
    - {from: 2026-09-28, to: 2026-10-02}
what_ifs:
  - {name: Busier, steps: [{units: [DSNTEP2], concurrency: 6}]}
compare:
  data_group: CIF SYSA SYSB
  entry_prefix: CIF
  subsets: 1
  runs:
    - {day: mon, first: 1, last: 1, start: "22:00"}
