#!/bin/sh
# Carries one call of the agent hook to the supervisor of `ctx run`, without starting Node. wire.ts has the format.
# Its arguments are the rest of the hook line: NODE PROGRAM hook --agent NAME.

# A pipe that is open both ways never blocks. Once that end is closed, a read ends as soon as the supervisor is gone.
ticket=
[ ! -p "$CTX_RUN/tickets" ] ||
  ticket=$(exec 2>/dev/null 3<>"$CTX_RUN/tickets" <"$CTX_RUN/tickets" 3>&- && exec dd bs=24 count=1)
# Node knows which events to stop when nobody answers.
[ -n "$ticket" ] || exec "$@"

trap 'echo "ctx stopped this call, because the ctx run that supervises this session did not answer." >&2; exit 2' EXIT
trap '' PIPE
shift 2
exec 3<>"$CTX_RUN/$ticket.out" 4<"$CTX_RUN/$ticket.out" 3<>"$CTX_RUN/$ticket.in" 5>"$CTX_RUN/$ticket.in" 3>&-
# Each process costs a millisecond, and on Linux one will do.
variables_and_input() {
  if [ -r /proc/self/environ ]; then cat /proc/self/environ "$CTX_RUN/nul" -; else env -0 && cat "$CTX_RUN/nul" -; fi
}
{ printf '%s\0' "$PPID" "$PWD" "$#" "$@" && variables_and_input && printf %s "$ticket"; } >&5 2>/dev/null || exit
read -r status length errors <&4 || exit
[ "$length" = 0 ] || cat <&4 || exit
trap - EXIT
printf %b "$errors" >&2
exit "$status"
