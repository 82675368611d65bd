# Runs the jar named by FLIPBOOK_JAR with the script's arguments. Sourced by both launchers.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
java=$(command -v "$java") || { echo "error: Flipbook needs Java 17 or later" >&2; exit 1; }

# In the C locale the JVM can't name a file that has other than ASCII in its path.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  *[Uu][Tt][Ff]*8*) ;;
  *)
    # A native build may name any file. It gets its own locale back.
    case "$* " in
      *--attach[\ =]clang\ * | *--attach[\ =]gcc\ * | *--attach[\ =]rustc\ * | *--attach[\ =]llvm\ * | *--attach[\ =]mlir\ *)
        export FLIPBOOK_LC_ALL="${LC_ALL:-}" LC_ALL=C.UTF-8
        ;;
    esac
    case "$* $PWD $FLIPBOOK_JAR ${FLIPBOOK:-}" in *[!\ -~]*) export LC_ALL=C.UTF-8 ;; esac
    ;;
esac

# An archive of loaded classes halves the start-up. It suits one jar and one JVM; a JVM that it
# does not suit ignores it. Where it can't be written, Flipbook runs without.
archive=${FLIPBOOK_JAR%.jar}-$(printf %s "$java" | cksum | tr -d ' ').jsa
if [ -w "${archive%/*}" ] && [ -z "$(find "$archive" -newer "$FLIPBOOK_JAR" 2>/dev/null)" ]; then
  scratch=$(mktemp -d)
  cat >"$scratch/Warm.java" <<'JAVA'
class Warm {
  static final int[] TABLE = {1, 2};
  /** Uses most of the language, so that most of the compiler is loaded. */
  static long f(int[] a, int n, double x) {
    long s = 0; // sum
    for (int i = 0; i < n && i < a.length; i++) {
      if (a[i] > 0) { s += g(a[i]) * 8 + n / 4; } else { a[i] = (int) Math.abs(x * 2.5); }
    }
    for (int v : TABLE) { while (v-- > 0) { s ^= v; } }
    return s;
  }
  static int g(int n) { return switch (n) { case 0 -> 1 + 2; default -> n > 1 ? n : -n; }; }
}
JAVA
  (unset FLIPBOOK; "$java" -XX:ArchiveClassesAtExit="$archive.$$" -XX:+UseParallelGC -jar "$FLIPBOOK_JAR" \
    run "$scratch/Warm.java" -O3 --time --print-changed --dump "$scratch/dump") </dev/null >/dev/null 2>&1 || :
  [ -f "$archive.$$" ] || : >"$archive.$$"
  mv -f "$archive.$$" "$archive"
  rm -rf "$scratch"
fi
[ -s "$archive" ] && share=-XX:SharedArchiveFile=$archive || share=-Xshare:auto

# A run of small files is over before the optimizing JIT has paid for itself. Waiting longer before
# the simple JIT compiles a method saves it another twentieth of its CPU time.
jit=
if [ "${1:-}" = run ]; then
  jit='-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=4'
  for argument do
    if [ "$argument" = - ] || { [ -f "$argument" ] && [ "$(wc -c <"$argument")" -gt 500000 ]; }; then
      jit=
    fi
  done
fi

# A long log is read in seconds, and with its usual inlining the optimizing JIT is busy for all of them.
case ${1:-} in
  log | diff | blame | find | compare | view) jit='-XX:FreqInlineSize=50 -XX:MaxInlineLevel=6' ;;
esac

# These mostly wait for another program, and should leave it the processors.
case ${1:-} in
  bisect | watch) jit=-XX:TieredStopAtLevel=1 ;;
esac

# The property keeps JDK 24 and later from warning about JMH.
# shellcheck disable=SC2086 # These two variables are lists of words.
exec "$java" "$share" -Xlog:disable -XX:+UseParallelGC -XX:-UsePerfData $jit \
  -Dsun.misc.unsafe.memory.access=allow ${FLIPBOOK_JAVA_OPTS:-} -jar "$FLIPBOOK_JAR" "$@"
