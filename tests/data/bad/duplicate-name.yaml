tables:
  - {name: A, record_length: 100}
  - {name: a, record_length: 200}
