package dev.flipbook.hosts.agent.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.hosts.agent.boot.Bridge;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;

/** The JVM is the judge: a rewritten class must verify, and do what the original does. */
class CallSitesTest {
  private static final List<String> SEEN = new ArrayList<>();

  /** What is hooked. A pass that is given "skip" is skipped. */
  public interface Phase {
    long apply(long wide, double other, String text);
  }

  public static class Base implements Phase {
    @Override
    public long apply(long wide, double other, String text) {
      if (text.equals("throw")) {
        throw new IllegalStateException("thrown");
      }
      return wide + (long) other;
    }
  }

  /**
   * Makes calls with wide values beneath them on the stack, inside handlers, and before an object
   * exists.
   */
  public static final class Caller extends Base implements Function<String, String> {
    @Override
    public long apply(long wide, double other, String text) {
      return 2 * super.apply(wide, other, text);
    }

    @Override
    // The reference and the allocation are the bytecode that is tested.
    @SuppressWarnings({"UnnecessaryMethodReference", "UnnecessaryStringBuilder"})
    public String apply(String text) {
      Phase phase = this;
      Phase reference = new Base()::apply;
      StringBuilder out = new StringBuilder();
      try {
        out.append(0.5 + 7L * phase.apply(1, 2.5, text));
        out.append(new StringBuilder(" " + (text.isEmpty() ? 0 : reference.apply(3, 4, text))));
      } catch (IllegalStateException e) {
        out.append(e.getMessage());
      } finally {
        out.append(" end");
      }
      return out.toString();
    }
  }

  private static Function<String, String> rewritten;

  @BeforeAll
  @SuppressWarnings("unchecked") // The class is Caller, from another loader.
  static void rewrite() throws IOException, ReflectiveOperationException {
    Hook hook =
        new Hook(
            "test",
            Phase.class.getName(),
            "apply",
            call -> {
              SEEN.add(call.argument(0) + " " + call.argument(1));
              return "skip".equals(call.argument(2))
                  ? call.skip(100L)
                  : (result, failure) ->
                      SEEN.add(failure == null ? "gave " + result : failure.getMessage());
            });
    Hooks hooks = new Hooks(List.of(hook));
    assertThat(Bridge.install(hooks)).isTrue();
    Set<String> owners =
        Set.of(Type.getInternalName(Phase.class), Type.getInternalName(Base.class));
    byte[] bytes =
        CallSites.rewrite(
            new ClassReader(Caller.class.getName()),
            (owner, method) ->
                owners.contains(owner) && method.equals("apply") ? List.of(hook) : List.of(),
            hooks);
    Class<?> caller =
        new ClassLoader(CallSitesTest.class.getClassLoader()) {
          final Class<?> defined = defineClass(Caller.class.getName(), bytes, 0, bytes.length);
        }.defined;
    rewritten = (Function<String, String>) caller.getConstructor().newInstance();
  }

  @BeforeEach
  void forget() {
    SEEN.clear();
  }

  /**
   * The reference is called through the hooked type, and so is seen around itself. A super call is
   * not seen.
   */
  @Test
  void eachCallIsSeenWithItsArgumentsAndItsResult() {
    assertThat(rewritten.apply("run")).isEqualTo(new Caller().apply("run"));
    assertThat(SEEN).containsExactly("1 2.5", "gave 6", "3 4.0", "3 4.0", "gave 7", "gave 7");
  }

  @Test
  void anExceptionIsSeenAndStillReachesTheCallersHandler() {
    assertThat(rewritten.apply("throw")).isEqualTo(new Caller().apply("throw"));
    assertThat(SEEN).containsExactly("1 2.5", "thrown");
  }

  @Test
  void aSkippedCallGivesItsSubstitute() {
    assertThat(rewritten.apply("skip")).isEqualTo("700.5 100 end");
  }

  @Test
  void aClassWithNoSuchCallIsNotParsed() throws IOException {
    Hook hook = new Hook("test", "a.B", "run", call -> Hook.Ending.NOTHING);
    ClassReader caller = new ClassReader(Caller.class.getName());
    assertThat(
            CallSites.mayBeIn(
                caller, (owner, method) -> method.equals("run") ? List.of(hook) : List.of()))
        .isFalse();
    assertThat(
            CallSites.mayBeIn(
                caller, (owner, method) -> method.equals("append") ? List.of(hook) : List.of()))
        .isTrue();
  }
}
