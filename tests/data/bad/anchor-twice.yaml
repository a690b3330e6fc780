tables:
  - {name: A, record_length: &n 1}
  - {name: B, record_length: &n 2}
