# Every kind of key and expression that a profile can have.
in = com.acme.
extension = src
renamable = t\d+
decoration = \s*//.*
hook = com.acme.Acme$Lint#check
name = this.title
input = arg2
output = ir
unit = ir.missing | ir.file
print = com.acme.Acme#show(ir, " ")
type = com.acme.Acme$Unit
skip = s.*
keep = never
skipped = false
