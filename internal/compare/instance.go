package compare

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/generate"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/textio"
	"github.com/nqsat/nqsat/satsolve"
)

// An Axis is what varies between the instances of a study.
type Axis int

// The axes.
const (
	Sides Axis = iota // the side of an empty board
	Files             // nothing in particular
	Sweep             // how many queens, cells or diagonals each problem has
)

// An Instance is a problem with a name.
type Instance struct {
	Name      string
	N         int  // 0 without a board
	Diagonals *int // how many are excluded; nil for a kind that excludes none
	Size      *int // of a generated problem

	// The runs read the text from a pipe, so that they get the problem that was
	// checked, even if its file changes or can be read only once.
	spec catalog.Spec
	text func(context.Context) ([]byte, error) // nil for an empty board

	family family
	digest string // empty until it is asked for
}

// A family is what problems share if the same contestants suit them.
type family struct {
	name      string
	format    encode.Format // of a formula's file
	optimizes bool
	builtin   satsolve.Builtin

	hasIntegers bool
}

func familyOf(t kind.Traits) family {
	f := family{name: t.Name, optimizes: t.Objective != nil, builtin: t.Builtin, hasIntegers: t.Variables != nil}
	if t.File != nil {
		f.format = t.File.Format
	}
	return f
}

// isFile reports whether the name could stand for another problem at another time.
func (i Instance) isFile() bool { return i.text != nil && i.Size == nil }

// Digest tells the problem from any other. It is a hash of the text, once that is
// decompressed, and of how the text is read. Stored rows hold it, so it must not change.
func (i *Instance) Digest(ctx context.Context) (string, error) {
	if i.digest != "" {
		return i.digest, nil
	}
	hash := sha256.New()
	_, _ = fmt.Fprintf(hash, "puzzle=%s n=%d diagonals=%d format=%s optimum=%t\n", // no hash fails
		i.Puzzle(), i.N, *cmp.Or(i.Diagonals, new(0)), i.family.format, i.family.optimizes)
	if i.text != nil {
		text, err := i.text(ctx)
		if err != nil {
			return "", err
		}
		decoded, err := textio.Text(bytes.NewReader(text))
		if err != nil {
			return "", err
		}
		_, _ = decoded.WriteTo(hash) // the problem was read, so any damage lies past its end
	}
	i.digest = hex.EncodeToString(hash.Sum(nil)[:16])
	return i.digest, nil
}

// Puzzle names the instance's puzzle, or is empty for N-queens and for a formula.
func (i Instance) Puzzle() string {
	if !i.spec.IsDefault() {
		return i.spec.Puzzle
	}
	return ""
}

// A namedFile lets the ending of its name tell what the content leaves open.
type namedFile struct {
	io.Reader
	name string
}

func (f namedFile) Name() string { return f.name }

// EmptyBoard returns the plain problem of side n.
func EmptyBoard(spec catalog.Spec, n int) (*Instance, error) {
	spec.N = n
	problem, err := spec.Alone()
	if err != nil {
		return nil, err
	}
	return &Instance{Name: fmt.Sprintf("n=%d", n), N: n, spec: spec, family: familyOf(problem.Traits())}, nil
}

// ReadInstance reads a problem in any notation.
func ReadInstance(spec catalog.Spec, name string, r io.Reader, notes textio.Notes) (*Instance, kind.Traits, error) {
	var text bytes.Buffer
	problem, err := spec.Read(namedFile{io.TeeReader(r, &text), name}, notes)
	if err == nil {
		_, err = text.ReadFrom(r) // a reader may stop early, and where depends on its buffers
	}
	if err != nil {
		return nil, kind.Traits{}, err
	}
	t := problem.Traits()
	i := &Instance{Name: name, N: t.N, spec: spec, family: familyOf(t)}
	i.text = func(context.Context) ([]byte, error) { return text.Bytes(), nil }
	if t.Diagonals > 0 {
		i.Diagonals = new(t.Diagonals)
	}
	return i, t, nil
}

// Prefix returns the instance with only its first few diagonals excluded, if it has so many.
func (i Instance) Prefix(diagonals int) (_ *Instance, ok bool) {
	ok = diagonals == 0 || i.Diagonals != nil && diagonals <= *i.Diagonals
	i.Diagonals, i.spec.Diagonals, i.digest = &diagonals, &diagonals, ""
	return &i, ok
}

// Generate returns count random problems of each of the rising sizes. They have
// the first seeds that reach the largest size, and passed is how many did not.
// A problem is made again when its turn comes, so that a study stays small.
func Generate(
	ctx context.Context, kind generate.Kind, n int, sizes []int, count int,
) (instances []*Instance, passed int, err error) {
	for seed := uint64(0); len(instances) < count*len(sizes); seed++ {
		p, err := kind.Make(ctx, n, sizes[len(sizes)-1], seed)
		if errors.Is(err, generate.ErrOutOfReach) && passed < count+100 {
			passed++
			continue
		}
		if err != nil {
			return nil, 0, err
		}
		family := familyOf(catalog.OfBoard(p).Traits())
		for _, size := range sizes {
			name := fmt.Sprintf("%s -n %d --size %d --seed %d", kind.Name, n, size, seed)
			i := &Instance{Name: name, N: n, Size: &size, family: family}
			if len(p.Excluded) > 0 {
				i.Diagonals = &size
			}
			i.text = func(ctx context.Context) ([]byte, error) {
				var text bytes.Buffer
				p, err := kind.Make(ctx, n, size, seed)
				if err == nil {
					err = kind.Write(&text, p)
				}
				return text.Bytes(), err
			}
			instances = append(instances, i)
		}
	}
	return instances, passed, nil
}

// load returns the problem, and the text of its file if it has one.
func (i *Instance) load(ctx context.Context) (p kind.Problem, text []byte, err error) {
	if i.text == nil {
		p, err = i.spec.Alone()
	} else if text, err = i.text(ctx); err == nil {
		p, err = i.spec.Read(namedFile{bytes.NewReader(text), i.Name}, nil)
	}
	return p, text, err
}

func (i Instance) String() string {
	if i.spec.Diagonals != nil {
		return fmt.Sprintf("%s with %d of its diagonals", i.Name, *i.spec.Diagonals)
	}
	return i.Name
}
