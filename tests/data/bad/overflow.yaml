tables:
  - {name: A, record_length: 100}
units_of_recovery:
  - name: U
    concurrency: 2
    changes:
      - {table: A, inserts: 9_000_000_000_000_000_000}
