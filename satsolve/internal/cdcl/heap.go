package cdcl

// A heap holds some variables, with the one of the highest score on top.
type heap struct {
	scores []float64 // by variable
	places []int32   // by variable; 0 outside the heap
	items  []uint32  // from place 1 on
}

func (h *heap) extend(variables int) {
	h.scores, h.places, h.items = extended(h.scores, variables), extended(h.places, variables), extended(h.items, 1)
}

func (h *heap) isEmpty() bool { return len(h.items) == 1 }

func (h *heap) top() uint32 { return h.items[1] }

func (h *heap) push(v uint32) {
	if h.places[v] == 0 {
		h.items = append(h.items, v)
		h.up(v, int32(len(h.items)-1))
	}
}

func (h *heap) pop() uint32 {
	v, last := h.items[1], h.items[len(h.items)-1]
	h.items, h.places[v] = h.items[:len(h.items)-1], 0
	if last != v {
		h.down(last, 1)
	}
	return v
}

func (h *heap) setScore(v uint32, score float64) {
	old := h.scores[v]
	h.scores[v] = score
	if place := h.places[v]; place != 0 && score > old {
		h.up(v, place)
	} else if place != 0 {
		h.down(v, place)
	}
}

func (h *heap) up(v uint32, place int32) {
	items, scores, places := h.items, h.scores, h.places
	for score := scores[v]; place > 1 && scores[items[place>>1]] < score; place >>= 1 {
		parent := items[place>>1]
		items[place], places[parent] = parent, place
	}
	items[place], places[v] = v, place
}

func (h *heap) down(v uint32, place int32) {
	items, scores, places := h.items, h.scores, h.places
	for score := scores[v]; 2*int(place) < len(items); {
		child := 2 * int(place)
		if child+1 < len(items) {
			right := 0
			if scores[items[child+1]] > scores[items[child]] {
				right = 1
			}
			child += right
		}
		u := items[child]
		if scores[u] <= score {
			break
		}
		items[place], places[u] = u, place
		place = int32(child)
	}
	items[place], places[v] = v, place
}
