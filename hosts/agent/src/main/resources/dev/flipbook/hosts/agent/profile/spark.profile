# Spark SQL 3.5 and 4. The class Spark adds the queries, phases and batches around these steps.
in = org.apache.spark.sql.
type = org.apache.spark.sql.catalyst.plans.QueryPlan
immutable = true
extension = plan
# By default the text is cut at "more fields", which could hide a change. Versions add parameters.
print = ir.treeString(true, false, java.lang.Integer#MAX_VALUE, false, false) | ir.treeString(true, false, java.lang.Integer#MAX_VALUE, false)
# The ids that Spark counts across the JVM. The first mention of one stands for where it is made.
renamable = (?<defines>\[id=#\d+\])
renamable = (?<defines>#\d+)
renamable = (?<defines>plan_id=\d+)
renamable = (?<=CTERelation(?:Def|Ref) )(?<defines>\d+)
renamable = (?<defines>CommonExpressionId\(\d+)
# The lines of the tree, which shift whenever a node is added above.
decoration = ^[ :+-]+

# Rules are applied in several classes beside RuleExecutor, always through this type.
hook = org.apache.spark.sql.catalyst.rules.Rule#apply
exact = true
# Code generation has rules for expressions, which it caches.
when = org.apache.spark.sql.catalyst.plans.QueryPlan#class.isInstance(arg1)
name = this.ruleName.replaceAll("^.*?([^.$]+)(?:\$\$anon.*|\$*)$", "$1")
output = result
skipped = ir
# Only an optimizer can spare some.
keep = .*

hook = org.apache.spark.sql.execution.QueryExecution$#createSparkPlan
exact = true
name = "SparkPlanner"
input = arg3 | arg2
output = result
skip = none
