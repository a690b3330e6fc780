version: 4
future_key: 1
tables:
  - {name: A, record_length: 100}
