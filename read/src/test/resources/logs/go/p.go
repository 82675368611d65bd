package p

func F(a int) int {
	if a > 2 {
		return a * 4
	}
	return 1
}
