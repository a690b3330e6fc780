version: 3
tables:
  - {name: APP0.T00, record_length: 1697}
  - {name: APP0.T03, record_length: 2169}
  - {name: APP1.T01, record_length: 107}
  - {name: APP1.T04, record_length: 1438}
  - {name: APP2.T02, record_length: 2653}
  - {name: APP2.T05, record_length: 2439}
units_of_recovery:
  - name: "CICSPLAN/POOLAB#"
    concurrency: 4
    in_log: {plan: CICSPLAN, job: "POOLAB#"}
    evidence: {from: accounting, jobs: ["POOLAB*"], average_rows: 18}
    changes:
      - {table: "*", inserts: 18, updates: 18, deletes: 17}
  - name: DISTSERV/DB2JCC_APPLI
    concurrency: 4
    in_log: {plan: DISTSERV, job: DB2JCC_APPLI}
    evidence: {from: accounting, jobs: [DB2JCC_APPLI], average_rows: 18}
    changes:
      - {table: "*", inserts: 18, updates: 18, deletes: 18}
  - name: DSNTEP2/JAARUN
    concurrency: 2
    in_log: {plan: DSNTEP2, job: JAARUN}
    evidence: {from: accounting, jobs: [JAARUN], average_rows: 47552, log_records: 100000}
    changes:
      - {table: "APP1.T04, APP2.T05", inserts: 45909, updates: 12621, deletes: 1823}
  - name: DSNTEP2/JABRUN
    concurrency: 1
    waiting: 2
    in_log: {plan: DSNTEP2, job: JABRUN}
    evidence: {from: accounting, jobs: [JABRUN], average_rows: 117092, log_records: 100000}
    changes:
      - {table: "APP0.T00, APP1.T01, APP1.T04", inserts: 0, updates: 912447, deletes: 24283}
  - name: DSNTEP2/JACRUN
    concurrency: 2
    in_log: {plan: DSNTEP2, job: JACRUN}
    evidence: {from: accounting, jobs: [JACRUN], average_rows: 17874}
    changes:
      - {table: APP2.T05, inserts: 0, updates: 53621, deletes: 0}
  - name: DSNTEP2/JAERUN
    concurrency: 1
    in_log: {plan: DSNTEP2, job: JAERUN}
    evidence: {from: accounting, jobs: [JAERUN], average_rows: 11688}
    changes:
      - {table: "APP0.T03, APP2.T02", inserts: 0, updates: 4616, deletes: 7574}
  - name: DSNTEP2/JAFRUN
    concurrency: 4
    in_log: {plan: DSNTEP2, job: JAFRUN}
    evidence: {from: accounting, jobs: [JAFRUN], average_rows: 161110, log_records: 100000}
    changes:
      - {table: "APP0.T00, APP2.T02", inserts: 97768, updates: 224451, deletes: 0}
  - name: PLAN03/JADRUN
    concurrency: 4
    in_log: {plan: PLAN03, job: JADRUN}
    evidence: {from: accounting, jobs: [JADRUN], average_rows: 1022485, log_records: 3400000}
    changes:
      - {table: "APP0.T00, APP1.T04", inserts: 1022485, updates: 344445, deletes: 0}
  - name: PLAN06/JAGRUN
    concurrency: 1
    waiting: 5
    in_log: {plan: PLAN06, job: JAGRUN}
    evidence: {from: accounting, jobs: [JAGRUN], average_rows: 73420, log_records: 200000}
    changes:
      - {table: APP2.T05, inserts: 146840, updates: 36712, deletes: 0}
  - name: PLAN07/JAHRUN
    concurrency: 4
    in_log: {plan: PLAN07, job: JAHRUN}
    evidence: {from: accounting, jobs: [JAHRUN], average_rows: 7998}
    changes:
      - {table: APP1.T04, inserts: 63984, updates: 47996, deletes: 0}
  - name: PLAN08/JAIRUN
    concurrency: 4
    in_log: {plan: PLAN08, job: JAIRUN}
    evidence: {from: accounting, jobs: [JAIRUN], average_rows: 28098}
    changes:
      - {table: "APP0.T03, APP1.T01, APP2.T02", inserts: 14766, updates: 4161, deletes: 9548}
  - name: PLAN09/JAJRUN
    concurrency: 4
    in_log: {plan: PLAN09, job: JAJRUN}
    evidence: {from: accounting, jobs: [JAJRUN], average_rows: 74115, log_records: 100000}
    changes:
      - {table: "APP1.T04, APP2.T02, APP2.T05", inserts: 0, updates: 46789, deletes: 28360}
  - name: PLAN10/JAKRUN
    concurrency: 2
    in_log: {plan: PLAN10, job: JAKRUN}
    evidence: {from: accounting, jobs: [JAKRUN], average_rows: 45729}
    changes:
      - {table: "APP1.T01, APP2.T05", inserts: 0, updates: 45729, deletes: 0}
  - name: PLAN11/JALRUN
    concurrency: 1
    waiting: 2
    in_log: {plan: PLAN11, job: JALRUN}
    evidence: {from: accounting, jobs: [JALRUN], average_rows: 128629, log_records: 100000}
    changes:
      - {table: "APP0.T03, APP1.T01, APP2.T05", inserts: 0, updates: 186224, deletes: 842803}
subscriptions:
  - name: SUB0
    tables: [APP1.T01, APP2.T02, APP2.T05]
  - name: SUB1
    tables: [APP0.T03, APP1.T01, APP1.T04, APP2.T02]
  - name: SUB2
    tables: [APP2.T05]
  - name: SUB3
    tables: [APP0.T00, APP0.T03, APP1.T01, APP1.T04, APP2.T05]
staging:
  headroom_percent: 25  # Logs are a sample, and the next month may be busier.
logs:
  accounted:
    - {from: 2026-09-27, to: 2026-10-04}
  accounting:
    - {from: "2026-09-27T01:21:53", to: "2026-10-04T01:07:40", checksums: "84d3692b", member: DB2P}
