--- !Passed
Pass:            inline
Name:            Inlined
DebugLoc:        { File: loops.c, Line: 12, Column: 13 }
Function:        scale
Args:
  - String:          ''''
  - Callee:          square
    DebugLoc:        { File: loops.c, Line: 1, Column: 0 }
  - String:          ''' inlined into '''
  - Caller:          scale
    DebugLoc:        { File: loops.c, Line: 10, Column: 0 }
  - String:          ''''
  - String:          ' with '
  - String:          '(cost='
  - Cost:            '-15030'
  - String:          ', threshold='
  - Threshold:       '337'
  - String:          ')'
  - String:          ' at callsite '
  - String:          scale
  - String:          ':'
  - Line:            '2'
  - String:          ':'
  - Column:          '13'
  - String:          ';'
...
--- !Passed
Pass:            licm
Name:            Hoisted
DebugLoc:        { File: loops.c, Line: 1, Column: 37 }
Function:        scale
Args:
  - String:          'hoisting '
  - Inst:            mul
    DebugLoc:        { File: loops.c, Line: 1, Column: 37 }
...
--- !Passed
Pass:            licm
Name:            Hoisted
DebugLoc:        { File: loops.c, Line: 12, Column: 13 }
Function:        scale
Args:
  - String:          'hoisting '
  - Inst:            uitofp
    DebugLoc:        { File: loops.c, Line: 12, Column: 13 }
...
