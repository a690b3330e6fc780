tables:
  - {name: A, record_length: 100}
compare:
  subsets: 10
  interleave: *CALC
