# Carries one call to a warm judge, without starting Node. wire.ts has the format.
# The launcher sources this with ctx's arguments, and gives it ctx_cold. The last command's status is the call's.
# A small program starts a quarter sooner in the C locale.

unset CTX_CLIENT CTX_EARLY_ANSWERS CTX_JOURNAL CTX_UNANSWERED
case $XDG_STATE_HOME in /*) ctx_state=$XDG_STATE_HOME/ctx ;; *) ctx_state=$HOME/.local/state/ctx ;; esac

# A server in another container or sandbox would see other files.
ctx_is_serving() {
  [ -O "$1" ] && [ -f "$1/pid" ] && read -r ctx_server <"$1/pid" || return
  if [ -d /proc/self/ns ]; then
    [ "/proc/$ctx_server/cwd" -ef "$1" ] && [ "/proc/$ctx_server/ns/mnt" -ef /proc/self/ns/mnt ]
  else
    kill -0 "$ctx_server" 2>/dev/null
  fi
}

# Sets ctx_pipes, and ctx_journal unless they are those of a ctx run. Git's hooks borrow any session's.
ctx_find_pipes() {
  ctx_journal= ctx_pipes=${CTX_RUN:-$ctx_state/supervisor} ctx_patience=10
  [ -z "$CTX_SUPERVISOR" ] && command -v sleep >/dev/null || return
  [ -z "$CTX_RUN" ] && [ ! -d "$ctx_pipes" ] || { [ -p "$ctx_pipes/tickets" ]; return; }
  [ -z "$CTX_COLD" ] || return
  ctx_journal=$ctx_state/judges/call-$$ ctx_patience=3
  if [ "$1" = hook ]; then
    export CTX_CLIENT="$PPID"
    ctx_pipes=$ctx_state/judges/$PPID
    ctx_is_serving "$ctx_pipes"
  else
    for ctx_pipes in "$ctx_state"/judges/[0-9]*; do ctx_is_serving "$ctx_pipes" && return; done
    false
  fi
}

# Sets ctx_pair. A pipe that is open both ways never blocks. Once that end is closed, a read ends when the server is gone.
ctx_take_ticket() {
  exec 3<>"$ctx_pipes/tickets" 4<"$ctx_pipes/tickets" 3>&-
  ctx_tries=20
  while [ $((ctx_tries -= 1)) -ge 0 ] && read -r ctx_ticket <&4; do
    ctx_pair=$ctx_pipes/$ctx_ticket
    [ -p "$ctx_pair.in" ] && return
  done
  false
}

ctx_exchange() {
  ctx_take_ticket || return
  if [ -n "$ctx_journal" ]; then
    echo "$ctx_ticket" >"$ctx_journal" && export CTX_JOURNAL="$ctx_journal" || return
  fi
  exec 3<>"$ctx_pair.out" 4<"$ctx_pair.out" 3<>"$ctx_pair.in" 5>"$ctx_pair.in" 3>&-
  { printf '%s\0' "$PPID" "$PWD" "$#" "$@" && export -p && printf '\0%s\n%s' "$ctx_input" "$ctx_ticket"; } >&5 || return
  read -r ctx_status ctx_length ctx_errors <&4 || return
  ctx_output=
  [ "$ctx_length" = 0 ] || ctx_output=$(cat <&4 && echo .)
  # In any other locale, bash counts characters.
  LC_ALL=C
  [ "$ctx_length" = 0 ] || [ ${#ctx_output} = $((ctx_length + 1)) ] || return
  [ "$ctx_status" -le 10 ]
}

# Exits with 100 more than the reply's status. Any other status means that nothing was printed.
ctx_ask() {
  trap '' PIPE
  ctx_exchange "$@" >/dev/null 2>&1 || exit 1
  printf %s "${ctx_output%.}"
  printf %b "$ctx_errors" >&2
  exit $((100 + ctx_status))
}

# A shell's read has no time limit. A server changes its pulse while it has work, however long that takes.
ctx_watch() {
  exec >/dev/null 2>&1
  trap 'kill -9 $!; wait; exit' TERM
  ctx_missed=0 ctx_pulse=
  while [ $ctx_missed -lt $ctx_patience ]; do
    LC_ALL=C sleep 1 &
    wait $!
    kill -0 $ctx_asker || exit
    ctx_before=$ctx_pulse
    read -r ctx_pulse <"$ctx_pipes/pulse"
    if [ "$ctx_pulse" = "$ctx_before" ]; then ctx_missed=$((ctx_missed + 1)); else ctx_missed=0; fi
  done
  kill -9 $ctx_asker ${ctx_journal:+"$ctx_server"}
}

ctx_read_input() {
  ctx_input=
  case "$1 $2" in 'hook '* | 'git-hook pre-push') ctx_input=$(LC_ALL=C cat) ;; esac
}

ctx_answer() {
  echo "$*" && git "$@" && printf '\0\0\0'
}

# Git answers a commit's first questions while Node starts. hook/git/early-answers.ts reads them.
ctx_start() {
  [ "$1 $2" = 'git-hook prepare-commit-msg' ] || { ctx_cold "$@"; return; }
  export CTX_EARLY_ANSWERS=1
  {
    ctx_answer var -l &&
      ctx_answer diff --diff-filter=u --raw -z --no-abbrev --no-renames --no-relative --no-color -O/dev/null --cached --
    # The user's own hook script may have set pipefail.
    true
  } 2>/dev/null | ctx_cold "$@"
}

ctx_call() {
  ctx_find_pipes "$@" && ctx_read_input "$@" || { ctx_start "$@"; return; }
  ctx_ask "$@" &
  ctx_asker=$!
  ctx_watch &
  { wait $ctx_asker; ctx_status=$?; kill $!; wait $!; } 2>/dev/null
  case $ctx_status in
    10? | 110) return $((ctx_status - 100)) ;;
    137) export CTX_UNANSWERED=1 ;;
  esac
  export CTX_JOURNAL="$ctx_journal"
  # Under ctx run, Node judges nothing. It knows which events to stop when nobody answers.
  printf '%s\n' "$ctx_input" | ctx_cold "$@"
}

ctx_call "$@"
