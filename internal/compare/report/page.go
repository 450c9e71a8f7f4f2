package report

import (
	"bytes"
	_ "embed"
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/nqsat/nqsat/internal/compare"
	"github.com/nqsat/nqsat/internal/compare/chart"
)

//go:embed page.css
var pageStyle string

// PageStart is how every page begins.
const PageStart = "<!DOCTYPE html>"

// WritePage writes one HTML page that needs no other file.
//
// It does without html/template, whose reflection keeps the linker from dropping
// unused code and so slows the start of every command. All text goes through element.
func WritePage(w io.Writer, s *compare.Study, setting Setting) error {
	var picture bytes.Buffer
	if err := chart.Write(&picture, s, chart.SVG); err != nil {
		return err
	}
	_, svg, _ := strings.Cut(picture.String(), "<svg")
	sum := summarize(s)

	var p page
	p.WriteString(PageStart + `
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>nqsat compare</title>
<style>` + pageStyle + "</style>\n<h1>Solvers compared</h1>\n")
	if len(sum.disagreements) > 0 {
		p.WriteString(`<section class="disagreement">`)
		p.element("h2", disagreementTitle)
		p.list(sum.disagreements)
		p.WriteString("</section>\n")
	}
	p.element("pre", setting.commandLine())
	p.WriteString(`<figure><svg role="img" aria-label="A plot of the tables"` + svg + "</figure>\n")
	p.table(sum.total)
	p.list(sum.notes)
	p.element("h2", "Setting")
	p.WriteString("<dl>\n")
	for _, fact := range setting.facts(s) {
		p.element("dt", fact.name)
		p.element("dd", fact.value)
	}
	p.WriteString("</dl>\n")
	p.table(sum.detail)
	_, err := io.WriteString(w, p.String()+"</html>\n")
	return err
}

type page struct{ strings.Builder }

// element writes text between tags. The opening tag may have attributes.
func (p *page) element(opening, text string) {
	tag, _, _ := strings.Cut(opening, " ")
	fmt.Fprintf(&p.Builder, "<%s>%s</%s>\n", opening, html.EscapeString(visible(text)), tag)
}

func (p *page) list(items []string) {
	p.WriteString("<ul>\n")
	for _, item := range items {
		p.element("li", item)
	}
	p.WriteString("</ul>\n")
}

func (p *page) table(t table) {
	cell := func(tag string, c column, text string) {
		if c.isNumeric {
			tag += ` class="number"`
		}
		p.element(tag, text)
	}
	p.element("h2", t.title)
	p.WriteString(`<div class="wide"><table><thead><tr>`)
	for _, c := range t.columns {
		cell("th", c, c.name)
	}
	p.WriteString("</tr></thead><tbody>\n")
	for _, row := range t.rows {
		p.WriteString("<tr>")
		for i, c := range t.columns {
			cell("td", c, row[i])
		}
		p.WriteString("</tr>\n")
	}
	p.WriteString("</tbody></table></div>\n")
}
