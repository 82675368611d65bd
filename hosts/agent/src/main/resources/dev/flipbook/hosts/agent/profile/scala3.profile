# Scala 3. A step is a phase on a file, and inside a fused phase, a mini-phase on one tree.
in = dotty.tools.
type = dotty.tools.dotc.ast.Trees$Tree
extension = scala
unit = arg1.compilationUnit.source.path
input = arg1.compilationUnit.tpdTree
output = arg1.compilationUnit.tpdTree
print = ir.show(arg1).replaceAll("\e\[[\d;]*m", "")
# Only a plugin's phase can be left out.
skippable = this.class.name.matches("(?!dotty\.tools\.).*")

# The parser and the typer have methods of their own.
hook = dotty.tools.dotc.parsing.Parser#parse
name = "parser"
input = arg1.compilationUnit.untpdTree
output = arg1.compilationUnit.untpdTree

hook = dotty.tools.dotc.typer.TyperPhase#enterSyms
name = "namer"
input = arg1.compilationUnit.untpdTree
output = ir

hook = dotty.tools.dotc.typer.TyperPhase#typeCheck
name = "typer"
input = arg1.compilationUnit.untpdTree

# A fused phase is named for the first and the last of its mini-phases.
hook = dotty.tools.dotc.core.Phases$Phase#run
name = this.phaseName.replaceAll("^MegaPhase\{([^,]+),.* ([^ ]+)\}$", "$1..$2")

hook = dotty.tools.dotc.transform.MegaPhase$MiniPhase#transform*
in = dotty.tools.dotc.transform.MegaPhase
name = this.phaseName
unit = arg2.compilationUnit.source.path
part = ir.class.simpleName.replaceAll(".*\$.*", "statements")
input = arg1
output = result
immutable = true
print = ir.show(arg2).replaceAll("\e\[[\d;]*m", "")
skipped = ir
