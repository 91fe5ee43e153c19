#!/bin/sh
# usage: ci.sh OLD.c NEW.c
# A CI step. It fails if NEW is wrong, or is not shown to be within 5% of OLD's speed.
# In a pull request, get OLD with: git show origin/main:solver.c > old.c
set -e
walkbench check maze "$2" rows=1..1000 columns=1..1000
walkbench compare maze "$1" "$2" n=500 --seconds 20 --fail-slower 5%
