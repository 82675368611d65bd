# Scala 2. A step is a phase on a file.
in = scala.tools.
extension = scala

hook = scala.tools.nsc.Global$GlobalPhase#apply
name = this.name
unit = ir.source.file.path
output = ir
print = ir.body.toString()
# Only a plugin's phase can be left out.
skippable = this.class.name.matches("(?!scala\.tools\.).*")
