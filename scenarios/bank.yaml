# A made-up bank. Its batch jobs don't run again while the target is behind, and `waiting: 0` says so.
# docs/request.md says how to write its change request.
version: 3
name: Core banking

tables:
  - {name: DEPOSIT.ACCOUNT, record_length: 620}
  - {name: DEPOSIT.TXN, record_length: 340}
  - {name: DEPOSIT.TXREF, record_length: 120}
  - {name: CIF.CUSTOMER, record_length: 1480}
  - {name: GL.POSTING, record_length: 260}
  - {name: GL.BALANCE, record_length: 180}
  - {name: LOANS.LOAN, record_length: 1400}
  - {name: LOANS.SCHEDULE, record_length: 150}
  - {name: CARD.AUTH, record_length: 410}

units_of_recovery:
  - name: CICSTELL
    concurrency: 400
    splittable: false
    changes:
      - {table: DEPOSIT.ACCOUNT, updates: 2}
      - {table: DEPOSIT.TXN, inserts: 4}
      - {table: GL.POSTING, inserts: 8}
  - name: CICSCARD
    concurrency: 900
    splittable: false
    changes:
      - {table: CARD.AUTH, inserts: 1}
      - {table: DEPOSIT.ACCOUNT, updates: 1}
  - name: DDF                 # bulk payments from corporate clients
    concurrency: 20
    changes:
      - {table: DEPOSIT.ACCOUNT, updates: 5000}
      - {table: DEPOSIT.TXN, inserts: 5000}
  - name: ACCRUE
    concurrency: 4
    waiting: 0
    changes:
      - {table: LOANS.LOAN, updates: 25_000}
      - {table: LOANS.SCHEDULE, updates: 25_000}
      - {table: GL.POSTING, inserts: 25_000}
  - name: PURGE
    concurrency: 1
    waiting: 0
    changes:
      - {table: DEPOSIT.TXN, deletes: 600_000}
      - {table: DEPOSIT.TXREF, deletes: 600_000}
      - {table: CARD.AUTH, deletes: 650_000}
  - name: MECIF03             # month-end statements
    concurrency: 2
    waiting: 0
    changes:
      - {table: CIF.CUSTOMER, updates: 50_000}
      - {table: DEPOSIT.TXREF, inserts: 800_000}
  - name: MEGL01              # the ledger's close
    concurrency: 1
    waiting: 0
    changes:
      - {table: GL.POSTING, inserts: 600_000}
      - {table: GL.BALANCE, updates: 100_000}

subscriptions:
  - {name: DWHCORE, tables: ["DEPOSIT.*", "CIF.*", "GL.*", "LOANS.*"]}
  - {name: FRAUD, tables: ["CARD.*", DEPOSIT.ACCOUNT]}

staging:
  headroom_percent: 15
  configured: 1500M           # the size in force today

# `stageplan what-if scenarios/bank.yaml` shows these beside the base.
what_ifs:
  - name: Month end doubles
    steps:
      - {units: ["ME*"], rows_percent: 200}
  - name: Statements commit
    steps:
      - {units: [MECIF03], commit_every: 10_000}
  - name: Wider customers
    steps:
      - {tables: [CIF.CUSTOMER], add_bytes: 800}
  - name: Ledger moves out
    steps:
      - {tables: ["GL.*"], from: DWHCORE, to: LEDGER}
  - name: Statements retire
    steps:
      - {units: [MECIF03], concurrency_percent: 0}
