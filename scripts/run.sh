#!/usr/bin/env bash
# Runs amaze with these arguments, built from the present source. With none, shows the examples.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

if [[ -z ${AMAZE_PREBUILT:-} ]]; then
    amaze=(cargo run --locked --manifest-path "$root/Cargo.toml" --release --quiet --)
else
    name=$(binary_name)
    amaze=("$AMAZE_PREBUILT/$name")
    if [[ ! -x ${amaze[0]} && -x $root/target/container/$name ]]; then
        amaze=("$root/target/container/$name")
    elif [[ ! -x ${amaze[0]} ]]; then
        echo "The source differs from the image's, so amaze is being built again." >&2
        "$root/scripts/build.sh" --quiet </dev/null >&2
    fi
fi

if (($# > 0)); then
    exec "${amaze[@]}" "$@"
fi

cd "$root"
echo 'Example 1: from room 2, collect the Knife and the Potted Plant'
"${amaze[@]}" fixtures/example-1.json 2 Knife "Potted Plant"
echo
echo 'Example 2: from room 4, collect the Knife, the Potted Plant and the Pillow'
"${amaze[@]}" fixtures/example-2.json 4 Knife "Potted Plant" Pillow
cat <<'END'

To run your own, give a map, a start and the objects:

  ./scripts/run.sh map.json 2 Knife "Potted Plant"
  docker run -v "$(pwd)":/mnt mytest ./scripts/run.sh map.json 2 Knife "Potted Plant"
  docker run -v ~/maps:/maps mytest ./scripts/run.sh /maps/mine.json 1 --all --shortest

`./scripts/run.sh --help` lists the other commands, and two games.
END
