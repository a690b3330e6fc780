version: 1
name: Every key
tables:
  - {name: SALES.ORDERS, record_length: 1200, records: 4000000, growth_per_day: 20000, filtered_percent: 12.5}
  - {name: LIB/FILE(MEMBER), record_length: 80}
units_of_recovery:
  - name: UR_1
    concurrency: 50
    commit_every: 150
    splittable: false
    repeats: false
    average_percent: 40
    changes:
      - {table: SALES.ORDERS, inserts: 100, updates: 100, deletes: 7}
      - {table: LIB/FILE(MEMBER), inserts: 0, updates: 3, deletes: 0}
subscriptions:
  - {name: DWH, tables: ["SALES.*", LIB/FILE(MEMBER)], observed_peak: 3M}
staging:
  headroom_percent: 7.5
  completed_groups: 12
  cover_backlog: true
  clumping_percent: 60
  configured: 2G
  growth_percent_per_year: 15
compare:
  data_group: APP SYSA SYSB
  subsets: 50
  interleave: 32768
  calc_bytes: 4096
  mb_per_second: 40.5
  reposition_ms: 0.25
  extra_parameters: ""
  runs:
    - {day: mon, first: "*FIRST", last: 10, start: "22:00", window_minutes: 120}
    - {day: sat, first: 11, last: "*LAST", start: "08:30:15", window_minutes: 480}
load:
  table: SALES.ORDERS
  mode: maintenance
  input_record_length: 200
  sources:
    - {file: infile, records: 40000000}
  partitions:
    - {first_key: "", cpu: 0, share_percent: 60}
    - {first_key: M, cpu: 15, share_percent: 40}
  workers: 4
  transaction_rows: 250
  format_file: mytab.fmt
  rates:
    read: 200000
    convert: 30000
    write: 20000
  window_minutes: 240
