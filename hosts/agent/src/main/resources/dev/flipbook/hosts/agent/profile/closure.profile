# Closure Compiler. A step is a pass on all the sources, without the externs.
in = com.google.javascript.
extension = js
print = new com.google.javascript.jscomp.CodePrinter$Builder(ir).setPrettyPrint(true).setOutputTypes(false).build()

hook = com.google.javascript.jscomp.Compiler#parseInputs
name = "parse"
input = this.jsRoot
output = this.jsRoot
skip = none

hook = com.google.javascript.jscomp.PhaseOptimizer$Loop#process
group = "loop"

hook = com.google.javascript.jscomp.PhaseOptimizer$NamedPass#process
name = this.name
input = arg2
output = ir
# The checks and the rewrites that later passes build on stay on. These only optimize.
keep = (?i)(?!.*(peephole|inline|remove(Unused|Unreachable|Dead)|optimize|dead|coalesce|collapse|devirtualize|ambiguate|rename|alias|exploit|crossChunk|extractPrototype|convertToDotted|markPure)).*
