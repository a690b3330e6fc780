# A made-up order system: many small online transactions, and a nightly batch that dwarfs them.
# Try `stageplan fit scenarios/order-system.yaml --budget 1G`.
version: 3
name: Order system

tables:
  - {name: SALES.ORDERS, record_length: 420, records: 48_000_000, growth_per_day: 60_000}
  - {name: SALES.ORDER_LINES, record_length: 180, records: 210_000_000, growth_per_day: 270_000}
  - {name: SALES.CUSTOMERS, record_length: 1150, records: 3_200_000, growth_per_day: 1500}
  - {name: STOCK.ITEMS, record_length: 640, records: 900_000, growth_per_day: 100}
  - {name: STOCK.LEVELS, record_length: 96, records: 14_000_000}
  # A row filter drops some payments. That lowers the practical estimate, and never the recommendation.
  - {name: FINANCE.PAYMENTS, record_length: 310, records: 52_000_000, growth_per_day: 65_000, filtered_percent: 20}

units_of_recovery:
  - name: NEW_ORDER
    concurrency: 200
    splittable: false         # an order commits whole, so fit never proposes commits for it
    average_percent: 25       # the usual order has a quarter of the lines of the largest
    changes:
      - {table: SALES.ORDERS, inserts: 1}
      - {table: SALES.ORDER_LINES, inserts: 40}
      - {table: STOCK.LEVELS, updates: 40}
  - name: PAYMENT
    concurrency: 120
    splittable: false
    changes:
      - {table: FINANCE.PAYMENTS, inserts: 1}
      - {table: SALES.ORDERS, updates: 1}
      - {table: SALES.CUSTOMERS, updates: 1}
  - name: REPRICE
    concurrency: 2
    waiting: 0                # it doesn't run again while the target is behind
    changes:
      - {table: STOCK.ITEMS, updates: 25_000}
  # The nightly batch deletes old orders in one transaction.
  # Add `commit_every: 1000` to see what a change to that program would save.
  - name: PURGE
    concurrency: 1
    waiting: 0
    changes:
      - {table: SALES.ORDERS, deletes: 1_000_000}
      - {table: SALES.ORDER_LINES, deletes: 4_500_000}

# Each subscription has a staging space of its own, and the largest sets the keyword.
subscriptions:
  - {name: WAREHOUSE, tables: ["SALES.*", "STOCK.*"]}
  - {name: LEDGER, tables: ["FINANCE.*", SALES.CUSTOMERS], observed_peak: 310K}   # from the STATUS command

staging:
  headroom_percent: 10
  clumping_percent: 50
  configured: 3.5G            # the size in force today
  growth_percent_per_year: 8

# Five 2-hour nights and two 8-hour days. `stageplan schedule` assigned the bins.
compare:
  data_group: ORDERS SYSA SYSB
  library: MIMIX
  job_description: MIMIX/MXAUDIT
  subsets: 100
  interleave: calc
  mb_per_second: 1.5
  reposition_ms: 8
  runs:
    - {day: mon, first: 1, last: 8, start: "22:00", window_minutes: 120}
    - {day: tue, first: 9, last: 15, start: "22:00", window_minutes: 120}
    - {day: wed, first: 16, last: 22, start: "22:00", window_minutes: 120}
    - {day: thu, first: 23, last: 29, start: "22:00", window_minutes: 120}
    - {day: fri, first: 30, last: 36, start: "22:00", window_minutes: 120}
    - {day: sat, first: 37, last: 68, start: "08:00", window_minutes: 480}
    - {day: sun, first: 69, last: 100, start: "08:00", window_minutes: 480}
