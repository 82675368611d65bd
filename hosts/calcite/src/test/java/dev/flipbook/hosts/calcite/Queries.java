package dev.flipbook.hosts.calcite;

import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.PassContext;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.java.ReflectiveSchema;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.plan.ConventionTraitDef;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.plan.volcano.VolcanoPlanner;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelCollationTraitDef;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;

/**
 * Queries over a schema like TPC-H's, planned by Hep and then Volcano. As a consumer, a timed
 * batch.
 */
public final class Queries implements Consumer<String> {
  static final String JOIN =
      """
      select c.name, sum(l.price * (1 - l.discount)) as revenue
      from customer c, orders o, lineitem l
      where c.custkey = o.custkey and l.orderkey = o.orderkey and c.segment = 'BUILDING'
      group by c.name order by revenue desc limit 10""";

  static final String EXISTS =
      """
      select o.priority, count(*) from orders o
      where exists (select * from lineitem l where l.orderkey = o.orderkey and l.discount > 0.05)
      group by o.priority""";

  static final String IN =
      """
      select name from customer
      where custkey in (select custkey from orders group by custkey having count(*) > 3)""";

  static final List<String> ALL = List.of(JOIN, EXISTS, IN);

  /** One for all batches, as {@code FLIPBOOK} gives one for the process. */
  private PassContext context;

  /** A table for each field. */
  public static final class Shop {
    public final Customer[] customer = {};
    public final Order[] orders = {};
    public final Item[] lineitem = {};
  }

  /** A row. */
  public static final class Customer {
    public int custkey;
    public String name;
    public String segment;
  }

  /** A row. */
  public static final class Order {
    public int orderkey;
    public int custkey;
    public String priority;
  }

  /** A row. */
  public static final class Item {
    public int orderkey;
    public double price;
    public double discount;
  }

  /** A way to get the two planners. */
  record Planners(Function<HepProgram, HepPlanner> hep, Supplier<VolcanoPlanner> volcano) {
    static final Planners PLAIN = new Planners(HepPlanner::new, VolcanoPlanner::new);
    static final Planners WATCHED =
        new Planners(WatchedHepPlanner::new, WatchedVolcanoPlanner::new);
    static final Planners ATTACHED =
        new Planners(
            program -> attached(new HepPlanner(program)), () -> attached(new VolcanoPlanner()));

    private static <P extends RelOptPlanner> P attached(P planner) {
      RuleWatcher.attach(planner);
      return planner;
    }
  }

  static String plan(String sql, Planners planners) {
    return plan(sql, planners, List.of(), List.of());
  }

  static String plan(
      String sql, Planners planners, List<RelOptRule> moreHep, List<RelOptRule> moreVolcano) {
    VolcanoPlanner volcano = planners.volcano.get();
    volcano.addRelTraitDef(ConventionTraitDef.INSTANCE);
    volcano.addRelTraitDef(RelCollationTraitDef.INSTANCE);
    RelOptUtil.registerDefaultRules(volcano, false, false);
    moreVolcano.forEach(volcano::addRule);
    HepPlanner hep =
        planners.hep.apply(
            HepProgram.builder()
                .addRuleInstance(CoreRules.FILTER_SUB_QUERY_TO_CORRELATE)
                .addRuleCollection(
                    List.of(
                        CoreRules.FILTER_INTO_JOIN,
                        CoreRules.PROJECT_MERGE,
                        CoreRules.FILTER_REDUCE_EXPRESSIONS))
                .addRuleCollection(moreHep)
                .build());
    hep.setRoot(convert(sql, volcano));
    RelNode rewritten = hep.findBestExp();
    volcano.setRoot(
        volcano.changeTraits(
            rewritten, rewritten.getTraitSet().replace(EnumerableConvention.INSTANCE).simplify()));
    return RelOptUtil.toString(volcano.findBestExp());
  }

  private static RelNode convert(String sql, VolcanoPlanner planner) {
    JavaTypeFactoryImpl types = new JavaTypeFactoryImpl();
    CalciteSchema root = CalciteSchema.createRootSchema(false);
    root.add("shop", new ReflectiveSchema(new Shop()));
    CalciteCatalogReader catalog =
        new CalciteCatalogReader(
            root,
            List.of("shop"),
            types,
            CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.CASE_SENSITIVE, "false"));
    SqlValidator validator =
        SqlValidatorUtil.newValidator(
            SqlStdOperatorTable.instance(),
            catalog,
            types,
            SqlValidator.Config.DEFAULT.withIdentifierExpansion(true));
    try {
      return new SqlToRelConverter(
              null,
              validator,
              catalog,
              RelOptCluster.create(planner, new RexBuilder(types)),
              StandardConvertletTable.INSTANCE,
              SqlToRelConverter.config())
          .convertQuery(
              SqlParser.create(sql, SqlParser.config().withUnquotedCasing(Casing.UNCHANGED))
                  .parseQuery(),
              true,
              true)
          .rel;
    } catch (SqlParseException e) {
      throw new IllegalArgumentException(e);
    }
  }

  @Override
  public void accept(String flags) {
    if (flags.isEmpty()) {
      ALL.forEach(sql -> plan(sql, Planners.PLAIN));
      return;
    }
    if (context == null) {
      context = PassContext.builder().flags(Flags.parse(flags, "flags")).closeAtExit().build();
    }
    context.call(() -> ALL.stream().map(sql -> plan(sql, Planners.WATCHED)).toList());
  }

  /** Plans the join under the options of {@code FLIPBOOK}. */
  public static void main(String[] arguments) {
    System.out.print(plan(JOIN, Planners.WATCHED));
  }
}
