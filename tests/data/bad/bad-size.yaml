tables:
  - {name: A, record_length: 100}
staging:
  configured: 2 gigs
