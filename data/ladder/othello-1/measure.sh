#!/bin/sh
# Measures the ladder again: `measure.sh DIR` writes DIR/rated/ratings.csv, the same as the one beside this script.
# Each rung plays the next two. FLANKBENCH names the program.
set -eu
flankbench=${FLANKBENCH:-flankbench} out=$1 openings=$(dirname "$0")/openings.txt
count=0 last='' before=''
while read -r rung pairs; do
    for lower in $before $last; do
        count=$((count + 1))
        "$flankbench" match "$rung" "$lower" --pairs "$pairs" --openings "$openings" --seed "$count" --out "$out/match-$count"
    done
    before=$last last=$rung
done <<END
random 0
mobility:depth=1 200
positional:depth=1 200
stability:depth=2 200
stability:depth=3 200
END
"$flankbench" rate "$out"/match-* --anchor random --out "$out/rated"
