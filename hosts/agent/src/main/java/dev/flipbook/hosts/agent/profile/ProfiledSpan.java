package dev.flipbook.hosts.agent.profile;

import dev.flipbook.hosts.agent.hook.Call;
import dev.flipbook.hosts.agent.hook.Hook;
import dev.flipbook.pipeline.GroupHandle;
import dev.flipbook.pipeline.PassContext;
import java.util.concurrent.atomic.AtomicLong;

/** Makes each call of a hooked method a named run, or a group, of the steps inside it. */
public final class ProfiledSpan implements Hook.Handler {
  private static final int LONGEST_NAME = 84;

  private final Section section;
  private final AtomicLong runs = new AtomicLong();

  ProfiledSpan(Section section) {
    this.section = section;
  }

  @Override
  public Hook.Ending before(Call call) {
    Expression.Values values = Expression.Values.of(call);
    if (!section.appliesTo(call, values)) {
      return Hook.Ending.NOTHING;
    }
    return section.has("run") ? run(call, values) : group(values);
  }

  /** A run inside another is a part of that one, as when one overload calls the next. */
  private Hook.Ending run(Call call, Expression.Values values) {
    if (Place.current().runner() != null) {
      return Hook.Ending.NOTHING;
    }
    String name = section.text("run", values.numbered(runs.incrementAndGet()), "");
    PassContext run = PassContext.builder().name(runName(name.isBlank() ? "run" : name)).build();
    return Place.inRun(run, call.receiver(), "")
        .during(
            (result, failure) -> {
              if (failure != null) {
                run.failRun();
              }
              run.close();
            });
  }

  private Hook.Ending group(Expression.Values values) {
    Place place = Place.current();
    String name = section.text("group", values, "");
    GroupHandle group =
        place.context().beginGroup(name.isBlank() ? "group" : name, place.step(), () -> null);
    return (result, failure) -> {
      if (failure != null) {
        group.fail(failure);
      } else {
        group.end(() -> null);
      }
    };
  }

  /** Returns the start of a text such as a query, on one line. */
  public static String runName(String text) {
    String line = text.strip().replaceAll("\\s+", " ");
    int length = Math.min(line.codePointCount(0, line.length()), LONGEST_NAME);
    return line.substring(0, line.offsetByCodePoints(0, length)).strip();
  }
}
