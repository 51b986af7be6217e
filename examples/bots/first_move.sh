#!/bin/sh
# Plays any game, by its first legal action: duel arena classic "program:sh first_move.sh" pro
while IFS= read -r view; do
    legal=${view#*\"legal\":\[\"}
    printf '%s\n' "${legal%%\"*}"
done
