# Stands in for a compiler, whose command line is "$@". It asks Flipbook what to run, runs that, and
# reports the status, until it is told to exit. So the compiler keeps the build's own streams,
# environment and limits. The lines above this one set flipbook_home and flipbook_pid, and take
# Flipbook out of the environment.

flipbook_own=$flipbook_home/calls/$$
flipbook_status=-
{
  printf '%s\0' "$PWD" "$@" >"$flipbook_own.words" &&
    { [ -p "$flipbook_own.reply" ] || "$flipbook_mkfifo" "$flipbook_own.reply"; }
} 2>/dev/null || exec "$@"

while kill -0 "$flipbook_pid" 2>/dev/null && [ -p "$flipbook_home/requests" ]; do
  # Opened for reading and writing, a pipe never waits for its other end.
  {
    echo "$$ $flipbook_status" 1<>"$flipbook_home/requests"
    read -r flipbook_status <&9
  } 9<>"$flipbook_own.reply"
  # shellcheck disable=SC1090 # Flipbook has just written it.
  . "$flipbook_own.script"
  flipbook_status=$?
done
exec "$@"
