//go:build !linux && !darwin

package peak

func own() uint64      { return 0 }
func children() uint64 { return 0 }
