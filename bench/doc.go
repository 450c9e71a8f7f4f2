// Package bench measures the nqsat command as a whole process, side by side
// with its peers. It holds benchmarks only, and needs a Unix system:
//
//	go test ./bench -bench . -benchtime 1x -timeout 0
//
// docs/performance.md explains the figures.
package bench
