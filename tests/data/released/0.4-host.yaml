version: 2
tables:
  - {name: APP0.T00, record_length: 1697}
  - {name: APP0.T03, record_length: 2169}
  - {name: APP1.T01, record_length: 107}
  - {name: APP1.T04, record_length: 1438}
  - {name: APP2.T02, record_length: 2653}
  - {name: APP2.T05, record_length: 2439}
units_of_recovery:
  - name: DSNTEP2/JAFRUN
    concurrency: 4
    in_log: {plan: DSNTEP2, job: JAFRUN, min_rows: 30000}
    evidence: {from: accounting-and-job-log, jobs: [JAFRUN]}
    changes:
      - {table: "APP0.T00, APP2.T02", inserts: 8908, updates: 200000, deletes: 0}
  - name: DSNTEP2/JACRUN
    concurrency: 2
    in_log: {plan: DSNTEP2, job: JACRUN, min_rows: 30000}
    evidence: {from: accounting-and-job-log, jobs: [JACRUN]}
    changes:
      - {table: APP2.T05, inserts: 0, updates: 53621, deletes: 0}
  - name: DSNTEP2/JABRUN
    concurrency: 1
    in_log: {plan: DSNTEP2, job: JABRUN, min_rows: 30000}
    evidence: {from: accounting-and-job-log, jobs: [JABRUN]}
    changes:
      - {table: "APP0.T00, APP1.T01, APP1.T04", inserts: 0, updates: 200000, deletes: 0}
  - name: DSNTEP2/JAARUN
    concurrency: 2
    in_log: {plan: DSNTEP2, job: JAARUN, min_rows: 30000}
    evidence: {from: accounting-and-job-log, jobs: [JAARUN]}
    changes:
      - {table: "APP1.T04, APP2.T05", inserts: 45909, updates: 0, deletes: 1823}
  - name: PLAN09
    concurrency: 4
    in_log: {plan: PLAN09}
    evidence: {from: accounting-and-job-log, jobs: [JAJRUN]}
    changes:
      - {table: "APP1.T04, APP2.T02, APP2.T05", inserts: 0, updates: 46789, deletes: 28360}
  - name: PLAN10
    concurrency: 2
    in_log: {plan: PLAN10}
    evidence: {from: accounting-and-job-log, jobs: [JAKRUN]}
    changes:
      - {table: "APP1.T01, APP2.T05", inserts: 0, updates: 45729, deletes: 0}
  - name: PLAN06
    concurrency: 1
    in_log: {plan: PLAN06}
    evidence: {from: accounting-and-job-log, jobs: [JAGRUN]}
    changes:
      - {table: APP2.T05, inserts: 146840, updates: 0, deletes: 0}
  - name: DISTSERV
    concurrency: 4
    in_log: {plan: DISTSERV}
    evidence: {from: accounting-and-job-log, jobs: [db2jcc_appli]}
    changes:
      - {table: "*", inserts: 18, updates: 18, deletes: 18}
  - name: CICSPLAN
    concurrency: 4
    in_log: {plan: CICSPLAN}
    evidence: {from: accounting-and-job-log, jobs: ["POOLAB*"]}
    changes:
      - {table: "*", inserts: 18, updates: 18, deletes: 17}
  - name: DSNTEP2
    concurrency: 1
    in_log: {plan: DSNTEP2}
    evidence: {from: accounting-and-job-log, jobs: [JAERUN]}
    changes:
      - {table: "APP0.T03, APP2.T02", inserts: 0, updates: 4616, deletes: 7574}
  - name: PLAN11
    concurrency: 1
    in_log: {plan: PLAN11}
    evidence: {from: accounting-and-job-log, jobs: [JALRUN]}
    changes:
      - {table: "APP0.T03, APP1.T01, APP2.T05", inserts: 0, updates: 186224, deletes: 13776}
  - name: PLAN03
    concurrency: 4
    in_log: {plan: PLAN03}
    evidence: {from: accounting-and-job-log, jobs: [JADRUN]}
    changes:
      - {table: "APP0.T00, APP1.T04", inserts: 1022485, updates: 0, deletes: 0}
  - name: PLAN07
    concurrency: 4
    in_log: {plan: PLAN07}
    evidence: {from: accounting-and-job-log, jobs: [JAHRUN]}
    changes:
      - {table: APP1.T04, inserts: 63984, updates: 0, deletes: 0}
  - name: PLAN08
    concurrency: 4
    in_log: {plan: PLAN08}
    evidence: {from: accounting-and-job-log, jobs: [JAIRUN]}
    changes:
      - {table: "APP0.T03, APP1.T01, APP2.T02", inserts: 14766, updates: 4161, deletes: 9548}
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
  cover_backlog: true   # A stopped target keeps committed work in the space, so size for that too.
logs:
  accounted:
    - {from: 2026-09-27, to: 2026-10-04}
