#!/bin/sh
# Measures the ladder: `measure.sh DIR` writes DIR/rated/ratings.csv, the same as the one beside this script.
# FLANKBENCH names the program.
set -eu
flankbench=${FLANKBENCH:-flankbench} out=$1 openings=$(dirname "$0")/openings.txt
pattern=pattern:weights=othello-1
count=0
while read -r upper lower pairs; do
    count=$((count + 1))
    "$flankbench" match "$upper" "$lower" --pairs "$pairs" --openings "$openings" --seed "$count" --out "$out/match-$count"
done <<END
mobility:depth=1 random 2000
positional:depth=1 random 2000
positional:depth=1 mobility:depth=1 2000
stability:depth=2 mobility:depth=1 2000
stability:depth=2 positional:depth=1 2000
stability:depth=3 positional:depth=1 1000
stability:depth=3 stability:depth=2 1000
stability:depth=4 stability:depth=3 1000
$pattern,depth=1 stability:depth=3 1000
$pattern,depth=1 stability:depth=4 1000
$pattern,depth=2 $pattern,depth=1 1000
$pattern,depth=3 $pattern,depth=1 1000
$pattern,depth=3 $pattern,depth=2 1000
$pattern,depth=4,exact=8 $pattern,depth=2 500
$pattern,depth=4,exact=8 $pattern,depth=3 1000
$pattern,depth=6,exact=12 $pattern,depth=4,exact=8 400
$pattern,depth=8,exact=14 $pattern,depth=6,exact=12 200
END
"$flankbench" rate "$out"/match-* --anchor random --out "$out/rated"
