package dev.flipbook.ir;

import dev.flipbook.pipeline.SourceLocation;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the statements and exits of one function come from. Equal statements may come from
 * different places, so they count by identity.
 */
final class Locations {
  static final Locations NONE = new Locations(Map.of());

  private final Map<Object, SourceLocation> byNode;

  private Locations(Map<Object, SourceLocation> byNode) {
    this.byNode = byNode;
  }

  boolean isEmpty() {
    return byNode.isEmpty();
  }

  @Nullable SourceLocation of(Object node) {
    return byNode.isEmpty() ? null : byNode.get(node);
  }

  /**
   * Returns the locations of a body that takes another's place. What is new and was given none has
   * that of the old statement with the same result, or else that of the statement around it.
   */
  Locations carriedTo(Body body, Map<Object, SourceLocation> given) {
    if (byNode.isEmpty() && given.isEmpty()) {
      return NONE;
    }
    Carrier carrier = new Carrier(given);
    carrier.carry(body, null);
    return new Locations(carrier.carried);
  }

  private final class Carrier {
    private final Map<Object, SourceLocation> given;
    private final IdentityHashMap<Object, SourceLocation> carried =
        new IdentityHashMap<>(byNode.size());
    private @Nullable Map<Var, SourceLocation> byResult;

    Carrier(Map<Object, SourceLocation> given) {
      this.given = given;
    }

    void carry(Body body, @Nullable SourceLocation around) {
      for (Stmt statement : body.statements()) {
        SourceLocation own = keep(statement, statement.results(), around);
        for (Body inner : statement.bodies()) {
          carry(inner, own);
        }
      }
      keep(body.exit(), List.of(), around);
    }

    private @Nullable SourceLocation keep(
        Object node, List<Var> results, @Nullable SourceLocation around) {
      SourceLocation location = of(node);
      location = location != null ? location : given.get(node);
      location = location != null || results.isEmpty() ? location : byResult().get(results.get(0));
      location = location != null ? location : around;
      if (location != null) {
        carried.put(node, location);
      }
      return location;
    }

    private Map<Var, SourceLocation> byResult() {
      if (byResult == null) {
        byResult = new HashMap<>();
        for (Map.Entry<Object, SourceLocation> old : byNode.entrySet()) {
          for (Var result :
              old.getKey() instanceof Stmt statement ? statement.results() : List.<Var>of()) {
            byResult.put(result, old.getValue());
          }
        }
      }
      return byResult;
    }
  }
}
