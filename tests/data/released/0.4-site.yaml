version: 2
tables:
  - {name: CARDS.TCAR00, record_length: 204}
  - {name: CARDS.TCAR01, record_length: 175}
  - {name: CARDS.TCAR02, record_length: 83}
  - {name: CARDS.TCAR03, record_length: 565}
  - {name: CARDS.TCAR04, record_length: 385}
  - {name: CARDS.TCAR05, record_length: 563}
  - {name: CARDS.TCAR06, record_length: 283}
  - {name: CARDS.TCAR07, record_length: 131}
  - {name: CARDS.TCAR08, record_length: 318}
  - {name: CARDS.TCAR09, record_length: 99}
  - {name: CARDS.TCAR10, record_length: 222}
  - {name: CARDS.TCAR11, record_length: 84}
  - {name: CARDS.TCAR12, record_length: 213}
  - {name: CARDS.TCAR13, record_length: 278}
  - {name: CARDS.TCAR14, record_length: 1220}
  - {name: CARDS.TCAR15, record_length: 748}
  - {name: CARDS.TCAR16, record_length: 1453}
  - {name: CARDS.TCAR17, record_length: 111}
  - {name: CARDS.TCAR18, record_length: 123}
  - {name: CARDS.TCAR19, record_length: 201}
  - {name: CIF.TCIF00, record_length: 525}
  - {name: CIF.TCIF01, record_length: 347}
  - {name: CIF.TCIF02, record_length: 801}
  - {name: CIF.TCIF03, record_length: 692}
  - {name: CIF.TCIF04, record_length: 280}
  - {name: CIF.TCIF05, record_length: 794}
  - {name: CIF.TCIF06, record_length: 203}
  - {name: CIF.TCIF07, record_length: 304}
  - {name: CIF.TCIF08, record_length: 237}
  - {name: CIF.TCIF09, record_length: 196}
  - {name: CIF.TCIF10, record_length: 843}
  - {name: CIF.TCIF11, record_length: 427}
  - {name: CIF.TCIF12, record_length: 186}
  - {name: CIF.TCIF13, record_length: 849}
  - {name: CIF.TCIF14, record_length: 838}
  - {name: CIF.TCIF15, record_length: 1118}
  - {name: CIF.TCIF16, record_length: 206}
  - {name: CIF.TCIF17, record_length: 355}
  - {name: CIF.TCIF18, record_length: 177}
  - {name: CIF.TCIF19, record_length: 627}
  - {name: DEPOSIT.TDEP00, record_length: 158}
  - {name: DEPOSIT.TDEP01, record_length: 718}
  - {name: DEPOSIT.TDEP02, record_length: 272}
  - {name: DEPOSIT.TDEP03, record_length: 365}
  - {name: DEPOSIT.TDEP04, record_length: 364}
  - {name: DEPOSIT.TDEP05, record_length: 346}
  - {name: DEPOSIT.TDEP06, record_length: 303}
  - {name: DEPOSIT.TDEP07, record_length: 403}
  - {name: DEPOSIT.TDEP08, record_length: 688}
  - {name: DEPOSIT.TDEP09, record_length: 600}
  - {name: DEPOSIT.TDEP10, record_length: 487}
  - {name: DEPOSIT.TDEP11, record_length: 412}
  - {name: DEPOSIT.TDEP12, record_length: 198}
  - {name: DEPOSIT.TDEP13, record_length: 734}
  - {name: DEPOSIT.TDEP14, record_length: 395}
  - {name: DEPOSIT.TDEP15, record_length: 386}
  - {name: DEPOSIT.TDEP16, record_length: 353}
  - {name: DEPOSIT.TDEP17, record_length: 273}
  - {name: DEPOSIT.TDEP18, record_length: 393}
  - {name: DEPOSIT.TDEP19, record_length: 443}
  - {name: GL.TGL00, record_length: 638}
  - {name: GL.TGL01, record_length: 739}
  - {name: GL.TGL02, record_length: 651}
  - {name: GL.TGL03, record_length: 271}
  - {name: GL.TGL04, record_length: 1026}
  - {name: GL.TGL05, record_length: 144}
  - {name: GL.TGL06, record_length: 221}
  - {name: GL.TGL07, record_length: 589}
  - {name: GL.TGL08, record_length: 388}
  - {name: GL.TGL09, record_length: 186}
  - {name: GL.TGL10, record_length: 990}
  - {name: GL.TGL11, record_length: 866}
  - {name: GL.TGL12, record_length: 114}
  - {name: GL.TGL13, record_length: 433}
  - {name: GL.TGL14, record_length: 179}
  - {name: GL.TGL15, record_length: 929}
  - {name: GL.TGL16, record_length: 209}
  - {name: GL.TGL17, record_length: 118}
  - {name: GL.TGL18, record_length: 682}
  - {name: GL.TGL19, record_length: 207}
  - {name: LOANS.TLOA00, record_length: 149}
  - {name: LOANS.TLOA01, record_length: 71}
  - {name: LOANS.TLOA02, record_length: 434}
  - {name: LOANS.TLOA03, record_length: 517}
  - {name: LOANS.TLOA04, record_length: 114}
  - {name: LOANS.TLOA05, record_length: 290}
  - {name: LOANS.TLOA06, record_length: 159}
  - {name: LOANS.TLOA07, record_length: 210}
  - {name: LOANS.TLOA08, record_length: 546}
  - {name: LOANS.TLOA09, record_length: 240}
  - {name: LOANS.TLOA10, record_length: 149}
  - {name: LOANS.TLOA11, record_length: 313}
  - {name: LOANS.TLOA12, record_length: 355}
  - {name: LOANS.TLOA13, record_length: 680}
  - {name: LOANS.TLOA14, record_length: 92}
  - {name: LOANS.TLOA15, record_length: 102}
  - {name: LOANS.TLOA16, record_length: 548}
  - {name: LOANS.TLOA17, record_length: 712}
  - {name: LOANS.TLOA18, record_length: 148}
  - {name: LOANS.TLOA19, record_length: 265}
  - {name: PAYMENTS.TPAY00, record_length: 103}
  - {name: PAYMENTS.TPAY01, record_length: 771}
  - {name: PAYMENTS.TPAY02, record_length: 427}
  - {name: PAYMENTS.TPAY03, record_length: 280}
  - {name: PAYMENTS.TPAY04, record_length: 154}
  - {name: PAYMENTS.TPAY05, record_length: 664}
  - {name: PAYMENTS.TPAY06, record_length: 195}
  - {name: PAYMENTS.TPAY07, record_length: 262}
  - {name: PAYMENTS.TPAY08, record_length: 184}
  - {name: PAYMENTS.TPAY09, record_length: 965}
  - {name: PAYMENTS.TPAY10, record_length: 571}
  - {name: PAYMENTS.TPAY11, record_length: 807}
  - {name: PAYMENTS.TPAY12, record_length: 253}
  - {name: PAYMENTS.TPAY13, record_length: 98}
  - {name: PAYMENTS.TPAY14, record_length: 670}
  - {name: PAYMENTS.TPAY15, record_length: 233}
  - {name: PAYMENTS.TPAY16, record_length: 437}
  - {name: PAYMENTS.TPAY17, record_length: 257}
  - {name: PAYMENTS.TPAY18, record_length: 372}
  - {name: PAYMENTS.TPAY19, record_length: 101}
units_of_recovery:
  - name: "DISTSERV/db2jcc_appli/GL.TGL03+2"
    concurrency: 1
    waiting: 2
    in_log: {plan: DISTSERV, job: db2jcc_appli, tables: [GL.TGL03, GL.TGL04, GL.TGL05], min_rows: 100000}
    evidence: {from: log, jobs: [db2jcc_appli]}
    changes:
      - {table: GL.TGL03, inserts: 0, updates: 0, deletes: 310970}
      - {table: GL.TGL04, inserts: 0, updates: 621942, deletes: 0}
      - {table: GL.TGL05, inserts: 0, updates: 0, deletes: 155484}
  - name: "DISTSERV/db2jcc_appli/CIF.TCIF03+2"
    concurrency: 1
    waiting: 22
    in_log: {plan: DISTSERV, job: db2jcc_appli, tables: [CIF.TCIF03, CIF.TCIF10, CIF.TCIF11], min_rows: 10000}
    evidence: {from: log, jobs: [db2jcc_appli]}
    changes:
      - {table: CIF.TCIF03, inserts: 44163, updates: 0, deletes: 0}
      - {table: CIF.TCIF10, inserts: 0, updates: 0, deletes: 22081}
      - {table: CIF.TCIF11, inserts: 88327, updates: 0, deletes: 0}
  - name: "DISTSERV/db2jcc_appli/CIF.TCIF00+2"
    concurrency: 1
    waiting: 2
    in_log: {plan: DISTSERV, job: db2jcc_appli, tables: [CIF.TCIF00, CIF.TCIF02, CIF.TCIF18], min_rows: 10000}
    evidence: {from: log, jobs: [db2jcc_appli]}
    changes:
      - {table: CIF.TCIF00, inserts: 131756, updates: 0, deletes: 0}
      - {table: CIF.TCIF02, inserts: 0, updates: 65878, deletes: 0}
      - {table: CIF.TCIF18, inserts: 0, updates: 32939, deletes: 0}
  - name: DSNTEP2/PDLOA18
    concurrency: 1
    waiting: 2
    in_log: {plan: DSNTEP2, job: PDLOA18, min_rows: 100000}
    evidence: {from: log, jobs: [PDLOA18]}
    changes:
      - {table: LOANS.TLOA13, inserts: 1343815, updates: 0, deletes: 0}
  - name: DSNTEP2/PDGL12
    concurrency: 1
    waiting: 22
    in_log: {plan: DSNTEP2, job: PDGL12, min_rows: 10000}
    evidence: {from: log, jobs: [PDGL12]}
    changes:
      - {table: GL.TGL06, inserts: 0, updates: 59290, deletes: 0}
      - {table: GL.TGL07, inserts: 0, updates: 0, deletes: 118580}
  - name: DSNTEP2/PDDEP11
    concurrency: 1
    waiting: 22
    in_log: {plan: DSNTEP2, job: PDDEP11, min_rows: 3000}
    evidence: {from: log, jobs: [PDDEP11]}
    changes:
      - {table: DEPOSIT.TDEP02, inserts: 48686, updates: 0, deletes: 0}
  - name: DSNTEP2/PDCIF08
    concurrency: 1
    waiting: 22
    in_log: {plan: DSNTEP2, job: PDCIF08, min_rows: 3000}
    evidence: {from: log, jobs: [PDCIF08]}
    changes:
      - {table: CIF.TCIF02, inserts: 0, updates: 32987, deletes: 0}
      - {table: CIF.TCIF18, inserts: 0, updates: 65975, deletes: 0}
  - name: DSNTEP2/PDCAR14
    concurrency: 4
    waiting: 8
    in_log: {plan: DSNTEP2, job: PDCAR14, min_rows: 30000}
    evidence: {from: log, jobs: [PDCAR14]}
    changes:
      - {table: CARDS.TCAR01, inserts: 58841, updates: 0, deletes: 0}
      - {table: CARDS.TCAR13, inserts: 0, updates: 117683, deletes: 0}
      - {table: CARDS.TCAR18, inserts: 0, updates: 235367, deletes: 0}
  - name: DSNTEP2/PDCAR07
    concurrency: 4
    waiting: 8
    in_log: {plan: DSNTEP2, job: PDCAR07, min_rows: 30000}
    evidence: {from: log, jobs: [PDCAR07]}
    changes:
      - {table: CARDS.TCAR10, inserts: 0, updates: 99908, deletes: 0}
      - {table: CARDS.TCAR13, inserts: 0, updates: 49954, deletes: 0}
      - {table: CARDS.TCAR17, inserts: 0, updates: 199817, deletes: 0}
  - name: DSNTEP2/PDCAR06
    concurrency: 1
    waiting: 2
    in_log: {plan: DSNTEP2, job: PDCAR06, min_rows: 100000}
    evidence: {from: log, jobs: [PDCAR06]}
    changes:
      - {table: CARDS.TCAR16, inserts: 0, updates: 465062, deletes: 0}
      - {table: CARDS.TCAR17, inserts: 0, updates: 0, deletes: 232530}
      - {table: CARDS.TCAR18, inserts: 930126, updates: 0, deletes: 0}
  - name: DSNTEP2/MECIF20
    concurrency: 1
    waiting: 2
    in_log: {plan: DSNTEP2, job: MECIF20, min_rows: 100000}
    evidence: {from: log, jobs: [MECIF20]}
    changes:
      - {table: CIF.TCIF00, inserts: 1382288, updates: 0, deletes: 0}
      - {table: CIF.TCIF03, inserts: 0, updates: 691143, deletes: 0}
      - {table: CIF.TCIF08, inserts: 345571, updates: 0, deletes: 0}
  - name: CICSLOAN
    concurrency: 26
    waiting: 70
    in_log: {plan: CICSLOAN}
    evidence: {from: log, jobs: ["POOLLO*"]}
    changes:
      - {table: LOANS.TLOA01, inserts: 0, updates: 5, deletes: 0}
      - {table: LOANS.TLOA02, inserts: 0, updates: 4, deletes: 0}
      - {table: LOANS.TLOA05, inserts: 0, updates: 5, deletes: 0}
      - {table: LOANS.TLOA06, inserts: 0, updates: 0, deletes: 4}
      - {table: LOANS.TLOA07, inserts: 0, updates: 0, deletes: 3}
      - {table: LOANS.TLOA08, inserts: 0, updates: 0, deletes: 1}
  - name: CICSPAYM
    concurrency: 35
    waiting: 80
    in_log: {plan: CICSPAYM}
    evidence: {from: log, jobs: ["POOLPA*"]}
    changes:
      - {table: PAYMENTS.TPAY00, inserts: 0, updates: 4, deletes: 0}
      - {table: PAYMENTS.TPAY01, inserts: 0, updates: 0, deletes: 1}
      - {table: PAYMENTS.TPAY03, inserts: 1, updates: 0, deletes: 0}
      - {table: PAYMENTS.TPAY04, inserts: 0, updates: 3, deletes: 0}
      - {table: PAYMENTS.TPAY05, inserts: 0, updates: 5, deletes: 0}
      - {table: PAYMENTS.TPAY07, inserts: 0, updates: 3, deletes: 0}
      - {table: PAYMENTS.TPAY08, inserts: 4, updates: 3, deletes: 0}
      - {table: PAYMENTS.TPAY09, inserts: 0, updates: 6, deletes: 0}
  - name: DISTSERV
    concurrency: 87
    waiting: 144
    in_log: {plan: DISTSERV}
    evidence: {from: log, jobs: [db2jcc_appli]}
    changes:
      - {table: CARDS.TCAR01, inserts: 4, updates: 0, deletes: 0}
      - {table: CARDS.TCAR02, inserts: 4, updates: 0, deletes: 0}
      - {table: CARDS.TCAR03, inserts: 0, updates: 5, deletes: 0}
      - {table: CARDS.TCAR04, inserts: 0, updates: 0, deletes: 5}
      - {table: CARDS.TCAR05, inserts: 0, updates: 1, deletes: 0}
      - {table: CARDS.TCAR06, inserts: 0, updates: 1, deletes: 0}
      - {table: CARDS.TCAR07, inserts: 1, updates: 0, deletes: 0}
      - {table: CIF.TCIF08, inserts: 0, updates: 1, deletes: 0}
      - {table: DEPOSIT.TDEP01, inserts: 2, updates: 0, deletes: 0}
      - {table: DEPOSIT.TDEP03, inserts: 0, updates: 0, deletes: 5}
      - {table: DEPOSIT.TDEP04, inserts: 0, updates: 6, deletes: 2}
      - {table: DEPOSIT.TDEP05, inserts: 6, updates: 0, deletes: 0}
      - {table: DEPOSIT.TDEP06, inserts: 0, updates: 1, deletes: 0}
      - {table: DEPOSIT.TDEP07, inserts: 0, updates: 1, deletes: 0}
      - {table: GL.TGL02, inserts: 0, updates: 6, deletes: 0}
      - {table: GL.TGL04, inserts: 0, updates: 6, deletes: 0}
      - {table: GL.TGL06, inserts: 5, updates: 0, deletes: 0}
      - {table: GL.TGL07, inserts: 0, updates: 3, deletes: 0}
      - {table: GL.TGL09, inserts: 0, updates: 0, deletes: 3}
      - {table: LOANS.TLOA03, inserts: 4, updates: 0, deletes: 0}
      - {table: LOANS.TLOA04, inserts: 0, updates: 1, deletes: 0}
      - {table: LOANS.TLOA07, inserts: 0, updates: 6, deletes: 0}
      - {table: LOANS.TLOA09, inserts: 0, updates: 6, deletes: 0}
      - {table: PAYMENTS.TPAY01, inserts: 0, updates: 4, deletes: 0}
      - {table: PAYMENTS.TPAY04, inserts: 0, updates: 4, deletes: 0}
      - {table: PAYMENTS.TPAY05, inserts: 0, updates: 1, deletes: 0}
      - {table: PAYMENTS.TPAY08, inserts: 0, updates: 0, deletes: 4}
      - {table: PAYMENTS.TPAY09, inserts: 0, updates: 0, deletes: 5}
  - name: CICSGL
    concurrency: 28
    waiting: 68
    in_log: {plan: CICSGL}
    evidence: {from: log, jobs: ["POOLGL*"]}
    changes:
      - {table: GL.TGL04, inserts: 6, updates: 4, deletes: 0}
      - {table: GL.TGL06, inserts: 0, updates: 4, deletes: 0}
      - {table: GL.TGL08, inserts: 0, updates: 4, deletes: 0}
  - name: CICSDEPO
    concurrency: 27
    waiting: 68
    in_log: {plan: CICSDEPO}
    evidence: {from: log, jobs: ["POOLDE*"]}
    changes:
      - {table: DEPOSIT.TDEP01, inserts: 5, updates: 1, deletes: 0}
      - {table: DEPOSIT.TDEP04, inserts: 0, updates: 6, deletes: 0}
      - {table: DEPOSIT.TDEP06, inserts: 0, updates: 0, deletes: 2}
      - {table: DEPOSIT.TDEP07, inserts: 0, updates: 5, deletes: 0}
      - {table: DEPOSIT.TDEP09, inserts: 0, updates: 0, deletes: 2}
  - name: CICSCARD
    concurrency: 29
    waiting: 64
    in_log: {plan: CICSCARD}
    evidence: {from: log, jobs: ["POOLCA*"]}
    changes:
      - {table: CARDS.TCAR01, inserts: 0, updates: 6, deletes: 0}
      - {table: CARDS.TCAR02, inserts: 6, updates: 0, deletes: 0}
      - {table: CARDS.TCAR04, inserts: 0, updates: 4, deletes: 0}
      - {table: CARDS.TCAR07, inserts: 4, updates: 0, deletes: 5}
      - {table: CARDS.TCAR09, inserts: 0, updates: 6, deletes: 4}
  - name: CICSCIF
    concurrency: 31
    waiting: 74
    in_log: {plan: CICSCIF}
    evidence: {from: log, jobs: ["POOLCI*"]}
    changes:
      - {table: CIF.TCIF02, inserts: 4, updates: 0, deletes: 0}
      - {table: CIF.TCIF03, inserts: 0, updates: 5, deletes: 5}
      - {table: CIF.TCIF04, inserts: 2, updates: 3, deletes: 0}
      - {table: CIF.TCIF06, inserts: 1, updates: 0, deletes: 2}
      - {table: CIF.TCIF07, inserts: 0, updates: 0, deletes: 1}
      - {table: CIF.TCIF09, inserts: 0, updates: 0, deletes: 2}
  - name: DSNTEP2
    concurrency: 4
    waiting: 28
    in_log: {plan: DSNTEP2}
    evidence: {from: log, jobs: [PDPAY13]}
    changes:
      - {table: PAYMENTS.TPAY02, inserts: 0, updates: 14644, deletes: 0}
      - {table: PAYMENTS.TPAY08, inserts: 7322, updates: 0, deletes: 0}
  - name: PPDCIF04
    concurrency: 1
    waiting: 2
    in_log: {plan: PPDCIF04}
    evidence: {from: log, jobs: [PDCIF04]}
    changes:
      - {table: CIF.TCIF02, inserts: 452362, updates: 0, deletes: 0}
      - {table: CIF.TCIF09, inserts: 0, updates: 226180, deletes: 0}
  - name: PPDCAR02
    concurrency: 1
    waiting: 22
    in_log: {plan: PPDCAR02}
    evidence: {from: log, jobs: [PDCAR02]}
    changes:
      - {table: CARDS.TCAR02, inserts: 0, updates: 57743, deletes: 0}
      - {table: CARDS.TCAR08, inserts: 28871, updates: 0, deletes: 0}
      - {table: CARDS.TCAR19, inserts: 14435, updates: 0, deletes: 0}
  - name: PPDPAY16
    concurrency: 4
    waiting: 28
    in_log: {plan: PPDPAY16}
    evidence: {from: log, jobs: [PDPAY16]}
    changes:
      - {table: PAYMENTS.TPAY04, inserts: 4140, updates: 0, deletes: 0}
      - {table: PAYMENTS.TPAY18, inserts: 0, updates: 0, deletes: 8280}
  - name: PPDGL09
    concurrency: 4
    waiting: 8
    in_log: {plan: PPDGL09}
    evidence: {from: log, jobs: [PDGL09]}
    changes:
      - {table: GL.TGL07, inserts: 0, updates: 0, deletes: 41620}
      - {table: GL.TGL08, inserts: 0, updates: 83241, deletes: 0}
      - {table: GL.TGL10, inserts: 0, updates: 20810, deletes: 0}
  - name: PPDPAY01
    concurrency: 4
    waiting: 8
    in_log: {plan: PPDPAY01}
    evidence: {from: log, jobs: [PDPAY01]}
    changes:
      - {table: PAYMENTS.TPAY05, inserts: 0, updates: 0, deletes: 94693}
      - {table: PAYMENTS.TPAY11, inserts: 0, updates: 0, deletes: 47346}
      - {table: PAYMENTS.TPAY13, inserts: 0, updates: 0, deletes: 23673}
  - name: PPDDEP19
    concurrency: 1
    waiting: 22
    in_log: {plan: PPDDEP19}
    evidence: {from: log, jobs: [PDDEP19]}
    changes:
      - {table: DEPOSIT.TDEP08, inserts: 0, updates: 10455, deletes: 0}
      - {table: DEPOSIT.TDEP13, inserts: 0, updates: 20911, deletes: 0}
      - {table: DEPOSIT.TDEP19, inserts: 5227, updates: 0, deletes: 0}
  - name: PPDCAR21
    concurrency: 1
    waiting: 2
    in_log: {plan: PPDCAR21}
    evidence: {from: log, jobs: [PDCAR21]}
    changes:
      - {table: CARDS.TCAR03, inserts: 0, updates: 0, deletes: 754326}
      - {table: CARDS.TCAR13, inserts: 188581, updates: 0, deletes: 0}
      - {table: CARDS.TCAR17, inserts: 0, updates: 0, deletes: 377163}
  - name: PMECAR05
    concurrency: 4
    waiting: 28
    in_log: {plan: PMECAR05}
    evidence: {from: log, jobs: [MECAR05]}
    changes:
      - {table: CARDS.TCAR07, inserts: 0, updates: 0, deletes: 36174}
      - {table: CARDS.TCAR16, inserts: 18087, updates: 0, deletes: 0}
  - name: PMECIF15
    concurrency: 4
    waiting: 28
    in_log: {plan: PMECIF15}
    evidence: {from: log, jobs: [MECIF15]}
    changes:
      - {table: CIF.TCIF17, inserts: 0, updates: 0, deletes: 201557}
      - {table: CIF.TCIF18, inserts: 0, updates: 100778, deletes: 0}
  - name: PMELOA00
    concurrency: 1
    waiting: 2
    in_log: {plan: PMELOA00}
    evidence: {from: log, jobs: [MELOA00]}
    changes:
      - {table: LOANS.TLOA04, inserts: 0, updates: 0, deletes: 1808721}
      - {table: LOANS.TLOA08, inserts: 904360, updates: 0, deletes: 0}
subscriptions:
  - name: AUDIT
    tables: [CARDS.TCAR19, CIF.TCIF19, DEPOSIT.TDEP19, GL.TGL19, LOANS.TLOA19, PAYMENTS.TPAY19]
    peaks:
      - {date: 2025-10-28, bytes: 5116296, source: status}
      - {date: 2025-11-28, bytes: 5243683, source: status}
      - {date: 2025-12-28, bytes: 5379534, source: status}
      - {date: 2026-01-28, bytes: 5593044, source: status}
      - {date: 2026-02-28, bytes: 5527080, source: status}
      - {date: 2026-03-28, bytes: 5722162, source: status}
      - {date: 2026-04-28, bytes: 5860058, source: status}
      - {date: 2026-05-28, bytes: 6056945, source: status}
      - {date: 2026-06-28, bytes: 6162481, source: status}
      - {date: 2026-07-28, bytes: 6296829, source: status}
      - {date: 2026-08-28, bytes: 6274487, source: status}
      - {date: 2026-09-28, bytes: 6435330, source: status}
      - {date: 2026-09-28, bytes: 76375585, source: replay}
      - {date: 2026-10-01, bytes: 74502571, source: replay}
  - name: CARDSODS
    tables: [CARDS.TCAR00, CARDS.TCAR01, CARDS.TCAR02, CARDS.TCAR03, CARDS.TCAR04, CARDS.TCAR05, CARDS.TCAR06, CARDS.TCAR07, CARDS.TCAR08, CARDS.TCAR09, CARDS.TCAR10, CARDS.TCAR11, CARDS.TCAR12, CARDS.TCAR13, CARDS.TCAR14, CARDS.TCAR15, CARDS.TCAR16, CARDS.TCAR17, CARDS.TCAR18, CARDS.TCAR19]
    peaks:
      - {date: 2025-10-28, bytes: 1822247511, source: status}
      - {date: 2025-11-28, bytes: 1840031451, source: status}
      - {date: 2025-12-28, bytes: 1868290642, source: status}
      - {date: 2026-01-28, bytes: 1926500337, source: status}
      - {date: 2026-02-28, bytes: 1954660802, source: status}
      - {date: 2026-03-28, bytes: 1981496003, source: status}
      - {date: 2026-04-28, bytes: 2061435742, source: status}
      - {date: 2026-05-28, bytes: 2094735314, source: status}
      - {date: 2026-06-28, bytes: 2098059094, source: status}
      - {date: 2026-07-28, bytes: 2168588985, source: status}
      - {date: 2026-08-28, bytes: 2207618147, source: status}
      - {date: 2026-09-28, bytes: 2283258247, source: status}
      - {date: 2026-09-30, bytes: 4555807868, source: replay}
      - {date: 2026-10-01, bytes: 3656163120, source: replay}
  - name: CIFODS
    tables: [CIF.TCIF00, CIF.TCIF01, CIF.TCIF02, CIF.TCIF03, CIF.TCIF04, CIF.TCIF05, CIF.TCIF06, CIF.TCIF07, CIF.TCIF08, CIF.TCIF09, CIF.TCIF10, CIF.TCIF11, CIF.TCIF12, CIF.TCIF13, CIF.TCIF14, CIF.TCIF15, CIF.TCIF16, CIF.TCIF17, CIF.TCIF18, CIF.TCIF19]
    peaks:
      - {date: 2025-10-28, bytes: 1956986709, source: status}
      - {date: 2025-11-28, bytes: 1982216539, source: status}
      - {date: 2025-12-28, bytes: 2062877830, source: status}
      - {date: 2026-01-28, bytes: 2055738040, source: status}
      - {date: 2026-02-28, bytes: 2136400261, source: status}
      - {date: 2026-03-28, bytes: 2164314625, source: status}
      - {date: 2026-04-28, bytes: 2180283890, source: status}
      - {date: 2026-05-28, bytes: 2264589050, source: status}
      - {date: 2026-06-28, bytes: 2266473519, source: status}
      - {date: 2026-07-28, bytes: 2349126309, source: status}
      - {date: 2026-08-28, bytes: 2361148803, source: status}
      - {date: 2026-09-28, bytes: 2410416270, source: status}
      - {date: 2026-09-30, bytes: 3313961921, source: replay}
      - {date: 2026-10-01, bytes: 4367464313, source: replay}
  - name: DEPOSODS
    tables: [DEPOSIT.TDEP00, DEPOSIT.TDEP01, DEPOSIT.TDEP02, DEPOSIT.TDEP03, DEPOSIT.TDEP04, DEPOSIT.TDEP05, DEPOSIT.TDEP06, DEPOSIT.TDEP07, DEPOSIT.TDEP08, DEPOSIT.TDEP09, DEPOSIT.TDEP10, DEPOSIT.TDEP11, DEPOSIT.TDEP12, DEPOSIT.TDEP13, DEPOSIT.TDEP14, DEPOSIT.TDEP15, DEPOSIT.TDEP16, DEPOSIT.TDEP17, DEPOSIT.TDEP18, DEPOSIT.TDEP19]
    peaks:
      - {date: 2025-10-28, bytes: 49535415, source: status}
      - {date: 2025-11-28, bytes: 51341718, source: status}
      - {date: 2025-12-28, bytes: 50914850, source: status}
      - {date: 2026-01-28, bytes: 52142866, source: status}
      - {date: 2026-02-28, bytes: 54055243, source: status}
      - {date: 2026-03-28, bytes: 55839119, source: status}
      - {date: 2026-04-28, bytes: 56126428, source: status}
      - {date: 2026-05-28, bytes: 56837067, source: status}
      - {date: 2026-06-28, bytes: 57933K, source: status}
      - {date: 2026-07-28, bytes: 58301751, source: status}
      - {date: 2026-08-28, bytes: 61434701, source: status}
      - {date: 2026-09-28, bytes: 61257686, source: status}
      - {date: 2026-09-29, bytes: 730702599, source: replay}
      - {date: 2026-10-02, bytes: 670370492, source: replay}
  - name: DWH
    tables: [CARDS.TCAR00, CARDS.TCAR01, CARDS.TCAR02, CARDS.TCAR03, CARDS.TCAR04, CARDS.TCAR06, CARDS.TCAR07, CARDS.TCAR08, CARDS.TCAR09, CARDS.TCAR10, CARDS.TCAR11, CARDS.TCAR14, CARDS.TCAR15, CARDS.TCAR16, CARDS.TCAR17, CARDS.TCAR18, CIF.TCIF00, CIF.TCIF02, CIF.TCIF04, CIF.TCIF05, CIF.TCIF07, CIF.TCIF09, CIF.TCIF13, CIF.TCIF14, CIF.TCIF15, CIF.TCIF17, CIF.TCIF19, DEPOSIT.TDEP01, DEPOSIT.TDEP02, DEPOSIT.TDEP08, DEPOSIT.TDEP09, DEPOSIT.TDEP10, DEPOSIT.TDEP11, DEPOSIT.TDEP13, DEPOSIT.TDEP14, DEPOSIT.TDEP15, DEPOSIT.TDEP18, DEPOSIT.TDEP19, GL.TGL00, GL.TGL03, GL.TGL04, GL.TGL06, GL.TGL09, GL.TGL13, GL.TGL14, GL.TGL15, GL.TGL16, GL.TGL17, GL.TGL19, LOANS.TLOA01, LOANS.TLOA02, LOANS.TLOA03, LOANS.TLOA04, LOANS.TLOA05, LOANS.TLOA06, LOANS.TLOA07, LOANS.TLOA08, LOANS.TLOA09, LOANS.TLOA10, LOANS.TLOA11, LOANS.TLOA12, LOANS.TLOA13, LOANS.TLOA15, LOANS.TLOA16, LOANS.TLOA17, LOANS.TLOA18, LOANS.TLOA19, PAYMENTS.TPAY00, PAYMENTS.TPAY02, PAYMENTS.TPAY03, PAYMENTS.TPAY04, PAYMENTS.TPAY06, PAYMENTS.TPAY09, PAYMENTS.TPAY10, PAYMENTS.TPAY13, PAYMENTS.TPAY16, PAYMENTS.TPAY18]
    peaks:
      - {date: 2025-10-28, bytes: 1700105655, source: status}
      - {date: 2025-11-28, bytes: 1757965133, source: status}
      - {date: 2025-12-28, bytes: 1781084659, source: status}
      - {date: 2026-01-28, bytes: 1778155986, source: status}
      - {date: 2026-02-28, bytes: 1821124551, source: status}
      - {date: 2026-03-28, bytes: 1878660621, source: status}
      - {date: 2026-04-28, bytes: 1867043313, source: status}
      - {date: 2026-05-28, bytes: 1938486517, source: status}
      - {date: 2026-06-28, bytes: 1953996001, source: status}
      - {date: 2026-07-28, bytes: 1988959164, source: status}
      - {date: 2026-08-28, bytes: 2023946813, source: status}
      - {date: 2026-09-28, bytes: 2124047707, source: status}
      - {date: 2026-09-29, bytes: 3411916219, source: replay}
      - {date: 2026-10-01, bytes: 3186747632, source: replay}
  - name: GLODS
    tables: [GL.TGL00, GL.TGL01, GL.TGL02, GL.TGL03, GL.TGL04, GL.TGL05, GL.TGL06, GL.TGL07, GL.TGL08, GL.TGL09, GL.TGL10, GL.TGL11, GL.TGL12, GL.TGL13, GL.TGL14, GL.TGL15, GL.TGL16, GL.TGL17, GL.TGL18, GL.TGL19]
    peaks:
      - {date: 2025-10-28, bytes: 1405327756, source: status}
      - {date: 2025-11-28, bytes: 1408349652, source: status}
      - {date: 2025-12-28, bytes: 1476633338, source: status}
      - {date: 2026-01-28, bytes: 1455205625, source: status}
      - {date: 2026-02-28, bytes: 1502401232, source: status}
      - {date: 2026-03-28, bytes: 1553298662, source: status}
      - {date: 2026-04-28, bytes: 1546403554, source: status}
      - {date: 2026-05-28, bytes: 1598892848, source: status}
      - {date: 2026-06-28, bytes: 1601518001, source: status}
      - {date: 2026-07-28, bytes: 1675420780, source: status}
      - {date: 2026-08-28, bytes: 1715471729, source: status}
      - {date: 2026-09-28, bytes: 1736515088, source: status}
      - {date: 2026-09-30, bytes: 1861954745, source: replay}
      - {date: 2026-10-02, bytes: 1848652139, source: replay}
  - name: LOANSODS
    tables: [LOANS.TLOA00, LOANS.TLOA01, LOANS.TLOA02, LOANS.TLOA03, LOANS.TLOA04, LOANS.TLOA05, LOANS.TLOA06, LOANS.TLOA07, LOANS.TLOA08, LOANS.TLOA09, LOANS.TLOA10, LOANS.TLOA11, LOANS.TLOA12, LOANS.TLOA13, LOANS.TLOA14, LOANS.TLOA15, LOANS.TLOA16, LOANS.TLOA17, LOANS.TLOA18, LOANS.TLOA19]
    peaks:
      - {date: 2025-10-28, bytes: 1076221685, source: status}
      - {date: 2025-11-28, bytes: 1096567366, source: status}
      - {date: 2025-12-28, bytes: 1127162612, source: status}
      - {date: 2026-01-28, bytes: 1173231765, source: status}
      - {date: 2026-02-28, bytes: 1166660966, source: status}
      - {date: 2026-03-28, bytes: 1209322525, source: status}
      - {date: 2026-04-28, bytes: 1236327635, source: status}
      - {date: 2026-05-28, bytes: 1247684834, source: status}
      - {date: 2026-06-28, bytes: 1281610454, source: status}
      - {date: 2026-07-28, bytes: 1281932819, source: status}
      - {date: 2026-08-28, bytes: 1307401776, source: status}
      - {date: 2026-09-28, bytes: 1341496809, source: status}
      - {date: 2026-09-30, bytes: 1290111244, source: replay}
      - {date: 2026-10-01, bytes: 2749769177, source: replay}
  - name: PAYMEODS
    tables: [PAYMENTS.TPAY00, PAYMENTS.TPAY01, PAYMENTS.TPAY02, PAYMENTS.TPAY03, PAYMENTS.TPAY04, PAYMENTS.TPAY05, PAYMENTS.TPAY06, PAYMENTS.TPAY07, PAYMENTS.TPAY08, PAYMENTS.TPAY09, PAYMENTS.TPAY10, PAYMENTS.TPAY11, PAYMENTS.TPAY12, PAYMENTS.TPAY13, PAYMENTS.TPAY14, PAYMENTS.TPAY15, PAYMENTS.TPAY16, PAYMENTS.TPAY17, PAYMENTS.TPAY18, PAYMENTS.TPAY19]
    peaks:
      - {date: 2025-10-28, bytes: 422104815, source: status}
      - {date: 2025-11-28, bytes: 421016007, source: status}
      - {date: 2025-12-28, bytes: 436039542, source: status}
      - {date: 2026-01-28, bytes: 442978744, source: status}
      - {date: 2026-02-28, bytes: 451577695, source: status}
      - {date: 2026-03-28, bytes: 458337600, source: status}
      - {date: 2026-04-28, bytes: 474693371, source: status}
      - {date: 2026-05-28, bytes: 486188063, source: status}
      - {date: 2026-06-28, bytes: 486740259, source: status}
      - {date: 2026-07-28, bytes: 500253259, source: status}
      - {date: 2026-08-28, bytes: 498021389, source: status}
      - {date: 2026-09-28, bytes: 521235781, source: status}
      - {date: 2026-09-30, bytes: 554411404, source: replay}
      - {date: 2026-10-02, bytes: 648079079, source: replay}
staging:
  headroom_percent: 25  # Logs are a sample, and the next month may be busier.
  cover_backlog: true   # A stopped target keeps committed work in the space, so size for that too.
  configured: "(4G,10)"
logs:
  covered:
    - {from: 2026-09-28, to: 2026-10-02}
  imported:
    - {from: "2026-09-28T02:03:20", to: "2026-09-28T23:47:57", checksums: "280b24fb-8cd8f01c"}
    - {from: "2026-09-29T00:29:02", to: "2026-09-29T23:42:14", checksums: ca9b08ce-2df4f968}
    - {from: "2026-09-30T00:05:34", to: "2026-09-30T23:51:28", checksums: "2916d137-cc4a2ffe"}
    - {from: "2026-10-01T00:12:06", to: "2026-10-01T23:57:39", checksums: "88033506-c778a0d0"}
    - {from: "2026-10-02T00:16:34", to: "2026-10-02T06:43:27", checksums: d30287e6-c81aa4d6}
