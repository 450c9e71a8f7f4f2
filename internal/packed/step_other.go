//go:build !amd64 || purego

package packed

func choose(l *layout, moves []move, states []uint64) int {
	return choosePortable(l, moves, states)
}

func strike(l *layout, children, states []uint64, moves []move) int {
	return strikePortable(l, children, states, moves)
}
