tables:
  - {name: T, record_length: [100, 200]}
