package count

import "math/big"

// A counter adds the counts of the two values of a variable, and multiplies the
// counts of the components into which each value splits the formula (Bayardo and
// Pehoushek, "Counting Models Using Connected Components", AAAI 2000). It keeps
// its own stack, so that depth costs little memory.
type counter struct {
	*engine
	splitter
	chooser
	keyWriter
	cache *cache
	units []lit // by variable: its learnt unit clause, or noUnit; nil until there is one

	frames  []*frame // those from depth on are kept for reuse
	depth   int
	waiting []component // the components of open branches that are still to be counted

	cached, scratch big.Int
}

const noUnit lit = -1

// A frame is a component that is being counted.
type frame struct {
	component
	level, trail int // where the engine stood before its branches
	key          int // where its key starts on the stack
	decision     lit
	projected    bool // if it has no projected variable, one model settles it
	second       bool // the open branch is its last
	total        big.Int
	satisfiable  bool

	// The open branch.
	product     big.Int
	factors     []*big.Int // more of the product, set aside
	failed      bool       // it has no model, which weights can make differ from a product of 0
	base, parts int        // its components are waiting[base:], and there were so many
	firstEntry  uint64     // the cache's next serial number when it was opened
}

func newCounter(e *engine) *counter {
	return &counter{
		engine: e, splitter: newSplitter(e.formula),
		cache: newCache(e.search.CacheBytes, &e.search.used), keyWriter: newKeyWriter(e.formula),
	}
}

// run counts a satisfiable formula. The engine must be at level 0.
func (c *counter) run() (*big.Int, error) {
	root := c.push(c.whole)
	root.second = true
	c.propagate()
	c.chooser = newChooser(c.engine)
	c.split(root)
	for {
		if err := c.step(); err != nil {
			return nil, err
		}
		c.report(c.done)
		f := c.frames[c.depth-1]
		if !f.failed && len(c.waiting) > f.base {
			c.enter(f)
			continue
		}
		c.closeBranch(f)
		switch {
		case f == root:
			return &f.total, nil
		case !f.second && (f.projected || !f.satisfiable):
			f.second = true
			c.openBranch(f, f.decision.not())
		default:
			c.depth--
			if key := c.keys[f.key:]; len(key) > 0 {
				c.cache.store(key, &f.total, f.satisfiable)
			}
			c.keys = c.keys[:f.key]
			c.multiply(c.frames[c.depth-1], &f.total, f.satisfiable)
		}
	}
}

func (c *counter) push(part component) *frame {
	if c.depth == len(c.frames) {
		c.frames = append(c.frames, new(frame))
	}
	f := c.frames[c.depth]
	c.depth++
	f.component, f.level, f.trail, f.base = part, c.level(), len(c.trail), len(c.waiting)
	f.second, f.satisfiable = false, false
	f.total.SetInt64(0)
	return f
}

// enter takes the next component of the parent's branch from the cache, or starts to count it.
func (c *counter) enter(parent *frame) {
	part := c.waiting[len(c.waiting)-1]
	c.waiting = c.waiting[:len(c.waiting)-1]
	if c.countAlone(part, &c.cached) {
		c.multiply(parent, &c.cached, true)
		return
	}
	key := len(c.keys)
	c.pushKey(part)
	if satisfiable, ok := c.cache.find(c.keys[key:], &c.cached); ok {
		c.keys = c.keys[:key]
		c.multiply(parent, &c.cached, satisfiable)
		return
	}
	if len(c.keys) > c.cache.maxData/4 { // the keys of a very deep search must not fill the memory
		c.keys = c.keys[:key]
	}
	f := c.push(part)
	f.key = key
	f.decision = c.choose(part)
	f.projected = c.projected[f.decision.variable()]
	c.openBranch(f, f.decision)
}

func (c *counter) multiply(f *frame, factor *big.Int, satisfiable bool) {
	f.failed = !satisfiable
	if len(f.product.Bits()) > c.tuning.productWords { // one by one, many factors would take quadratic time
		f.factors = append(f.factors, new(big.Int).Set(&f.product))
		f.product.SetInt64(1)
	}
	f.product.Set(c.scratch.Mul(&f.product, factor))
}

func (c *counter) openBranch(f *frame, decision lit) {
	f.parts, f.firstEntry = 0, c.cache.serial
	// What learnt clauses imply goes before the decision, so that the next conflict can be traced through it.
	c.assertLearnt()
	c.assertUnits(f.component)
	f.failed = !c.propagateOrLearn() || c.value[decision] == no
	if !f.failed && c.value[decision] == unassigned {
		c.decide(decision)
		f.failed = !c.propagateOrLearn()
	}
	if c.noteBranch(f.failed); !f.failed {
		c.split(f)
	}
}

// assertUnits assigns the learnt unit clauses, for the counter never returns to level 0 to fix them.
func (c *counter) assertUnits(part component) {
	if c.units == nil {
		return
	}
	for _, v := range part.vars {
		if l := c.units[v]; l != noUnit && c.value[l] == unassigned {
			c.assign(l, reason{kind: byUnit})
		}
	}
}

func (c *counter) propagateOrLearn() bool {
	if c.propagate() {
		return true
	}
	if c.level() == 0 {
		return false
	}
	// So close to a model, a tight search saves less by a learnt clause than the clause costs.
	if c.tight() && c.search.Conflicts-c.lastModel < 16 {
		c.search.used.skips++
		c.learnt = c.learnt[:0]
		return false
	}
	if c.learn(); len(c.learnt) == 1 {
		for len(c.units) < len(c.names) {
			c.units = append(c.units, noUnit)
		}
		c.units[c.learnt[0].variable()] = c.learnt[0]
	}
	return false
}

// closeBranch adds the branch to the total, and takes its assignments back.
//
// A learnt clause follows from the whole formula, not from one component. It cuts
// no model from a component as long as all the others have a model. If one has
// none, its siblings may have been counted too low, and so all that was cached
// in this branch must go (Sang, Bacchus, Beame, Kautz and Pitassi, "Combining
// Component Caching and Clause Learning for Effective Model Counting", SAT 2004).
func (c *counter) closeBranch(f *frame) {
	switch {
	case !f.failed:
		f.factors = append(f.factors, &f.product)
		f.total.Add(&f.total, product(f.factors))
		f.satisfiable, c.lastModel = true, c.search.Conflicts
	case f.parts > 1:
		c.cache.dropFrom(f.firstEntry)
	}
	c.waiting = c.waiting[:f.base]
	c.undo(f.level, f.trail)
}

// done takes the two branches of a decision to be equally large, and so the components of a branch.
func (c *counter) done() (share float64) {
	width := 2.0 // the root has only one branch
	for i, f := range c.frames[:c.depth] {
		width /= 2
		if f.second && i > 0 {
			share += width
		}
		if f.parts == 0 || i+1 == c.depth {
			break
		}
		width /= float64(f.parts)
		share += width * float64(f.parts-1-(c.frames[i+1].base-f.base))
	}
	return min(share, 1)
}
