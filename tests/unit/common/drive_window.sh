#!/bin/sh
# Usage: drive_window.sh ACTIONS PROGRAM [ARGUMENT...]
# Starts a demo on the current display, does xdotool's ACTIONS with the pointer in its window (%1),
# and closes it with Escape. The exit code is the demo's.
actions=$1
shift
timeout 60 "$@" &
demo=$!
# shellcheck disable=SC2086 # ACTIONS is a list of words.
timeout 60 xdotool search --sync --onlyvisible --name "^$1\$" windowfocus --sync %1 \
    mousemove --window %1 9 9 $actions
xdotool key Escape
wait $demo
