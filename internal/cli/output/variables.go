package output

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
)

// The values of named variables are text as FlatZinc's solvers print it, which MiniZinc reads.
var assignments = format{name: Text, listed: appendAssignments, result: appendAssignmentsResult}

func appendAssignments(dst []byte, p *Printer, a kind.Answer) []byte {
	for _, v := range p.view.Variables {
		dst = append(append(dst, v.Name...), " = "...)
		if v.Ranges == nil {
			dst = append(appendVariable(dst, v, a, ""), ";\n"...)
			continue
		}
		dst = fmt.Appendf(dst, "array%dd(", len(v.Ranges))
		for _, r := range v.Ranges {
			dst = fmt.Appendf(dst, "%d..%d, ", r[0], r[1])
		}
		dst = append(appendVariable(append(dst, '['), v, a, ", "), "]);\n"...)
	}
	return append(dst, "----------\n"...)
}

// appendAssignmentsResult ends with a line of equals signs only if the search is complete.
func appendAssignmentsResult(dst []byte, p *Printer, r engine.Result) ([]byte, error) {
	if r.Answer != nil {
		dst = appendAssignments(dst, p, *r.Answer)
	}
	switch {
	case r.Status == engine.Unsat:
		return append(dst, "=====UNSATISFIABLE=====\n"...), nil
	case r.Status == engine.Unknown && p.listed.Load() == 0:
		return append(dst, "=====UNKNOWN=====\n"...), nil
	case r.Status == engine.Sat && (p.Goal() == kind.All && !r.Partial || p.Goal() == kind.Optimum && r.Optimal):
		return append(dst, "==========\n"...), nil
	}
	return dst, nil
}

func appendVariable(dst []byte, v kind.Variable, a kind.Answer, separator string) []byte {
	for i, place := range v.Places {
		if i > 0 {
			dst = append(dst, separator...)
		}
		if v.IsBool {
			dst = strconv.AppendBool(dst, a.Values[place] != 0)
		} else {
			dst = strconv.AppendInt(dst, int64(a.Values[place]), 10)
		}
	}
	return dst
}

// appendVariables gives one line, such as "n=4 q=2,4,1,3".
func (v view) appendVariables(dst []byte, a kind.Answer) []byte {
	for i, variable := range v.Variables {
		if i > 0 {
			dst = append(dst, ' ')
		}
		dst = appendVariable(append(append(dst, variable.Name...), '='), variable, a, ",")
	}
	return append(dst, '\n')
}

func (v view) appendVariablesJSON(dst []byte, a kind.Answer) []byte {
	dst = append(dst, `"values":{`...)
	for i, variable := range v.Variables {
		if i > 0 {
			dst = append(dst, ',')
		}
		name, _ := json.Marshal(variable.Name) // any string will do
		dst = appendNested(append(append(dst, name...), ':'), variable, a)
	}
	return append(dst, '}')
}

// appendNested gives an array of several dimensions as lists within lists.
func appendNested(dst []byte, v kind.Variable, a kind.Answer) []byte {
	switch {
	case v.Ranges == nil:
		return appendVariable(dst, v, a, "")
	case len(v.Ranges) == 1 || len(v.Places) == 0:
		return append(appendVariable(append(dst, '['), v, a, ","), ']')
	}
	places, rows := v.Places, v.Ranges[0][1]-v.Ranges[0][0]+1
	v.Ranges = v.Ranges[1:]
	for row, width := 0, len(places)/rows; row < rows; row++ {
		v.Places = places[row*width:][:width]
		dst = appendNested(append(dst, "[,"[min(row, 1)]), v, a)
	}
	return append(dst, ']')
}
