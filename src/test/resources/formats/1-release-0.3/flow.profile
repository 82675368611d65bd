# Labels and jumps, in a key that is repeated.
hook = com.acme.Blocks$Pass#run
extension = bb
control-flow = ^(?<label>\w+):
control-flow = ^ +(?<ends>goto) (?<jump>\w+)
control-flow = ^ +if \w+ (?<then>\w+)
control-flow = ^ +(?<ends>return)
