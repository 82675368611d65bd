opt-22 -passes='function(sroa,simplifycfg,instcombine,gvn),globaldce' <wraps.ll -o out.bc || exit 125
lli-22 -O0 -jit-kind=mcjit out.bc
