package dev.flipbook.hosts.agent.profile;

import dev.flipbook.hosts.agent.hook.Hook;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.StepHandle;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where a thread's next step goes: into which run, on which unit, and inside which other step. */
public final class Place {
  private static final Place NOWHERE = new Place(null, null, "", null, pass -> false);
  private static final ThreadLocal<@Nullable Place> CURRENT = new ThreadLocal<>();

  private final @Nullable PassContext run;
  private final @Nullable Object runner;
  private final String unit;
  private final ProfiledPass.@Nullable Open open;
  private final Predicate<String> spares;

  private Place(
      @Nullable PassContext run,
      @Nullable Object runner,
      String unit,
      ProfiledPass.@Nullable Open open,
      Predicate<String> spares) {
    this.run = run;
    this.runner = runner;
    this.unit = unit;
    this.open = open;
    this.spares = spares;
  }

  public static Place current() {
    Place place = CURRENT.get();
    return place != null ? place : NOWHERE;
  }

  /** Returns the start of a run, which {@code runner} stands for in expressions. */
  public static Place inRun(PassContext run, Object runner, String unit) {
    return new Place(run, runner, unit, null, pass -> false);
  }

  /** Returns this place, but with passes that can be spared here though the profile keeps them. */
  public Place sparing(Predicate<String> names) {
    return new Place(run, runner, unit, open, names);
  }

  Place inside(ProfiledPass.Open step) {
    return new Place(run, runner, unit, step, pass -> false);
  }

  /** Makes this the thread's place until the call ends, and then goes on to an ending. */
  public Hook.Ending during(Hook.Ending ending) {
    Place outer = CURRENT.get();
    CURRENT.set(this);
    return (result, failure) -> {
      CURRENT.set(outer);
      ending.after(result, failure);
    };
  }

  public PassContext context() {
    return run != null ? run : PassContext.current();
  }

  public @Nullable Object runner() {
    return runner;
  }

  public @Nullable StepHandle step() {
    return open == null ? null : open.step();
  }

  ProfiledPass.@Nullable Open open() {
    return open;
  }

  String unit() {
    return unit;
  }

  boolean spares(String pass) {
    return spares.test(pass);
  }
}
