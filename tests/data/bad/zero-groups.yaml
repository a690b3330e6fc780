tables:
  - {name: A, record_length: 100}
staging:
  completed_groups: 0
