tables:
  - {name: A, record_length: 100}
subscriptions:
  - {name: S, tables: [*]}
