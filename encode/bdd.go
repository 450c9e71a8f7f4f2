package encode

// bdd builds the reduced decision diagram of the constraint, heaviest literal
// first. A node's variable says that the literals from its level on weigh more
// than the room that is left there.
//
// Abío, Nieuwenhuis, Oliveras, Rodríguez-Carbonell and Mayer-Eichberger, "A New
// Look at BDDs for Pseudo-Boolean Constraints", JAIR 45, 2012.
func bdd(out *sink, terms []term, bound int64) {
	terms = heaviestFirst(terms)
	rooms := reachableRooms(out, terms, bound)
	if rooms == nil {
		return
	}
	var below []Lit // the node of each room of the level below
	for level := len(terms) - 1; level >= 0; level-- {
		x, weight := terms[level].Lit, terms[level].Weight
		ifFalse, ifTrue := nodeFinder{rooms[level+1], below}, nodeFinder{rooms[level+1], below}
		nodes := make([]Lit, len(rooms[level]))
		var last [2]Lit
		for i, room := range rooms[level] {
			low, high := ifFalse.find(room), ifTrue.find(room-weight)
			switch {
			case low == high:
				nodes[i] = low
			case last == [2]Lit{low, high}: // equal nodes have neighbouring rooms
				nodes[i] = nodes[i-1]
			default:
				nodes[i] = bddNode(out, x, low, high)
			}
			last = [2]Lit{low, high}
		}
		below = nodes
	}
	out.clause(-below[0])
}

// bddNode returns a literal for low ∨ (x ∧ high), where low implies high.
func bddNode(out *sink, x, low, high Lit) Lit {
	if low == never && high == always {
		return x
	}
	y := out.newVar()
	out.define(-low, y)
	out.define(-x, -high, y)
	if out.oneToOne {
		out.define(-y, high)
		out.define(-y, x, low)
	}
	return y
}

// reachableRooms lists, for each level and in ascending order, the amounts of
// room that the literals before it can leave, and that the others can still
// pass. It returns nil if they are too many.
func reachableRooms(out *sink, terms []term, bound int64) [][]int64 {
	var rest int64
	for _, t := range terms {
		rest += t.Weight
	}
	rooms := [][]int64{{bound}}
	for level, t := range terms {
		rest -= t.Weight
		above := rooms[level]
		if out.steps -= int64(len(above)); out.steps < 0 {
			return nil
		}
		next := make([]int64, 0, min(2*int64(len(above)), bound+1, rest))
		for i, j := 0, 0; i < len(above); { // merges above with above − weight
			room := above[i]
			if j < len(above) && above[j]-t.Weight < room {
				room, j = above[j]-t.Weight, j+1
			} else {
				i++
			}
			if 0 <= room && room < rest && (len(next) == 0 || next[len(next)-1] != room) {
				next = append(next, room)
			}
		}
		rooms = append(rooms, next)
	}
	return rooms
}

// A nodeFinder finds the nodes of one level, for rooms in ascending order.
type nodeFinder struct {
	rooms []int64
	nodes []Lit
}

func (f *nodeFinder) find(room int64) Lit {
	for len(f.rooms) > 0 && f.rooms[0] < room {
		f.rooms, f.nodes = f.rooms[1:], f.nodes[1:]
	}
	switch {
	case room < 0:
		return always
	case len(f.rooms) == 0:
		return never
	}
	return f.nodes[0]
}
