# The DataLoader/MX manual's example: 200-byte records, converted to 215 bytes, into three partitions.
# The keys, the record count, the rates and the window are ours.
version: 3
name: Parallel load

tables:
  - {name: cat.sch.mytab, record_length: 215}    # the converted length

load:
  table: cat.sch.mytab
  mode: load                  # or maintenance, in which workers insert or update
  input_record_length: 200
  sources:
    - {file: infile, layout: fixed, records: 40_000_000}
  # Each may also have the `cpu` of its disk, and a `share_percent` of the records.
  partitions:
    - {first_key: ""}         # one partition must have the empty key
    - {first_key: D}
    - {first_key: P}
  workers: 4                  # for each source, in maintenance
  rates: {read: 200_000, convert: 30_000, write: 20_000}    # records a second, for one process
  window_minutes: 15
