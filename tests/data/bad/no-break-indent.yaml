tables:
  - {name: A, record_length: 100}
