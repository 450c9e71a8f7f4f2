package count

// A heap gives the variable with the highest score.
type heap struct {
	score []float64 // by variable
	index []int32   // by variable: its place in items, or -1
	items []variable
}

// newHeap returns a heap of n variables, each with the score 0.
func newHeap(n int) *heap {
	h := &heap{make([]float64, n), make([]int32, n), make([]variable, n)}
	for i := range n {
		h.index[i], h.items[i] = int32(i), variable(i)
	}
	return h
}

// push adds v, if it is not there.
func (h *heap) push(v variable) {
	if h.index[v] < 0 {
		h.items = append(h.items, v)
		h.up(v, int32(len(h.items)-1))
	}
}

func (h *heap) pop() variable {
	top, last := h.items[0], h.items[len(h.items)-1]
	h.items = h.items[:len(h.items)-1]
	if top != last {
		h.down(last, 0)
	}
	h.index[top] = -1
	return top
}

func (h *heap) set(v variable, score float64) {
	old := h.score[v]
	h.score[v] = score
	switch i := h.index[v]; {
	case i < 0:
	case score > old:
		h.up(v, i)
	default:
		h.down(v, i)
	}
}

// up puts v at place i or above.
func (h *heap) up(v variable, i int32) {
	for ; i > 0 && h.score[h.items[(i-1)/2]] < h.score[v]; i = (i - 1) / 2 {
		h.place(h.items[(i-1)/2], i)
	}
	h.place(v, i)
}

// down puts v at place i or below.
func (h *heap) down(v variable, i int32) {
	for n := int32(len(h.items)); 2*i+1 < n; {
		child := 2*i + 1
		if child+1 < n && h.score[h.items[child+1]] > h.score[h.items[child]] {
			child++
		}
		if h.score[h.items[child]] <= h.score[v] {
			break
		}
		h.place(h.items[child], i)
		i = child
	}
	h.place(v, i)
}

func (h *heap) place(v variable, i int32) { h.items[i], h.index[v] = v, i }
