#!/bin/sh
# Times `import all` beside `replay`, on 9 and on 90 gzipped days of a third of a million lines each.
# It needs GNU time, and the program from `cargo build --release`.
set -eu
cd "$(dirname "$0")/.."
stageplan=$PWD/target/release/stageplan
site=$PWD/scenarios/site
mkdir -p target/tmp/quarter
cd target/tmp/quarter

# Online work all day, eight at a time, and twenty jobs that commit once each through the night.
write_day() {
    awk -v date="$1" -v seed="$2" 'BEGIN {
        srand(seed); print "ur,op,table,plan,job,time,rows"
        for (n = 0; n < 333333; n++) {
            s = n * 0.2592; time = sprintf("%s %02d:%02d:%06.3f", date, s / 3600, s / 60 % 60, s % 60)
            thread = n % 8; turn = int(n / 8) + thread; ur = seed "-" thread "-" int(turn / 6)
            if (turn % 6 == 5) print ur ",commit,,,," time ","
            else printf "%s,U,CIF.TCIF%02d,CICS%d,T%d,%s,1\n", ur, rand() * 20, thread % 3, thread, time
            job = int(n / 5000)
            if (job < 20 && n % 5000 == 4999) print seed "-J" job ",commit,,,," time ","
            else if (job < 20 && n % 500 == 0)
                printf "%s-J%d,I,CIF.TCIF%02d,DSNTEP2,NIGHT%c,%s,%d\n", seed, job, job, 65 + job, time, 9000 + rand() * 999 * job
        }
    }' | gzip -1 >"$3/$1.csv.gz"
}

measure() {
    printf '%-24s' "$1"
    shift
    env time -q -o measured -f '%e s, %M KiB, exit %x' "$stageplan" "$@" >output 2>&1 || true
    cat measured
}

for days in 9 90; do
    if [ ! -d "$days" ]; then
        mkdir "$days"
        for day in $(seq "$days"); do
            write_day "$(date -u -d "2026-06-30 + $day days" +%F)" "$day" "$days"
        done
    fi
    rm -f site.yaml
    measure "import all, $days days" import all "$site/systables.csv" "$site/subscriptions.csv" "$days" --into site.yaml
    measure "replay, $days days" replay site.yaml "$days"
done
