package dev.flipbook.hosts.agent.profile;

import dev.flipbook.hosts.agent.hook.Call;
import dev.flipbook.hosts.agent.hook.Hook;
import dev.flipbook.hosts.agent.hook.Members;
import dev.flipbook.hosts.agent.hook.Mismatch;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.StepHandle;
import dev.flipbook.pipeline.UnitPath;
import java.io.File;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a step of each call of a hooked method, as one section of a profile says. */
final class ProfiledPass implements Hook.Handler {
  private final Section section;
  private final boolean hasWildcard;
  private final Profile profile;
  private final Map<String, Map<String, Infos>> infos = new ConcurrentHashMap<>();

  /** A step that is running, and the call that began it. */
  record Open(
      ProfiledPass pass,
      Call call,
      String name,
      UnitPath unit,
      @Nullable Object input,
      StepHandle step) {}

  /** A pass as the profile has it, and as it is where it can be spared. */
  private record Infos(PassInfo usual, PassInfo spared) {}

  ProfiledPass(Section section, boolean hasWildcard, Profile profile) {
    this.profile = profile;
    this.section = section;
    this.hasWildcard = hasWildcard;
  }

  @Override
  public Hook.Ending before(Call call) {
    Place place = Place.current();
    Open outer = place.open();
    Expression.Values start = Expression.Values.of(call);
    if ((outer != null && outer.pass == this && call.isOverloadOf(outer.call))
        || !section.appliesTo(call, start)) {
      return Hook.Ending.NOTHING;
    }
    Object input =
        section.value("input", start, call.argumentCount() > 0 ? call.argument(0) : null);
    Expression.Values before = start.with(null, input);
    String given = section.text("name", before, "");
    String name = given.isEmpty() ? nameOf(call) : given;
    UnitPath unit = unitOf(before, place);
    if (outer != null
        && outer.input == input
        && outer.name.equalsIgnoreCase(name)
        && outer.unit.equals(unit)) {
      return Hook.Ending.NOTHING; // The step that has begun hands its work on.
    }
    PassContext context = place.context();
    context.addAdapter(printsByClass() ? profile.adapterBeside(call.type()) : profile.wrappers());
    Texts.OfStep texts = profile.texts().ofStep();
    Object seen = irOf(before, texts::input);
    StepHandle step =
        context.ask(infoOf(name, call, before, place), unit, place.step(), () -> seen);
    if (!step.isAllowed()) {
      return call.skip(call.isVoid() ? null : section.value("skipped", before, input));
    }
    step.begin(() -> seen);
    return place
        .inside(new Open(this, call, name, unit, input, step))
        .during(
            (result, failure) -> {
              if (failure != null) {
                step.fail(failure);
              } else {
                end(step, call, before.with(result, input), texts);
              }
            });
  }

  private void end(StepHandle step, Call call, Expression.Values ended, Texts.OfStep texts) {
    Expression.Values after;
    Object output;
    try {
      Object usual = returnsNoIr(call, ended.ir()) ? ended.ir() : ended.result();
      after = ended.with(ended.result(), section.value("output", ended, usual));
      output = irOf(after, texts::output);
    } catch (Throwable e) {
      step.fail(e);
      throw e;
    }
    if (section.isImmutable() && after.ir() != null && after.ir() == ended.ir()) {
      step.endUnchanged(() -> output);
    } else {
      step.end(() -> texts.mayHideAChange(after.ir()) ? null : output);
    }
  }

  private boolean printsByClass() {
    return section.isImmutable() && profile.printsByClass(section);
  }

  private UnitPath unitOf(Expression.Values values, Place place) {
    String unit = section.has("unit") ? relative(section.text("unit", values, "")) : place.unit();
    String part = section.text("part", values, "");
    UnitPath path = unit.isEmpty() ? UnitPath.WHOLE : UnitPath.WHOLE.child(unit);
    return part.isEmpty() ? path : path.child(part);
  }

  /** A boolean or a count says what the pass did to the IR, which it changed in place. */
  private static boolean returnsNoIr(Call call, @Nullable Object input) {
    return call.isVoid() || (call.returnsNoObject() && !call.canReturn(input));
  }

  /** Returns what instruments get as the IR, or null if the object is not of the profile's type. */
  private @Nullable Object irOf(Expression.Values values, Function<Object, String> byDefault) {
    Object ir = values.ir();
    String type = section.words().get("type");
    if (ir == null
        || "none".equals(section.words().get("print"))
        || (type != null && !profile.classes().find(values.beside(), type).isInstance(ir))) {
      return null;
    } else if (printsByClass()) {
      return ir;
    } else if (section.has("print")) {
      return profile.wrappers().wrap(() -> section.print(values));
    }
    // Given the object itself, instruments print its fields, or know that they can't.
    return Texts.printsItself(ir) ? profile.wrappers().wrap(() -> byDefault.apply(ir)) : ir;
  }

  private PassInfo infoOf(String name, Call call, Expression.Values values, Place place) {
    // One overload may return its input, and another not.
    Map<String, Infos> byName =
        infos.computeIfAbsent(call.signature(), unused -> new ConcurrentHashMap<>());
    Infos known = byName.get(name);
    if (known == null) {
      boolean skippable = section.has("skip") ? section.matches("skip", name) : canBeSkipped(call);
      PassInfo info = skippable ? PassInfo.of(name) : PassInfo.of(name).asMandatory();
      known =
          new Infos(skippable && section.matches("keep", name) ? info.asEssential() : info, info);
      byName.put(name, known);
    }
    PassInfo info = place.spares(name) ? known.spared : known.usual;
    if (info.isMandatory()) {
      return info;
    } else if (!section.holds("skippable", values, true)) {
      return info.asMandatory();
    } else if (call.isVoid() || call.canReturn(section.value("skipped", values, values.ir()))) {
      return info;
    } else if (section.has("skipped")) {
      throw new Mismatch("what 'skipped' gives is no " + call.resultType());
    }
    return info.asMandatory();
  }

  /**
   * Generic types are compared, since {@code B run(A)} and {@code T run(T)} look alike at a call.
   * The class of a lambda has none, so there the interface decides.
   */
  private boolean canBeSkipped(Call call) {
    if (call.isVoid() || section.has("skipped")) {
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
    for (Method declared : Members.named(call.receiver().getClass(), call.method())) {
      if (!declared.isBridge() && !declared.getDeclaringClass().isHidden() && call.fits(declared)) {
        return returnsItsInput(declared);
      }
    }
    return Members.named(call.type(), call.method()).stream()
        .anyMatch(ProfiledPass::returnsItsInput);
  }

  private static boolean returnsItsInput(Method method) {
    return method.getParameterCount() > 0
        && method.getGenericReturnType().equals(method.getGenericParameterTypes()[0]);
  }

  private String nameOf(Call call) {
    if (call.isStatic()) {
      return call.method();
    }
    String type = ClassNames.ofPass(call.receiver().getClass());
    return hasWildcard ? type + "." + call.method() : type;
  }

  /** An absolute path would keep the runs in two checkouts from lining up. */
  private static String relative(String unit) {
    String here = System.getProperty("user.dir") + File.separator;
    return unit.startsWith(here) ? unit.substring(here.length()) : unit;
  }
}
