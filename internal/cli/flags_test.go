package cli

import (
	"strings"
	"testing"

	"github.com/nqsat/nqsat/internal/testkit"
)

func TestFlagsKeepTheirPromise(t *testing.T) {
	var features []string
	for _, cmd := range commands() {
		add := func(parts ...string) { features = append(features, cmd.name+" "+strings.Join(parts, " ")) }
		for _, word := range cmd.words {
			add(word)
		}
		flags, _ := cmd.flagSet(new(console))
		for _, flag := range describeFlags(flags) {
			for _, name := range flag.spellings() {
				switch {
				case flag.argument == "":
					add(name)
				case flag.initial == "":
					add(name, "VALUE")
				default:
					add(name, "VALUE, by default", flag.initial)
				}
				for _, choice := range flag.choices {
					add(name, choice)
				}
			}
		}
	}
	testkit.Promised(t, "testdata/promised/flags.txt", features)
}
