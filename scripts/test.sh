#!/usr/bin/env bash
# The puzzle's specification calls the test script by two names.
exec "$(dirname "$0")/tests.sh" "$@"
