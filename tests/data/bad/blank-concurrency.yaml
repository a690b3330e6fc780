tables:
  - {name: T, record_length: 100}
units_of_recovery:
  - name: U
    concurrency:
    changes: [{table: T, inserts: 1}]
