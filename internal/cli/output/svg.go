package output

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/render"
)

// MaxSheet is the most answers that SVG lists.
const MaxSheet = render.MaxSheet

var errSheetFull = fmt.Errorf("--format svg draws at most %d boards: use another format for more", MaxSheet)

func checkSVG(p *Printer) error {
	switch {
	case p.Goal() == kind.Count:
		return errors.New("--format svg draws boards, not a count: use --all, or another format")
	case p.request.Limit > MaxSheet:
		return errSheetFull
	}
	return nil
}

// A sheet collects a list, whose layout depends on its length.
type sheet struct {
	mu       sync.Mutex // List and Finish may overlap
	pictures []render.Picture
}

func (s *sheet) add(p render.Picture) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.pictures) == MaxSheet {
		return errSheetFull
	}
	p.Solution = slices.Clone(p.Solution)
	s.pictures = append(s.pictures, p)
	return nil
}

func (s *sheet) all() []render.Picture {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.pictures
}

// appendSVGResult draws the bare problem if it has no solution.
func appendSVGResult(dst []byte, p *Printer, r engine.Result) (_ []byte, err error) {
	image := bytes.NewBuffer(dst)
	switch listed := p.sheet.all(); {
	case len(listed) > 0:
		err = render.WriteSheet(image, p.sheetTitle(len(listed), r), listed)
	case r.Status == engine.Unsat && r.Reason != nil:
		err = p.view.reasonPicture(*r.Reason).WriteSVG(image)
	case r.Answer != nil:
		err = p.view.problem.Picture(*r.Answer).WriteSVG(image)
	case r.Status == engine.Unsat:
		err = Unsolved(p.view.problem).WriteSVG(image)
	}
	return image.Bytes(), err
}

func (p *Printer) sheetTitle(boards int, r engine.Result) (title string) {
	switch whole := r.Status != engine.Unknown && !r.Partial; {
	case p.Reduced:
		title = fmt.Sprintf("Some of the solutions: %d from a reduced formula", boards)
	case whole && boards == 1:
		title = "The only solution"
	case whole:
		title = fmt.Sprintf("All %d solutions", boards)
	case boards == 1:
		title = "The first solution"
	default:
		title = fmt.Sprintf("The first %d solutions", boards)
	}
	if p.request.Unique {
		title += " up to symmetry"
	}
	return title
}
