# Trino's planner. Each query is a run, and a step is an optimizer, or a rule inside one.
in = io.trino.
extension = plan
immutable = true
# The ids that the planner counts within a query.
renamable = \b[a-z]\w*_(?<defines>\d+)\b
decoration = ^[ │├└─]+
print = io.trino.sql.planner.planprinter.PlanPrinter#textLogicalPlan(ir, run.symbolAllocator.types, run.metadata, run.plannerContext.functionManager, io.trino.cost.StatsAndCosts#empty(), run.session, 0, false) | io.trino.sql.SqlFormatter#formatSql(ir)

hook = io.trino.sql.planner.LogicalPlanner#plan
run = "q" + count + " " + (io.trino.sql.SqlFormatter#formatSql(arg1.statement) | "")

hook = io.trino.sql.planner.LogicalPlanner#planStatement
name = "plan"
input = arg2
output = result
skip = none

hook = io.trino.sql.planner.optimizations.PlanOptimizer#optimize
# A wrapper that only counts has the name of what it wraps, so the two calls are one step.
name = this.delegate.class.simpleName | null
keep = IterativeOptimizer|Add(Local)?Exchanges|BeginTableWrite|Check.*|Transform.*|RemoveUnsupported.*|Determine.*|ReplicateJoinAndSemiJoinInDelete

# A rule works on the part of the plan beneath one node.
hook = io.trino.sql.planner.iterative.Rule#apply
part = "node " + ir.id
output = result.transformedPlan.orElse(ir)
print = io.trino.sql.planner.planprinter.PlanPrinter#textLogicalPlan(io.trino.sql.planner.iterative.Plans#resolveGroupReferences(ir, arg3.lookup), run.symbolAllocator.types, run.metadata, run.plannerContext.functionManager, io.trino.cost.StatsAndCosts#empty(), run.session, 0, false)
skipped = io.trino.sql.planner.iterative.Rule$Result#empty()
# These rewrite what no worker can execute.
keep = .*ExpressionRewrite|(Desugar|Implement|Transform|Decorrelate|Determine|Rewrite|AddExchanges|RemoveUnreferenced|RemoveRedundantEnforce).*|PushPartialAggregationThroughExchange|CreatePartialTopN
