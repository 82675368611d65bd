package dev.flipbook.hosts.agent.profile;

import static java.util.Objects.requireNonNull;

import dev.flipbook.hosts.agent.hook.Call;
import dev.flipbook.hosts.agent.hook.Hook;
import dev.flipbook.hosts.agent.hook.Members;
import dev.flipbook.hosts.agent.hook.Mismatch;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.StepHandle;
import java.io.File;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a step of each call of a hooked method, as one section of a profile says. */
final class ProfiledPass implements Hook.Handler {
  /** The innermost step of any profile on each thread. */
  private static final ThreadLocal<@Nullable Open> OPEN = new ThreadLocal<>();

  private static final ClassValue<Boolean> HAS_TO_STRING =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            return type.getMethod("toString").getDeclaringClass() != Object.class;
          } catch (NoSuchMethodException | LinkageError e) {
            return true; // Another of its methods names a class that is missing.
          }
        }
      };

  private final Profile.Section section;
  private final String method;
  private final Profile profile;
  private final Map<List<Object>, PassInfo> infos = new ConcurrentHashMap<>();
  private final Texts texts = new Texts();
  private volatile @Nullable ProfileAdapter adapter;

  /** A step that is running, and the call that began it. */
  private record Open(ProfiledPass pass, Call call, StepHandle step) {}

  ProfiledPass(Profile.Section section, String method, Profile profile) {
    this.profile = profile;
    this.section = section;
    this.method = method;
  }

  @Override
  public Hook.Ending before(Call call) {
    Open outer = OPEN.get();
    if (outer != null && outer.pass == this && call.isOverloadOf(outer.call)) {
      return Hook.Ending.NOTHING;
    }
    PassContext context = PassContext.current();
    giveAdapter(context);
    Object first = call.argumentCount() > 0 ? call.argument(0) : null;
    Object input = value("input", new Expression.Values(call, null, null), first);
    Expression.Values before = new Expression.Values(call, null, input);
    Object given = value("name", before, null);
    String name = given == null || given.toString().isEmpty() ? nameOf(call) : given.toString();
    String unit = relative(Objects.toString(value("unit", before, null), ""));
    Texts.OfStep texts = this.texts.ofStep();
    Object seen = irOf(before, texts::input);
    StepHandle step =
        context.ask(infoOf(name, call, input), unit, outer == null ? null : outer.step, () -> seen);
    if (!step.isAllowed()) {
      return call.skip(call.isVoid() ? null : value("skipped", before, input));
    }
    step.begin(() -> seen);
    OPEN.set(new Open(this, call, step));
    return (result, failure) -> {
      OPEN.set(outer);
      if (failure != null) {
        step.fail(failure);
      } else {
        end(step, call, input, result, texts);
      }
    };
  }

  private void end(
      StepHandle step,
      Call call,
      @Nullable Object input,
      @Nullable Object result,
      Texts.OfStep texts) {
    Expression.Values after;
    Object output;
    try {
      Object usual = returnsNoIr(call, input) ? input : result;
      after =
          new Expression.Values(
              call, result, value("output", new Expression.Values(call, result, input), usual));
      output = irOf(after, texts::output);
    } catch (Throwable e) {
      step.fail(e);
      throw e;
    }
    step.end(() -> texts.mayHideAChange(after.ir()) ? null : output);
  }

  /** A boolean or a count says what the pass did to the IR, which it changed in place. */
  private static boolean returnsNoIr(Call call, @Nullable Object input) {
    return call.isVoid() || (call.returnsNoObject() && !call.canReturn(input));
  }

  private @Nullable Object value(String key, Expression.Values values, @Nullable Object otherwise) {
    Expression expression = section.expressions().get(key);
    return expression == null ? otherwise : expression.of(values);
  }

  /** Returns what instruments get as the IR, or null if the object is not of the profile's type. */
  private @Nullable Object irOf(Expression.Values values, Function<Object, String> byToString) {
    Object ir = values.ir();
    String type = section.words().get("type");
    if (ir == null
        || (type != null && !Members.classBeside(values.call().type(), type).isInstance(ir))) {
      return null;
    }
    if (section.expressions().containsKey("print")) {
      return requireNonNull(adapter).ir(() -> String.valueOf(value("print", values, ir)));
    }
    // Given the object itself, instruments know that it can't be printed.
    return hasToString(ir) ? requireNonNull(adapter).ir(() -> byToString.apply(ir)) : ir;
  }

  private static boolean hasToString(Object ir) {
    return HAS_TO_STRING.get(ir.getClass());
  }

  private void giveAdapter(PassContext context) {
    if (adapter == null) {
      context.addAdapter(profile.adapter());
      adapter = profile.adapter();
    }
  }

  private PassInfo infoOf(String name, Call call, @Nullable Object input) {
    // One overload may return its input, and another not.
    List<Object> key = List.of(name, call.signature());
    PassInfo info = infos.get(key);
    if (info == null) {
      info = PassInfo.of(name);
      if (section.patterns().containsKey("skip") ? !matches("skip", name) : !canBeSkipped(call)) {
        info = info.asMandatory();
      } else if (matches("keep", name)) {
        info = info.asEssential();
      }
      infos.put(key, info);
    }
    if (info.isMandatory() || call.isVoid()) {
      return info;
    }
    Object substitute = value("skipped", new Expression.Values(call, null, input), input);
    if (call.canReturn(substitute)) {
      return info;
    }
    if (section.expressions().containsKey("skipped")) {
      throw new Mismatch("what 'skipped' gives is no " + call.resultType());
    }
    return info.asMandatory();
  }

  private boolean matches(String key, String name) {
    return section.patterns().getOrDefault(key, List.of()).stream()
        .anyMatch(pattern -> pattern.matcher(name).matches());
  }

  /**
   * Generic types are compared, since {@code B run(A)} and {@code T run(T)} look alike at a call.
   * The class of a lambda has none, so there the interface decides.
   */
  private boolean canBeSkipped(Call call) {
    if (call.isVoid() || section.expressions().containsKey("skipped")) {
      return true;
    }
    try {
      return isDeclaredToReturnItsInput(call);
    } catch (LinkageError | TypeNotPresentException e) {
      // Reflection loads the classes of all methods, and the program may lack some.
      return call.returnsTypeOfFirstArgument();
    }
  }

  private boolean isDeclaredToReturnItsInput(Call call) {
    for (Method declared : Members.named(call.receiver().getClass(), method)) {
      if (!declared.isBridge() && !declared.getDeclaringClass().isHidden() && call.fits(declared)) {
        return returnsItsInput(declared);
      }
    }
    return Members.named(call.type(), method).stream().anyMatch(ProfiledPass::returnsItsInput);
  }

  private static boolean returnsItsInput(Method method) {
    return method.getParameterCount() > 0
        && method.getGenericReturnType().equals(method.getGenericParameterTypes()[0]);
  }

  /**
   * The JVM numbers the classes of lambdas anew in each run, so those are named for where they are
   * written.
   */
  private String nameOf(Call call) {
    if (call.isStatic()) {
      return method;
    }
    Class<?> type = call.receiver().getClass();
    String name = type.getName().substring(type.getName().lastIndexOf('.') + 1);
    if (name.contains("$$Lambda")) {
      return name.substring(0, name.indexOf("$$Lambda")) + ".lambda";
    }
    String simple = type.isAnonymousClass() ? name : type.getSimpleName();
    return simple.length() > 1 && simple.endsWith("$")
        ? simple.substring(0, simple.length() - 1)
        : simple;
  }

  /** An absolute path would keep the runs in two checkouts from lining up. */
  private static String relative(String unit) {
    String here = System.getProperty("user.dir") + File.separator;
    return unit.startsWith(here) ? unit.substring(here.length()) : unit;
  }
}
