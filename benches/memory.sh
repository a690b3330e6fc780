#!/bin/sh
# The memory figures of docs/performance.md, each under a cap of 1 GB. It needs GNU time, zip
# and util-linux's script.
# Run `cargo bench` first, which builds the program and leaves its inputs in target/tmp.
set -eu
cd "$(dirname "$0")/../target/tmp"

measure_program() {
    printf '%-44s' "$1"
    shift
    (ulimit -v 1000000 && env time -q -o measured -f '%e s, %M KiB, exit %x' "$@" >/dev/null 2>&1) || true
    cat measured
}

measure() {
    title=$1
    shift
    measure_program "$title" ../release/stageplan "$@"
}

# Types some keys once, then others so many times, and quits without saving.
type_keys() {
    sleep 3
    printf "$1"
    for _ in $(seq "$3"); do
        printf "$2"
        sleep 0.05
    done
    printf '\021\004'
}

measure_editor() {
    type_keys "$2" "$3" "$4" | STAGEPLAN_STATE_DIR=state measure_program "$1" timeout 300 \
        script -qec 'stty cols 140 rows 40 && exec ../release/stageplan estate-1.yaml' /dev/null
}

repeat() {
    yes -- "$1" | head -n "$2" | tr -d '\n'
}

for format in json csv text markdown html xlsx; do
    measure "export the estate as $format" export estate-1.yaml --format "$format"
done
measure 'replay 5 million events' replay trace.yaml trace.csv
cp trace.yaml derived.yaml
measure 'import 5 million events' import log trace.csv --into derived.yaml

awk 'BEGIN { print "ur,op,table,plan,job"
    for (n = 0; n < 2000000; n++) printf "%d,I,stock,P,JOB%d\n%d,commit,,,\n", n, n, n }' >limit
measure 'replay 2 million job names' replay trace.yaml limit
awk 'BEGIN { print "ur,op,table,plan"
    for (n = 0; n < 1000000; n++) printf "%d,I,stock,PLAN%d\n%d,commit,,\n", n, n, n }' >limit
measure 'replay a million plans' replay trace.yaml limit
measure 'import a million plans' import log limit --into derived.yaml
awk 'BEGIN { print "ur,op,table,plan,position,commit_position"
    for (n = 0; n < 10000000; n++) {
        at = n * 7919 % 10000000; ur = int(at / 10)
        printf "%d,U,stock,P,%X,%X\n", ur, at, ur * 10 + 500 } }' >limit
measure 'replay a change list of 10 million rows' replay trace.yaml limit

awk 'BEGIN { print "plan,job,start,end,commits,inserts,updates,deletes"
    for (n = 0; n < 10000000; n++) {
        at = sprintf("2026-09-%02d %02d:%02d", 1 + n / 360000, n / 15000 % 24, n / 250 % 60)
        printf "PLAN%d,JOB%d,%s:00,%s:%02d,1,%d,2,0\n", n % 20, n % 5000, at, at, n % 60, n % 9 } }' >limit
cp trace.yaml derived.yaml
measure 'import 10 million accounting records' import all limit --into derived.yaml

for members in 20000 100000; do
    awk -v members="$members" 'BEGIN { print "tables:"
        for (n = 0; n < members; n++) printf "- {name: T%d, record_length: 99, records: 4000000000}\n", n }' >limit
    sed -n '/^compare:/,$p' estate-1.yaml >>limit
    measure "export $members members as json" export limit --format json
done

measure_editor 'the editor, with no edit' '' '' 0
measure_editor '1,000 edits to record lengths' '\t\t\033[C' '+1\r\033[B' 1000
measure_editor '1,000 edits to counts' '\t\033[C' '+1\r' 1000
measure_editor '500 tables renamed' '\t\t' '\r\033[FX\r\033[B' 500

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
