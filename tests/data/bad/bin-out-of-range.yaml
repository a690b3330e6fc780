tables:
  - {name: A, record_length: 100}
compare:
  subsets: 10
  runs:
    - {day: mon, first: 1, last: 11}
