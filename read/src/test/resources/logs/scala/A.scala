object A { def f = 1 }
