#!/usr/bin/env bash
# Builds the release binary.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

run_cargo build --release "$@"
if [[ -n ${AMAZE_PREBUILT:-} ]]; then
    keep_binary
fi
