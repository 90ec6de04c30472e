#!/usr/bin/env bash
# Fuzzes each reader, or those named, for some seconds each: .fuzz/run.sh 300 [READER]...
# It needs `cargo install cargo-fuzz` and a C++ compiler. What fails is left in .fuzz/artifacts/.
set -euo pipefail
cd "$(dirname "$0")/.."

seconds=${1:?give the seconds for each reader}
readers=("${@:2}")
if ((${#readers[@]} == 0)); then
    readers=(json xml trizbort trizbort-io mudlet mudlet-binary tintin mmp ifm
        scenario route batch grue-commands city-commands grue-save city-save)
fi

# Fills a reader's corpus from the fixtures, and sets `sources` to the code that holds its words.
seed() {
    local corpus=.fuzz/corpus/$1 formats=fixtures/formats seeds=() file
    mkdir -p "$corpus"
    case $1 in
    json)
        seeds=(fixtures/*.json fixtures/{check,draw,route,saved-as}/*.json fixtures/verify/caves.json
            "$formats"/{map-v2,map-v3,gifts}.json)
        sources=(src/formats/json src/map/label.rs)
        ;;
    xml) seeds=("$formats"/{cottage,faulty,slips}.xml) sources=(src/formats/{puzzle_xml.rs,xml}) ;;
    trizbort) seeds=("$formats"/*.trizbort) sources=(src/formats/trizbort) ;;
    trizbort-io) seeds=("$formats"/*.trizbortio.json) sources=(src/formats/trizbort) ;;
    mudlet) seeds=("$formats"/*.mudlet.json) sources=(src/formats/mudlet src/map/script.rs) ;;
    mudlet-binary) seeds=(fixtures/mud/*.dat) sources=(src/formats/mudlet) ;;
    tintin) seeds=(fixtures/mud/*.map) sources=(src/formats/tintin src/map/script.rs) ;;
    mmp) seeds=("$formats"/*.mmp.xml) sources=(src/formats/mmp.rs) ;;
    ifm) seeds=("$formats"/*.ifm) sources=(src/formats/ifm src/map/label.rs) ;;
    scenario) seeds=(fixtures/route/scenario.txt) sources=(fixtures/example-1.json) ;;
    route) seeds=(fixtures/verify/*.{txt,md,csv,json}) sources=(src/verify/file) ;;
    batch) seeds=(fixtures/{batch,mud}/*.jsonl) sources=(src/cli/batch) ;;
    grue-commands) seeds=(fixtures/grue/*.txt) sources=(src/games/{grue,*.rs}) ;;
    grue-save) seeds=(fixtures/grue/save-v*.json) sources=(src/games/grue) ;;
    city-save) seeds=(fixtures/city/*.json) sources=(src/games/city) ;;
    city-commands)
        for file in fixtures/city/*.play; do
            sed -n 's/^.*:> //p' "$file" >"$corpus/${file##*/}"
        done
        sources=(src/games/{city,*.rs})
        ;;
    *) echo "There is no reader called $1." >&2 && exit 2 ;;
    esac
    for file in "${seeds[@]}"; do
        cp "$file" "$corpus/${file//\//-}"
    done
}

for reader in "${readers[@]}"; do
    seed "$reader"
    dictionary=.fuzz/corpus/$reader.dict
    grep -rhoE '"[A-Za-z_:-]{1,24}"' "${sources[@]}" | sort -u | cat .fuzz/odd.dict - >"$dictionary"
    mkdir -p ".fuzz/artifacts/$reader"
    # There is no unsafe code for a sanitizer to watch, and stable Rust has none to offer.
    AMAZE_READER=$reader cargo fuzz run --fuzz-dir .fuzz readers ".fuzz/corpus/$reader" \
        --sanitizer none --debug-assertions --codegen-units 64 -- \
        -dict="$dictionary" -artifact_prefix=".fuzz/artifacts/$reader/" \
        -max_total_time="$seconds" -max_len=8192 -timeout=10 -print_final_stats=1
done
