object B { val g = A.f }
