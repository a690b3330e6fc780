tables:
  - {name: T, record_length: 100}
subscriptions:
  - name: S
    tables: T
