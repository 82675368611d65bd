import io.trino.Session;
import io.trino.plugin.tpch.TpchConnectorFactory;
import io.trino.testing.LocalQueryRunner;
import io.trino.testing.TestingSession;
import java.util.Map;

/** Runs each argument as a query of Trino, and prints its rows. It knows nothing of Flipbook. */
public class Tpch {
  public static void main(String[] queries) {
    // A library that measures objects would try to attach a debugger to this JVM.
    System.setProperty("jol.skipDynamicAttach", "true");
    System.setProperty("jol.skipHotspotSAAttach", "true");
    Session session =
        TestingSession.testSessionBuilder().setCatalog("tpch").setSchema("tiny").build();
    try (LocalQueryRunner runner = LocalQueryRunner.create(session)) {
      runner.createCatalog("tpch", new TpchConnectorFactory(1), Map.of());
      for (String query : queries) {
        runner.execute(query).getMaterializedRows().forEach(System.out::println);
      }
    }
  }
}
