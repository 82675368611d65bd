package dev.flipbook.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Sequential} or a {@link Fixpoint}. Each run of one is a {@link Group} to instruments.
 *
 * @param <T> the IR
 */
public abstract class PassGroup<T> extends Pass<T> {
  private final String name;
  final List<Pass<T>> members;

  PassGroup(String name, List<? extends Pass<T>> members) {
    if (name.isEmpty()) {
      throw new IllegalArgumentException("a group needs a name");
    }
    this.name = name;
    this.members = new ArrayList<>(List.copyOf(members));
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  final T run(Lane lane, PassContext context, T ir) {
    return run(lane, context, ir, null);
  }

  private T run(Lane lane, PassContext context, T ir, @Nullable Set<String> changers) {
    Audience audience = context.lineage.audience;
    if (audience.isEmpty()) {
      return body(lane, context, ir, changers);
    }
    Step parent = lane.parentIn(context);
    Group group = new Group(context, audience, name, parent, lane.groupIn(context, parent));
    Group outer = lane.group;
    GroupEvents.start(lane, group, ir);
    lane.group = group;
    T result;
    try {
      result = body(lane, context, ir, changers);
    } catch (Throwable cause) {
      GroupEvents.fail(lane, group, cause);
      throw cause;
    } finally {
      lane.group = outer;
    }
    GroupEvents.end(lane, group, result);
    return result;
  }

  abstract T body(Lane lane, PassContext context, T ir, @Nullable Set<String> changers);

  /** Runs each member once, adding to {@code changers} the passes that changed the IR. */
  final T round(Lane lane, PassContext context, T input, @Nullable Set<String> changers) {
    T ir = input;
    for (int i = 0; i < members.size(); i++) {
      Pass<T> member = members.get(i);
      if (changers == null) {
        ir = member.run(lane, context, ir);
      } else if (member instanceof PassGroup<T> group) {
        ir = group.run(lane, context, ir, changers);
      } else {
        IrAdapter<Object> adapter = context.adapters.of(ir);
        Object before = Content.remember(adapter, ir);
        ir = member.run(lane, context, ir);
        if (!Content.same(adapter, before, context.adapters.of(ir), ir)) {
          changers.add(member.name());
        }
      }
    }
    return ir;
  }

  @Override
  final void visit(BiConsumer<PassInfo, Boolean> visitor) {
    members.forEach(member -> member.visit(visitor));
  }

  final String memberList(int optLevel) {
    return members.stream()
        .map(member -> member.describe(optLevel))
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining(","));
  }
}
