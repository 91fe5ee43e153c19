#!/bin/sh
# usage: ci.sh PROBLEM FILE[:FLAGS] BRANCH [key=value ...]
# Passes only if FILE is right, and its time is shown to be within 5% of that where it left BRANCH, or less.
# It exits with 1 if FILE is wrong or slower, and with 3 if the machine was too noisy to tell.
set -eu
problem=$1 candidate=$2
base=$(git merge-base "$3" HEAD)
shift 3
file=${candidate%%:*}
flags=${candidate#"$file"}
walkbench check "$problem" "$candidate" >&2
walkbench compare "$problem" "base=$file@$base$flags" "new=$candidate" --seconds 20 --fail-slower 5% --markdown "$@"
