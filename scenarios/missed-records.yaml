# The MIMIX manual's warning about *NONE. On Monday the member has 1,000 records, so bin 1 is records 1-100.
# On Tuesday it has 1,500, so bin 2 is 151-300. Records 101-150 are never compared.
version: 3
name: Records that *NONE misses

tables:
  - name: APPLIB/ORDERS       # on IBM i: LIB/FILE, or LIB/FILE(MEMBER)
    record_length: 200
    records: 1000             # live plus deleted
    growth_per_day: 500

compare:
  subsets: 10
  interleave: none            # with calc, or a byte count such as 2000, nothing is missed
  runs:                       # the manual's two days; here Tuesday reads all the other bins
    - {day: mon, first: 1, last: 1}
    - {day: tue, first: 2, last: "*LAST"}    # YAML needs quotes round a value that starts with *
