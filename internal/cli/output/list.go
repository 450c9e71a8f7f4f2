package output

import (
	"fmt"

	"github.com/nqsat/nqsat/internal/decimal"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
)

func appendListListed(dst []byte, p *Printer, a kind.Answer) []byte {
	return p.view.appendList(dst, a)
}

func appendListResult(dst []byte, p *Printer, r engine.Result) ([]byte, error) {
	switch {
	case r.Answer != nil:
		return p.view.appendList(dst, *r.Answer), nil
	case p.Goal() == kind.Count && r.Subtotal != nil: // never a bare number, which a script would take for the count
		return fmt.Appendf(dst, "shard %v subtotal %v\n", p.request.Shard, r.Subtotal), nil
	case r.Weight != nil:
		return fmt.Appendln(dst, decimal.String(r.Weight)), nil
	case p.Goal() == kind.Count && r.Count != nil:
		return fmt.Appendln(dst, r.Count), nil
	}
	return p.view.appendCore(dst, "core", r.Core), nil
}
