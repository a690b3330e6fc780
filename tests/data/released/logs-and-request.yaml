tables:
  - {name: CIF.NAMES, record_length: 525}
  - {name: CIF.NOTES, record_length: 90}
units_of_recovery:
  - name: Month end
    concurrency: 1
    repeats: false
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
