tables:
  - {name: A, record_length: 100}
---
tables:
  - {name: A, record_length: 100}
