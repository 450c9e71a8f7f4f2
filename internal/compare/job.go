package compare

import (
	"context"
	"encoding/json"
	"io"
	"time"

	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/peak"
)

// ChildCommand is the command of nqsat that calls [Serve]. Both ends are one
// executable, so what passes between them is not promised.
const ChildCommand = "compare-run"

// A job is a request on its way to a child process, as its argument in JSON.
type job struct {
	kind.Options
	Spec    catalog.Spec
	Name    string
	HasFile bool // on standard input
	Timeout time.Duration
}

// A reply is what the child prints, in JSON.
type reply struct {
	engine.Result
	Failure   engine.Failure
	Message   string // of the failure
	PeakBytes uint64
}

// Serve makes one run of a study, in the child process.
func Serve(ctx context.Context, argument string, file io.Reader, out io.Writer) error {
	var j job
	if err := json.Unmarshal([]byte(argument), &j); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, j.Timeout)
	defer cancel()
	result, err := j.solve(ctx, file)
	said := reply{Result: result, Failure: engine.FailureOf(err), PeakBytes: peak.Bytes()}
	if err != nil {
		said.Message = err.Error()
	}
	return json.NewEncoder(out).Encode(said)
}

func (j job) solve(ctx context.Context, file io.Reader) (_ engine.Result, err error) {
	request := engine.Request{Options: j.Options}
	if j.HasFile {
		request.Problem, err = j.Spec.Read(namedFile{file, j.Name}, nil)
	} else {
		request.Problem, err = j.Spec.Alone()
	}
	if err != nil {
		return engine.Result{}, err
	}
	return engine.Solve(ctx, request)
}
