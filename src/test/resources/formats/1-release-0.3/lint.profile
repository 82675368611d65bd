# A pattern for the method, conditions on the call, and a static field.
in = com.acme.
extension = src
hook = com.acme.Acme$Lint#ch*
arguments = 2
when = com.acme.Acme$Unit#class.isInstance(arg2)
skippable = java.lang.Boolean#TRUE
name = this.title
input = arg2
output = ir
print = com.acme.Acme#show(ir, " ")
skipped = false
