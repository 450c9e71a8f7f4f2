package cdcl

// A heap holds some variables, with the one of the highest score on top.
type heap struct {
	scores []float64 // by variable
	places []int32   // by variable; 0 outside the heap
	items  []item    // from place 1 on
}

// An item repeats the score, so that sifting reads nothing else.
type item struct {
	score    float64
	variable uint32
}

func (h *heap) extend(variables int) {
	h.scores, h.places = extended(h.scores, variables), extended(h.places, variables)
	h.items = extended(doubled(h.items, variables-len(h.items)), 1)
}

func (h *heap) isEmpty() bool { return len(h.items) == 1 }

func (h *heap) top() uint32 { return h.items[1].variable }

func (h *heap) push(v uint32) {
	if h.places[v] == 0 {
		h.insert(v)
	}
}

func (h *heap) insert(v uint32) {
	h.items = h.items[:len(h.items)+1]
	h.up(item{h.scores[v], v}, len(h.items)-1)
}

func (h *heap) pop() uint32 {
	v, last := h.top(), h.items[len(h.items)-1]
	h.items, h.places[v] = h.items[:len(h.items)-1], 0
	if last.variable != v {
		h.down(last, 1)
	}
	return v
}

func (h *heap) raise(v uint32, by float64) {
	h.scores[v] += by
	if place := h.places[v]; place != 0 {
		h.up(item{h.scores[v], v}, int(place))
	}
}

func (h *heap) setScore(v uint32, score float64) {
	old := h.scores[v]
	h.scores[v] = score
	if place := int(h.places[v]); place != 0 && score > old {
		h.up(item{score, v}, place)
	} else if place != 0 {
		h.down(item{score, v}, place)
	}
}

func (h *heap) divide(by float64) {
	for v := range h.scores {
		h.scores[v] /= by
	}
	for i := range h.items {
		h.items[i].score /= by
	}
}

func (h *heap) up(moved item, place int) {
	items, places := h.items, h.places
	for ; place > 1 && items[place>>1].score < moved.score; place >>= 1 {
		parent := items[place>>1]
		items[place], places[parent.variable] = parent, int32(place)
	}
	items[place], places[moved.variable] = moved, int32(place)
}

func (h *heap) down(moved item, place int) {
	items, places := h.items, h.places
	for child := 2 * place; child < len(items); place, child = child, 2*child {
		right := 0 // added with no branch, which would be mispredicted half the time
		if child+1 < len(items) && items[child+1].score > items[child].score {
			right = 1
		}
		child += right
		higher := items[child]
		if higher.score <= moved.score {
			break
		}
		items[place], places[higher.variable] = higher, int32(place)
	}
	items[place], places[moved.variable] = moved, int32(place)
}
