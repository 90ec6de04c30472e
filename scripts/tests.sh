#!/usr/bin/env bash
# Runs every test. Arguments go to `cargo test`.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

run_cargo test "$@"
