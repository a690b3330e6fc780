#!/bin/sh
# The memory figures of docs/performance.md, each under a cap of 1 GB. It needs GNU time and zip.
# Run `cargo bench` first, which builds the program and leaves its inputs in target/tmp.
set -eu
cd "$(dirname "$0")/../target/tmp"

measure() {
    printf '%-34s' "$1"
    shift
    (ulimit -v 1000000 && env time -q -o measured -f '%e s, %M KiB, exit %x' ../release/stageplan "$@" >/dev/null 2>&1) || true
    cat measured
}

repeat() {
    yes -- "$1" | head -n "$2" | tr -d '\n'
}

for format in json csv text markdown html xlsx; do
    measure "export the estate as $format" export estate-1.yaml --format "$format"
done
measure 'replay 5 million events' replay trace.yaml trace.csv
cp trace.yaml derived.yaml
measure 'import 5 million events' import trace trace.csv --into derived.yaml

repeat '#' 20000000 >limit
measure 'a scenario of 20 MB' export limit
{ printf 'tables: ' && repeat '[' 100000; } >limit
measure '100,000 brackets' export limit
echo "tables: &t [$(repeat '{name: A, record_length: 1},' 10000)]
units_of_recovery: [$(repeat '*t,' 10000)]" >limit
measure '10,000 rows aliased 10,000 times' export limit
for values in 2499000 8000000; do
    { printf 'tables: [' && repeat '1,' "$values" && echo ']'; } >limit
    measure "$values values" export limit
done
{ echo ur,op,table && repeat 1111111111 20000000; } >limit
measure 'a trace line of 200 MB' replay trace.yaml limit
measure 'a sheet of 200 MB' import tables limit --into derived.yaml
rm -f limit.zip && head -c 2000000000 /dev/zero | zip -q limit.zip -
measure 'a workbook that unpacks to 2 GB' import tables limit.zip --into derived.yaml
rm limit limit.zip
